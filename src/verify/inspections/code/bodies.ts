import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import type { Mark } from '../rule';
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

const LOGGING = anyOf(
  /^(console\.\w+|e?print(ln|f)?!?|fmt\.Print\w*|System\.(out|err)\.print\w*|Console\.Write\w*|(\w+::)?(trace|debug|info|warn)!)\(/,
  /^(self\.|this\.|\w\.)?_?(s?log|logger|logging|LOG|LOGGER)\.(trace|debug|info|warn|error|log|Print|Debug|Info|Warn|Log)\w*\(/,
  /^(puts|echo) /,
);
/** Statements that only quiet a compiler about an unused name, or let time pass. */
const BUSYWORK = anyOf(
  /^(pass|\.{3}|(let )?_(, _)* = [\w, &()]*(?<!\w\(.*);?|del [\w, ]+|\(?void\)? ?\w+;?)$/,
  /^(await )?([\w.:]+\.|\w+::)?([sS]leep|delay)\([\d. *]+(time\.\w+)?\);?$|^await new Promise\(.*setTimeout\(\w+, \d+\)\)/,
);

/** Those outside tests. A function that only moved, or was only reformatted, is not among them. */
export function writtenFunctions(files: readonly ChangedFile[]): WrittenFunction[] {
  // Many classes may have a method of one name, so a body is compared only with those that have its words.
  const mayHaveMoved = groupBy(
    files.flatMap(({ before, removed }) =>
      functionsOf(before)
        .filter(({ node }) => spansAny(node, removed))
        .map((old) => ({ name: old.name, code: bodyCode(before, old) })),
    ),
    ({ name, code }) => `${name} ${wordsIn(code)}`,
  );
  return files.flatMap((file) => {
    const { before, after, added, removed } = file;
    const olds = groupBy(functionsOf(before), ({ fullName }) => fullName);
    const news = groupBy(functionsOf(after), ({ fullName }) => fullName);
    return functionsOf(after).flatMap((declaration) => {
      const body = declaration.definition.field('body');
      const namesakes = olds.get(declaration.fullName) ?? [];
      const isTouched = spansAny(declaration.node, added) || namesakes.some(({ node }) => spansAny(node, removed));
      if (!body || !isTouched || isTestCode(after, body.line)) return [];
      const code = after.codeOf(body);
      const words = wordsIn(code);
      const isSame = (old: string): boolean => wordsIn(old) === words && canonical(old) === canonical(code);
      const hasMoved = mayHaveMoved.get(`${declaration.name} ${words}`)?.some((old) => isSame(old.code));
      if (hasMoved || namesakes.some((old) => isSame(bodyCode(before, old)))) return [];
      // An overload that is added beside the old ones is a new function.
      const isRewritten = namesakes.length >= (news.get(declaration.fullName)?.length ?? 0);
      return { file, declaration, body, oldBody: isRewritten ? namesakes.at(-1)?.definition.field('body') : undefined };
    });
  });
}

function bodyCode(version: Version, { definition }: Declaration): string {
  return version.codeOf(definition.field('body'));
}

/** Most bodies already differ in their words, which is quicker to see than their tokens. */
function wordsIn(code: string): string {
  return code.replace(/[^A-Za-z\d]+/g, '');
}

/** What a body does besides logging, busywork and `pass`. */
export function workOf(body: SyntaxNode): SyntaxNode[] {
  return statementsOf(body).filter(({ text }) => isWork(text));
}

export function isWork(statement: string): boolean {
  return !isLogging(statement) && !BUSYWORK.test(statement);
}

export function isLogging(statement: string): boolean {
  return LOGGING.test(statement);
}

export function spansAny({ line, endLine }: Pick<SyntaxNode, 'line' | 'endLine'>, lines: ReadonlySet<number>): boolean {
  for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
  return false;
}

function functionsOf(version: Version): Declaration[] {
  return version.declarations.filter(({ kind }) => kind === 'function');
}

/** Whether a match on a line is code, and not the text of a string. */
export function startsInCode(version: Version, { key, line }: Mark): boolean {
  const start = key.replace(/(?<=["'`]).*/, '').slice(0, 4);
  return version.codeLine(line, 'bareCode').includes(start);
}
