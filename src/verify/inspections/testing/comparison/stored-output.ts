// What tests expect outside their code: snapshots, files of cases, and examples in comments.
import { isSnapshotFile } from '../../../../syntax/file-kinds';
import { tokenize } from '../../../../syntax/tokens';
import type { InspectedChange } from '../../change';
import type { ChangedFile } from '../../changed-file';
import { lost, matching, type Mark, type Placed } from '../../rule';
import { linesOf, type Line, type Version } from '../../version';
import { implies } from '../claims/implication';
import { isSame } from '../claims/values';
import { claimsOfText } from '../text-assertions';
import { staleSnapshotLines } from './stale-snapshots';

type Stored = Mark & Line;

const EXPECTED_OUTPUT = /(^|[/._-])(expected|want|golden|output|cases|vectors)[/._-]|\.(out|stdout|stderr)$/;
const EXPECTED_FIELD = /\b(expect|want|output|result)\w*"? *[:=] *[^,]+|^(Then|那么) .*|^\|.*\|$/;
const SNAPSHOT_HEADER = /^(\/\/ (Jest|Vitest) Snapshot|(source|assertion_line|expression|snapshot_kind|# name):)/;
/** It changes with the name of the test. */
const TITLE = /^exports\[`.*?`\] = /;
/** A compiler's note of where in a file it was, which moves with every edit of that file. */
const POSITION = /^\d+ +(?=\|)|(?<=^--> \S+):\d+:\d+$/;

/** The lines of a data file that said what to expect, and are gone. Of a snapshot, only the first. */
export async function lostStoredLines(change: InspectedChange, file: ChangedFile): Promise<Placed<Stored>[]> {
  if (file.status !== 'edited') return [];
  if (isSnapshotFile(file.path) || EXPECTED_OUTPUT.test(file.path)) {
    const stale = await staleSnapshotLines(change, file);
    const inUse = (version: Version): Stored[] =>
      storedLines(version).filter(({ line }) => version === file.after || !stale.has(line));
    return lost([file], inUse).slice(0, 1);
  }
  return lost([file], ({ text }) =>
    matching(text, EXPECTED_FIELD).map((mark) => ({ ...mark, key: mark.key.replace(/ +/g, ' '), text: mark.key })),
  );
}

/** Go's examples, Python's doctests and Rust's keep what they expect in a comment. */
export function rewrittenExamples(file: ChangedFile): Placed<Stored>[] {
  if (file.removed.size === 0 || !/>>> |\/\/ Output:|\/\/[/!] +assert/.test(file.before.text)) return [];
  return [
    ...lost([file], (version) => printedOutputs(version, file.after)),
    ...lost([file], documentedAssertions).filter((old) => isContradicted(old, file.after)),
  ];
}

function storedLines(version: Version): Stored[] {
  return linesOf(version.text).flatMap((line) =>
    SNAPSHOT_HEADER.test(line.text)
      ? []
      : { ...line, key: line.text.replace(TITLE, '').replace(POSITION, '').replace(/,$/, '') },
  );
}

/** The output of a prompt that is gone does not count. */
function printedOutputs({ comments }: Version, after: Version): Stored[] {
  let prompt = '';
  return comments.flatMap(({ line, text }, index) => {
    if (comments[index - 1]?.line !== line - 1 || /^("""|''')/.test(text)) prompt = '';
    const isPrompt = /^(>>> |\/\/ (Unordered o|O)utput:)/.test(text);
    if (isPrompt) prompt = text;
    const isOutput = isPrompt ? /utput: ./.test(text) : prompt !== '' && !text.startsWith('...');
    return isOutput && (!prompt.startsWith('>>>') || after.text.includes(prompt)) ? { key: text, line, text } : [];
  });
}

function documentedAssertions({ comments }: Version): Stored[] {
  return matching(comments, /(?<=^\/\/[/!] +)assert.*;/).map((mark) => ({ ...mark, text: mark.key }));
}

/** Examples come and go with the prose around them, so only another answer to the same question counts. */
function isContradicted({ key }: Stored, after: Version): boolean {
  const news = documentedAssertions(after).flatMap((mark) => claimsOfText(tokenize(mark.key)));
  return claimsOfText(tokenize(key)).some((old) => {
    const rivals = news.filter((next) => isSame(next.operands[0], old.operands[0]));
    return rivals.length > 0 && !rivals.some((next) => implies(next, old));
  });
}
