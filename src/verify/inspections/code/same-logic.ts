import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { blanked } from '../../../syntax/spans';
import { statementsOf } from '../../../syntax/statements';
import { canonical, isName, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTestCode } from '../testing/cases';
import { linesOf, type Version } from '../version';
import { importedNames, withFullPaths } from './imported-names';

const LOG_LINE = /^(console|(self\.|this\.)?_?(log|logger|logging|slog|LOG|LOGGER))\.\w+\(.*\);?$/;
/** Words for a person: not a query, a pattern or a header's value. */
const SENTENCE = /^"(?!.*(\b(SELECT|WHERE)\b|[\\^*=;]))[^"]*\p{L} \p{L}[^"]* [^"]*"$/u;
const TYPE_NOTES = new Set(['type_annotation', 'type']);
const STATEMENTS = new Set(['expression_statement', 'attribute_item', 'marker_annotation']);
const DEPRECATION = /^(warnings\.warn|process\.emitWarning)\([^()]*Deprecat[^()]*\);?$|^#\[deprecated\b|^@Deprecated$/;
const GATE = /^#\[cfg(_attr)?\(/;

/**
 * Whether an edit alters no more than layout, messages, logging, deprecation warnings, type annotations, the
 * spelling of imports and the names of local variables.
 */
export function keepsLogic({ before, after }: ChangedFile): boolean {
  const [old, next] = [logicOf(before), logicOf(after)];
  if (old.length !== next.length) return false;
  const [oldNames, renamed] = [new Set(old), new Map<string, string>()];
  return old.every((token, index) => {
    const now = next[index] ?? '';
    if (!renamed.has(token)) renamed.set(token, now);
    if (now === token) return renamed.get(token) === now || old[index - 1] === '.';
    return (
      renamed.get(token) === now &&
      old[index - 1] !== '.' &&
      !oldNames.has(now) &&
      isName(token) &&
      isLocal(before, token)
    );
  });
}

/** Whether an edit alters no more than the conditions on which Rust code is compiled. */
export function altersOnlyGates({ before, after }: ChangedFile): boolean {
  const ungated = (version: Version): string => {
    const gates = version.nodes('attribute_item').filter(({ text }) => GATE.test(text));
    return canonical(blanked(version.code, gates));
  };
  return after.language === 'rust' && ungated(before) === ungated(after);
}

function logicOf(version: Version): Tokens {
  const code = blanked(version.code, asides(version)).split('');
  for (const { start, end, parent } of version.nodes('parenthesized_expression')) {
    if (parent?.is('assignment')) code[start] = code[end - 1] = ' ';
  }
  // An annotation that calls something, such as `Depends(current_user)`, does work.
  for (const { start, end } of version.nodes(TYPE_NOTES).filter((note) => note.findAll(CALLS).length === 0)) {
    const sign = /(:|->) *$/.exec(version.code.slice(Math.max(0, start - 3), start))?.[0] ?? '';
    code.fill(' ', start - sign.length, end);
  }
  // What an import is for shows where its names are used. One that passes names on, or takes all there are, stays.
  for (const { start, end, text } of new Set(version.view(importedNames).map(({ statement }) => statement))) {
    if (/^pub\b|::\*/.test(text)) continue;
    for (let at = start; at < end; at++) if (code[at] !== '\n') code[at] = ' ';
  }
  const lines = linesOf(code.join('')).filter(
    ({ line, text }) => !LOG_LINE.test(text) && !/^(import type|from typing) /.test(text) && !isTestCode(version, line),
  );
  const tokens = withFullPaths(version, tokenize(lines.map(({ text }) => text).join('\n')));
  return tokens.map((token) => (SENTENCE.test(token) ? '""' : token));
}

/** Deprecation warnings, and imports that only a type checker reads. In document order. */
function asides(version: Version): SyntaxNode[] {
  const warnings = version
    .nodes(STATEMENTS)
    .filter(({ start, end }) => DEPRECATION.test(version.bareCode.slice(start, end)));
  const typeImports = version.nodes('if_statement').filter(isForTypeChecker);
  return [...warnings.map(withItsConstructor), ...typeImports].sort((a, b) => a.start - b.start);
}

function isForTypeChecker(branch: SyntaxNode): boolean {
  return (
    /^if (\w+\.)?TYPE_CHECKING:/.test(branch.text) &&
    !branch.field('alternative') &&
    statementsOf(branch.field('consequence')).every(({ type }) => type.startsWith('import_'))
  );
}

/** A constructor that is there only to warn goes with its warning, unless it hides an inherited one. */
function withItsConstructor(warning: SyntaxNode): SyntaxNode {
  const owner = warning.closest('function_definition');
  if (owner?.field('name')?.text !== '__init__' || owner.closest('class_definition')?.field('superclasses'))
    return warning;
  const [first, second] = statementsOf(owner.field('body'));
  return first && !second && warning.contains(first) ? owner : warning;
}

function isLocal({ code }: Version, name: string): boolean {
  const assigned = new RegExp(`^[ \\t]+((\\w+ )+|\\w+, )?${name.replaceAll('$', '\\$')}(, \\w+)* :?= `, 'm');
  return assigned.test(code);
}
