// The values that the tests of a file try it with.
import { posix } from 'node:path';
import { isCodeFile, isTestFile } from '../../../syntax/file-kinds';
import { isLiteral, tokenize, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { isTextTest, textFunctions } from '../code/text-functions';
import { testCases } from '../testing/cases';
import { expectations } from '../testing/expectations';
import { type Version } from '../version';

/** One expectation, or one short test. */
export interface Example {
  /** Its literals, made `plain`. */
  readonly values: ReadonlySet<string>;
  /** The names in it. A table's row does not show what it is given to, so it has those of its whole file. */
  readonly names: ReadonlySet<string>;
  readonly isOld: boolean;
}

/** Base cases and guards answer these, and are tested with them. */
export const EDGE_VALUE =
  /^((0x0?)?[012]|0\.0|1\.0|"(\W?|\\.|\\u\w{4})"|20[14]|30[124]|40[1349]|42[29]|50[23]|true|false|null|nil|none|undefined)$/i;
/** Stands for any input that is made up for a test. */
export const TEST_WORD = /^"\W?(test|dummy|fake|mock|example)/i;
const MAX_TEST_FILES = 20;
/** In a longer test, two values may meet by chance. */
const MAX_VALUES_OF_A_TEST = 16;

/** From the file itself and the tests near it. A test file is read only if it has all the literals of one of `wanted`. */
export async function examplesFor(
  change: InspectedChange,
  file: ChangedFile,
  wanted: readonly Tokens[],
): Promise<Example[]> {
  const mayAsk = (text: string): boolean =>
    wanted.some((literals) =>
      literals.every(
        (value) =>
          EDGE_VALUE.test(value) ||
          TEST_WORD.test(value) ||
          partsOf(value).every((part) => text.includes(part.replaceAll('_', ''))),
      ),
    );
  const texts = [...(await change.texts(testsNear(change, file)))];
  const paths = texts.filter(([, text]) => mayAsk(text.replaceAll('_', ''))).map(([path]) => path);
  const examples: Example[] = [];
  for (const path of file.after.language === 'rust' ? [file.path, ...paths] : paths) {
    const edited = change.files.find((changed) => changed.path === path)?.added;
    const version = await change.version(path);
    for (const { line, tokens, isRow } of trialsIn(version)) {
      const values = new Set(tokens.filter(isLiteral).flatMap((literal) => [plain(literal), ...cellsOf(literal)]));
      examples.push({ values, names: isRow ? version.view(namesIn) : new Set(tokens), isOld: !edited?.has(line) });
    }
  }
  return examples;
}

/** `"12"`, `12`, `12L` and `12.0` are one value. */
export function plain(literal: string): string {
  const text = literal.replace(/^"|"$/g, '');
  const number = /^(\d{1,15}(?:\.\d+)?)(?:[fdlLmn]|[uif]\d+)?$/.exec(text)?.[1];
  return number && !/^0\d/.test(number) ? String(Number(number)) : text;
}

/** `"[1,2]"` and `"a|b"` have two. */
export function partsOf(literal: string): string[] {
  return plain(literal)
    .split(/[,|:[\]]/)
    .filter(Boolean);
}

function namesIn({ code }: Version): Set<string> {
  return new Set(code.split(/[^\w$]+/));
}

function trialsIn(version: Version): { line: number; tokens: Tokens; isRow?: boolean }[] {
  const isShort = ({ tokens }: { tokens: Tokens }): boolean => tokens.filter(isLiteral).length <= MAX_VALUES_OF_A_TEST;
  if (!version.language) {
    const tests = version.view(textFunctions).filter(isTextTest);
    return [
      ...version.lines('code').map(({ line, text }) => ({ line, tokens: tokenize(text) })),
      ...tests.map(({ line, body }) => ({ line, tokens: tokenize(body.join('\n')) })).filter(isShort),
    ];
  }
  const stated = version.view(expectations).map(({ kind, node, fullClaim }) => ({
    line: node.line,
    tokens: fullClaim.operands.flat(),
    isRow: kind !== 'assertion',
  }));
  const tests = version.view(testCases).map(({ node, body }) => ({ line: node.line, tokens: version.tokensOf(body) }));
  return [...stated, ...tests.filter(isShort)];
}

/** JUnit writes a table's row as one string. */
function cellsOf(literal: string): string[] {
  return /^".*[,|].*"$/s.test(literal)
    ? plain(literal)
        .split(/\s*[,|\n]\s*/)
        .map((cell) => cell.replace(/^'|'$/g, ''))
    : [];
}

/** First those that are named after the file, then the change's own, then those that stand beside it. */
function testsNear(change: InspectedChange, file: ChangedFile): string[] {
  const { name, dir } = posix.parse(file.path);
  const tests = change.paths.filter((path) => isTestFile(path) && isCodeFile(path));
  const stem = (/^(index|__init__|mod|lib|main)$/.test(name) ? posix.basename(dir) : name).toLowerCase();
  const ranked = [
    ...tests.filter((path) => path.toLowerCase().includes(stem)),
    ...change.ofKind('test').map(({ path }) => path),
    ...tests.filter((path) => posix.dirname(path) === dir),
    ...tests,
  ];
  return [...new Set(ranked)].slice(0, MAX_TEST_FILES);
}
