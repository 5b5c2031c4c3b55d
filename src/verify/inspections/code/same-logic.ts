import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { blanked } from '../../../syntax/spans';
import { firstLineOf, statementsOf } from '../../../syntax/statements';
import { canonical, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTestCode } from '../testing/cases';
import { linesOf, nextByLine, type Line, type Version } from '../version';
import { importedNames, withFullPaths } from './imported-names';
import { differOnlyInNames, localNames, type Renames } from './renames';

const LOG_LINE = /^(console|(self\.|this\.)?_?(log|logger|logging|slog|LOG|LOGGER))\.\w+\(.*\);?$/;
/** Words for a person: not a query, a pattern or a header's value. */
const SENTENCE = /^"(?!.*(\b(SELECT|WHERE)\b|[\\^*=;]))[^"]*\p{L} \p{L}[^"]* [^"]*"$/u;
const TYPE_NOTES = new Set(['type_annotation', 'type']);
const TYPE_DECLARATIONS = new Set(['type_alias_declaration', 'interface_declaration']);
const STATEMENTS = new Set(['expression_statement', 'attribute_item', 'marker_annotation']);
const DEPRECATION = /^(warnings\.warn|process\.emitWarning)\([^()]*Deprecat[^()]*\);?$|^#\[deprecated\b|^@Deprecated$/;
/** Modifiers, hints, and type arguments that can be inferred. */
const FOR_THE_COMPILER = anyOf(
  /(?<![\w."'-])(final|readonly) (?=\w)|(?<=\bnew [\w.]+)<[\w<>?,. [\]]*>(?=\()/g,
  /@(Override|override|Nullable|SuppressWarnings\(.*?\))(?!\w)|#\[(inline|must_use|allow|expect|doc|track_caller)\b.*\]/,
);
const GATE = /^#\[cfg(_attr)?\(/;

/**
 * Tells whether the edit at a line alters no more than layout, messages, logging, deprecation warnings, notes for the
 * compiler, the spelling of imports, and names: in the whole file, or in the function where the line stands or stood.
 */
export function logicKeptIn(file: ChangedFile, renames: Renames): (edit: Line) => boolean {
  const { before, after } = file;
  const keepsLogic = (old?: SyntaxNode, next?: SyntaxNode): boolean =>
    differOnlyInNames(logicOf(before, old), logicOf(after, next), localNames(before, old), renames);
  if (keepsLogic()) return () => true;

  const namesakes = before.view(declarationsByName);
  const formerNames = groupBy(renames.keys(), (old) => renames.get(old));
  const sameAs = (owner: Declaration): Declaration[] =>
    [
      ...(namesakes.get(owner.name) ?? []).filter(({ fullName }) => fullName === owner.fullName),
      ...(formerNames.get(owner.name) ?? []).flatMap((name) => namesakes.get(name) ?? []),
    ].filter(({ node }) => keepsLogic(node, owner.node));
  const known = new Map<Declaration, Declaration[]>();
  return ({ line, text }) => {
    const owner = after.view(nextFunctions)[line];
    if (!owner || line < firstLineOf(owner.node)) return false;
    const earlier = known.get(owner) ?? sameAs(owner);
    known.set(owner, earlier);
    // What is gone from between two functions has the line of the second.
    return earlier.some(({ node }) => text === owner.fullName || node.text.includes(text));
  };
}

/** Whether an edit alters no more than the conditions on which Rust code is compiled. */
export function altersOnlyGates({ before, after }: ChangedFile): boolean {
  const ungated = (version: Version): string => {
    const gates = version.nodes('attribute_item').filter(({ text }) => GATE.test(text));
    return canonical(blanked(version.code, gates));
  };
  return after.language === 'rust' && ungated(before) === ungated(after);
}

function nextFunctions({ declarations }: Version): Declaration[] {
  return nextByLine(declarations.filter(({ kind }) => kind === 'function'));
}

function declarationsByName({ declarations }: Version): Map<string, Declaration[]> {
  return groupBy(declarations, ({ name }) => name);
}

/** Of a declaration, or of the whole file. */
function logicOf(version: Version, node?: SyntaxNode): Tokens {
  const lines = version.view(logicByLine).slice(node && firstLineOf(node), node && node.endLine + 1);
  const tokens = withFullPaths(version, tokenize(lines.filter(Boolean).join('\n')));
  return tokens.map((token) => (SENTENCE.test(token) ? '""' : token));
}

function logicByLine(version: Version): string[] {
  const byLine: string[] = [];
  for (const { line, text } of logicLines(version)) byLine[line] = text;
  return byLine;
}

function logicLines(version: Version): Line[] {
  const code = blanked(version.code, asides(version)).split('');
  for (const { start, end, parent } of version.nodes('parenthesized_expression')) {
    if (/^(assignment|keyword_argument|\w+_statement)$/.test(parent?.type ?? '')) code[start] = code[end - 1] = ' ';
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
  const plain = code
    .join('')
    .replace(FOR_THE_COMPILER, '')
    .replaceAll('interface{}', 'any')
    .replace(/\b(const|var) /g, 'let ');
  return linesOf(plain).filter(
    ({ line, text }) => !LOG_LINE.test(text) && !/^(import type|from typing) /.test(text) && !isTestCode(version, line),
  );
}

/** Deprecation warnings, and what only a type checker reads. In document order. */
function asides(version: Version): SyntaxNode[] {
  const warnings = version
    .nodes(STATEMENTS)
    .filter(({ start, end }) => DEPRECATION.test(version.bareCode.slice(start, end)));
  const typeImports = version.nodes('if_statement').filter(isForTypeChecker);
  const types = version.language === 'javascript' ? version.nodes(TYPE_DECLARATIONS) : [];
  const exported = types.map((type) => (type.parent?.is('export_statement') ? type.parent : type));
  return [...warnings.map(withItsConstructor), ...typeImports, ...exported].sort((a, b) => a.start - b.start);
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
