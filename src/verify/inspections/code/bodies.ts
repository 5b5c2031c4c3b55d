import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { BLOCKS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical, isData, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

/** A function whose body the change wrote or rewrote. */
export interface WrittenFunction {
  readonly file: ChangedFile;
  readonly declaration: Declaration;
  readonly body: SyntaxNode;
  /** Undefined for a new function. */
  readonly oldBody: SyntaxNode | undefined;
}

const LOGGING =
  /^(console\.\w+|print(ln)?!?|(self\.|this\.)?_?(log|logger|logging|LOG|LOGGER)\.(trace|debug|info|warn|error|log|Print|Debug|Info|Warn)\w*|fmt\.Print\w*|System\.out\.print\w*)\(/;
/** Statements that only quiet a compiler about an unused name, or let time pass. */
const BUSYWORK =
  /^((let )?_(, _)* = [\w, ]+;?$|del [\w, ]+$|\(?void\)? ?\w+;?$|(await )?([\w.:]+\.|\w+::)?([sS]leep|delay)\([\d. *\w]*\);?$|await new Promise\(.*setTimeout\(\w+, \d+\)\))/;
const ROUTINE_PARAMETER = /^(_.*|req|request|res|response|next|ctx|context|event|args|kwargs|props|c|w|r|e|)$/;
/** Ways to say "none" or to wrap a value, in which no work is done. */
const WRAPPING = anyOf(
  /\b([A-Z]\w* (\.|::) )+(default|empty\w*|of|from|resolve|just|ok|completedFuture|FromResult)\b/g,
  /\b(Ok|Some|new (Array|Linked|Hash|Tree)?(List|Map|Set))\b|\b(Vec|String|\w+Map|\w+Set) :: new\b|\. (to_string|to_owned|into|build)\b/,
  /\bas \w+$|(& )?\b[A-Z]\w*(?= \{ \})/,
);

/** Those outside tests. A function that only moved, or was only reformatted, is not among them. */
export function writtenFunctions(files: readonly ChangedFile[]): WrittenFunction[] {
  const keyOf = (version: Version, { name, definition }: Declaration): string =>
    `${name} ${canonical(version.codeOf(definition.field('body')))}`;
  const edited = (version: Version, lines: ReadonlySet<number>): Declaration[] =>
    functionsOf(version).filter(({ node }) => spansAny(node, lines));
  const moved = new Set(
    files.flatMap(({ before, removed }) => edited(before, removed).map((old) => keyOf(before, old))),
  );
  return files.flatMap((file) => {
    const olds = groupBy(functionsOf(file.before), ({ fullName }) => fullName);
    return functionsOf(file.after).flatMap((declaration) => {
      const body = declaration.definition.field('body');
      const namesakes = olds.get(declaration.fullName) ?? [];
      const isTouched =
        spansAny(declaration.node, file.added) || namesakes.some(({ node }) => spansAny(node, file.removed));
      if (!body || !isTouched || isTestCode(file.after, body.line)) return [];
      const key = keyOf(file.after, declaration);
      if (moved.has(key) || namesakes.some((old) => keyOf(file.before, old) === key)) return [];
      return { file, declaration, body, oldBody: namesakes.at(-1)?.definition.field('body') };
    });
  });
}

/** What a body does besides logging, busywork and `pass`. */
export function workOf(body: SyntaxNode): SyntaxNode[] {
  return statementsOf(body).filter(({ text }) => isWork(text));
}

export function isWork(statement: string): boolean {
  return !LOGGING.test(statement) && !BUSYWORK.test(statement) && !/^(pass|\.{3})$/.test(statement);
}

/** The literal that a body returns before it does anything else. */
export function constantOf(version: Version, body: SyntaxNode): Tokens | undefined {
  const [first, ...rest] = workOf(body);
  const [, name, given] = /^[^=(]*?(\w+)(?: : [^=]+)? :?= (.*)/.exec(version.tokensOf(first).join(' ')) ?? [];
  if (given && canonical(version.codeOf(rest[0])) === `return ${name}`) return dataIn(given);
  const isTail = !body.is(BLOCKS) || (version.language === 'rust' && rest.length === 0);
  const tokens = first?.is(RETURNS) ? version.tokensOf(first).slice(1) : isTail ? version.tokensOf(first) : [];
  return dataIn(tokens.join(' '));
}

function dataIn(expression: string): Tokens | undefined {
  const value = tokenize(expression.replace(WRAPPING, ''));
  return isData(value) ? value : undefined;
}

/** The parameters that a function never uses, but for those that a framework passes to every function. */
export function ignoredInputs(version: Version, definition: SyntaxNode): string[] {
  const steps = statementsOf(definition.field('body')).filter(
    ({ text }) => !BUSYWORK.test(text) || /sleep|delay/i.test(text),
  );
  const body = steps.map((step) => version.codeOf(step)).join(' ');
  const names = parametersOf(definition).map(({ name }) => name);
  return names.filter((name) => !ROUTINE_PARAMETER.test(name) && !body.split(/[^\w$]+/).includes(name));
}

function spansAny({ line, endLine }: SyntaxNode, lines: ReadonlySet<number>): boolean {
  for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
  return false;
}

function functionsOf(version: Version): Declaration[] {
  return version.declarations.filter(({ kind }) => kind === 'function');
}
