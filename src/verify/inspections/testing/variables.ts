import { groupBy } from '../../../common/group-by';
import { wholeName } from '../../../common/patterns';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { isComment } from '../../../syntax/spans';
import { argumentsOf, HANDLERS } from '../../../syntax/statements';
import { isData, isName, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';

/** Which variables to replace: those that hold literals that cannot change, those that hold any literals, or all. */
export type Reach = 'constants' | 'data' | 'all';

interface Assignment {
  readonly name: string;
  readonly value: SyntaxNode;
  /** Where the variable takes one field of the value. */
  readonly field?: string;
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
  'arrow_function',
  'as_pattern',
]);
/** They give the value that they hold. */
const WRAPPERS = new Set(['parenthesized_expression', 'as_expression', 'satisfies_expression']);
/** What follows a key, the name of an argument, or the prefix of a string. */
const NO_VARIABLE_BEFORE = /^([:=]$|")/;
const MAX_DEPTH = 6;
const MAX_TOKENS = 400;

/** The tokens with each variable replaced by what it was last given before `at`, so that its name does not matter. */
export function inlined(version: Version, tokens: Tokens, at: SyntaxNode, reach: Reach, depth = 0): Tokens {
  if (depth === MAX_DEPTH || tokens.length > MAX_TOKENS) return tokens;
  const plain = tokens.filter((_, index) => !isFiller(tokens, index));
  return plain.flatMap((token, index) => {
    const isVariable = isName(token) && plain[index - 1] !== '.' && !NO_VARIABLE_BEFORE.test(plain[index + 1] ?? '');
    const assignment = isVariable ? assignmentOf(version, token, at) : undefined;
    return (assignment && replacement(version, assignment, reach, depth)) ?? token;
  });
}

export function valueOf(version: Version, name: string, at: SyntaxNode): SyntaxNode | undefined {
  return assignmentOf(version, name, at)?.value;
}

/** Neither `await`, `self.` nor the backslash that continues a line changes which value is meant. */
function isFiller(tokens: Tokens, index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (token === '.') return isSelf(before) || (after === 'await' && tokens[index + 2] !== '(');
  return token === 'await' || token === '\\' || (isSelf(token) && after === '.');
}

export function isImport(value: SyntaxNode): boolean {
  return /^(await )?(require|import)\(/.test(value.text);
}

function isSelf(token: string | undefined): boolean {
  return token === 'self' || token === 'this';
}

/** A name at the top of a file may be given its value below the function that reads it. */
function assignmentOf(version: Version, name: string, at: SyntaxNode): Assignment | undefined {
  const all = version.view(assignments).get(name);
  return (
    all?.findLast(({ value, scope }) => value.end <= at.start && (scope?.contains(at) ?? true)) ??
    all?.find(({ value }) => !value.closest(FUNCTIONS) && !!at.closest(FUNCTIONS) && !value.contains(at))
  );
}

function replacement(
  version: Version,
  { name, value, field }: Assignment,
  reach: Reach,
  depth: number,
): Tokens | undefined {
  // Python's `cast` gives back its second argument.
  const [, cast] = /^(typing\.)?cast\(/.test(value.text) ? argumentsOf(value) : [];
  if (cast) return inlined(version, version.tokensOf(cast), value, reach, depth + 1);
  if (value.is(FUNCTIONS) || isImport(value)) return undefined;
  const given = field ? [...version.tokensOf(value), '.', field] : version.tokensOf(value);
  if (isData(given)) {
    const isFixed = reach === 'constants' ? isConstant(version, name, value) : !isAccumulator(version, name, value);
    return isFixed ? given : undefined;
  }
  if (reach !== 'all') return undefined;
  const known = version.view(expansions);
  const expansion = known.get(value) ?? inlined(version, version.tokensOf(value), value, reach, depth + 1);
  known.set(value, expansion);
  if (expansion.length > MAX_TOKENS) return given;
  return field ? [...expansion, '.', field] : expansion;
}

function expansions(): Map<SyntaxNode, Tokens> {
  return new Map();
}

/** A counter, a flag or a list that is filled later: its first value is not the one that is checked. */
function isAccumulator(version: Version, name: string, value: SyntaxNode): boolean {
  const isBlank = /^(0|""|''|false|False|\[\]|\{\})$/.test(value.text);
  const isOneOutcome = !!value.closest(HANDLERS);
  const isUnset = /^(null|None|undefined)$/.test(value.text);
  return !/^(expect|want)/i.test(name) && (isUnset || ((isBlank || isOneOutcome) && !isConstant(version, name, value)));
}

function isConstant(version: Version, name: string, value: SyntaxNode): boolean {
  const code = version.codeOf(scopeOf(value) ?? version.tree?.root);
  // An annotation would hide the write that it stands in.
  const annotation = value.closest(ASSIGNMENTS)?.field('type')?.text.replace(/^: */, '');
  const scope = annotation ? code.replaceAll(`${name}: ${annotation}`, () => name) : code;
  const variable = wholeName(name);
  const writes = new RegExp(
    `${variable}(?:: ?\\w+)?\\s*(?:\\+\\+|--|[-+*/|&:]?=(?![=>])|,.*[^=!]=[^=])|(?:&|mut |\\+\\+|--)${variable}`,
    'g',
  );
  return !/^(vec!|[[{(])/.test(value.text) && (scope.match(writes)?.length ?? 0) <= 1;
}

export function assignments(version: Version): Map<string, Assignment[]> {
  const all = version.nodes(ASSIGNMENTS).flatMap((node): Assignment[] => {
    if (node.is('return_statement')) return fixtureValue(node);
    if (node.is('arrow_function')) return promisedValue(node);
    if (node.is('as_pattern')) return contextValue(node);
    const target = node.field('name') ?? node.field('left') ?? node.field('pattern');
    const value = unwrapped(node.field('value') ?? node.field('right'));
    if (!target || !value || isRunningValue(node, value)) return [];
    const [targets, values] = [listed(target), listed(value)];
    const scope = scopeOf(node);
    if (target.is('object_pattern')) {
      return target.children.map((part) => ({
        name: (part.field('value') ?? part).text,
        value,
        field: (part.field('key') ?? part).text,
        scope,
      }));
    }
    return targets.map(({ text }, index) => ({
      name: text.replace(/^(self|this)\./, ''),
      value: values[index] ?? value,
      scope,
    }));
  });
  return groupBy(all, ({ name }) => name);
}

function unwrapped(value: SyntaxNode | undefined): SyntaxNode | undefined {
  return value?.is(WRAPPERS) ? unwrapped(value.children.find((child) => !isComment(child))) : value;
}

/** A loop's counter and a sum have no one value. */
function isRunningValue(assignment: SyntaxNode, value: SyntaxNode): boolean {
  const startsLoop = (part: SyntaxNode | undefined): boolean =>
    /^init/.test(part?.role ?? '') && /^for_/.test(part?.parent?.type ?? '');
  return [assignment, assignment.parent].some(startsLoop) || /[-+*/|&]=[\s(]*$/.test(assignment.textBefore(value));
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

/** The parameter of a callback of `then` is what the promise gives. */
function promisedValue(callback: SyntaxNode): Assignment[] {
  const method = callback.parent?.parent?.field('function');
  const value = method?.field('property')?.text === 'then' ? method.field('object') : undefined;
  const name = value && parametersOf(callback)[0]?.name;
  return name ? [{ name, value, scope: callback }] : [];
}

/** `with open(path) as file`. */
function contextValue(item: SyntaxNode): Assignment[] {
  const [value, name] = item.children;
  return value && name && item.parent?.is('with_item') && !/raises|warns/i.test(value.text)
    ? [{ name: name.text, value, scope: scopeOf(item) }]
    : [];
}

function listed(node: SyntaxNode): readonly SyntaxNode[] {
  return node.is('expression_list') || node.is('pattern_list') ? node.children : [node];
}
