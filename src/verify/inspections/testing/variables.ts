import { groupBy } from '../../../common/group-by';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { isData, isName, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';

/** Which variables to replace: those that hold literals that cannot change, those that hold any literals, or all. */
export type Reach = 'constants' | 'data' | 'all';

interface Assignment {
  readonly name: string;
  readonly value: SyntaxNode;
  readonly scope: SyntaxNode | undefined;
}

const ASSIGNMENTS = new Set([
  'variable_declarator',
  'assignment_expression',
  'assignment',
  'short_var_declaration',
  'assignment_statement',
  'var_spec',
  'const_spec',
  'let_declaration',
  'const_item',
  'return_statement',
]);
const MAX_DEPTH = 3;
const MAX_TOKENS = 400;

/** The tokens with each variable replaced by what it was last given before `at`, so that its name does not matter. */
export function inlined(version: Version, tokens: Tokens, at: SyntaxNode, reach: Reach, depth = 0): Tokens {
  if (depth === MAX_DEPTH || tokens.length > MAX_TOKENS) return tokens;
  // Neither `await` nor `self.` changes which value is meant.
  const plain = tokens.filter(
    (token, index) =>
      token !== 'await' &&
      !(token === 'self' && tokens[index + 1] === '.') &&
      !(token === '.' && tokens[index - 1] === 'self'),
  );
  return plain.flatMap((token, index) => {
    const isVariable = isName(token) && plain[index - 1] !== '.' && ![':', '='].includes(plain[index + 1] ?? '');
    const value = isVariable ? valueOf(version, token, at) : undefined;
    if (!value || value.is(FUNCTIONS)) return token;
    const given = version.tokensOf(value);
    if (given[0] === 'require') return token;
    if (reach === 'all') return inlined(version, given, value, reach, depth + 1);
    return isData(given) && (reach === 'data' || isConstant(version, token, value)) ? given : token;
  });
}

export function valueOf(version: Version, name: string, at: SyntaxNode): SyntaxNode | undefined {
  const isInForce = ({ value, scope }: Assignment): boolean => value.end <= at.start && (scope?.contains(at) ?? true);
  return version.view(assignments).get(name)?.findLast(isInForce)?.value;
}

function isConstant(version: Version, name: string, value: SyntaxNode): boolean {
  const scope = version.codeOf(scopeOf(value) ?? version.tree?.root);
  const variable = name.replaceAll('$', '\\$');
  const writes = new RegExp(
    `\\b${variable}\\b(?:: ?\\w+)?\\s*(?:\\+\\+|--|[-+*/|&:]?=(?![=>])|,.*[^=!]=[^=])|(?:&|mut |\\+\\+|--)${variable}\\b`,
    'g',
  );
  return !/^(vec!|[[{(])/.test(value.text) && (scope.match(writes)?.length ?? 0) <= 1;
}

function assignments(version: Version): Map<string, Assignment[]> {
  const all = version.nodes(ASSIGNMENTS).flatMap((node) => {
    if (node.is('return_statement')) return fixtureValue(node);
    const target = node.field('name') ?? node.field('left') ?? node.field('pattern');
    const value = node.field('value') ?? node.field('right');
    // A loop's counter has no one value.
    if (
      !target ||
      !value ||
      [node, node.parent].some((part) => /^init/.test(part?.role ?? '') && /^for_/.test(part?.parent?.type ?? ''))
    )
      return [];
    const [targets, values] = [listed(target), listed(value)];
    const scope = scopeOf(node);
    return targets.map(({ text }, index) => ({
      name: text.replace(/^(self|this)\./, ''),
      value: values[index] ?? value,
      scope,
    }));
  });
  return groupBy(all, ({ name }) => name);
}

/** What a set-up hook assigns holds in every test. */
function scopeOf(node: SyntaxNode): SyntaxNode | undefined {
  const owner = node.closest(FUNCTIONS);
  const header =
    owner && (owner.parent?.is('arguments') ? owner.parent.parent : owner)?.textBefore(owner.field('body'));
  return /^(before(Each|All)?\(|@Before|def set_?up)/i.test(header ?? '') ? undefined : owner;
}

function fixtureValue(exit: SyntaxNode): Assignment[] {
  const [fixture, value] = [exit.closest(FUNCTIONS), exit.children[0]];
  const isFixture =
    fixture?.parent?.is('decorated_definition') && fixture.parent.textBefore(fixture).includes('fixture');
  return isFixture && value ? [{ name: fixture?.field('name')?.text ?? '', value, scope: undefined }] : [];
}

function listed(node: SyntaxNode): SyntaxNode[] {
  return node.is('expression_list') || node.is('pattern_list') ? node.children : [node];
}
