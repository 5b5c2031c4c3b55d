// The entries that Jest and Vitest keep of tests that are long gone.
import { importsOf } from '../../../../syntax/imports';
import { STRINGS } from '../../../../syntax/languages';
import { argumentsOf } from '../../../../syntax/statements';
import type { InspectedChange } from '../../change';
import type { ChangedFile } from '../../changed-file';
import type { Version } from '../../version';
import { lineNumbers, testCases, type TestCase } from '../cases';

interface Entry {
  readonly title: string;
  readonly line: number;
  readonly endLine: number;
}

const ENTRY = /^exports\[`((?:[^`\\]|\\.)*) \d+`\] = `(?:[^`\\]|\\[^])*`;$/gm;
/** What a runner or a template fills in, and what a snapshot's file spells in another way. */
const OPEN_PART = /\$\{.*\}|\$[\w.#]+|%.|\\.|[`$]/;
const DECLARES_TESTS = /(?<![.\w])(it|test)(\.\w+)*[(`]/;

/** The old lines of entries that belong to no test on either side of the change. None where that is in doubt. */
export async function staleSnapshotLines(change: InspectedChange, file: ChangedFile): Promise<Set<number>> {
  const owner = /^(.*)__\w*snapshots__\/(.+)\.snap$/.exec(file.path)?.slice(1).join('');
  if (!owner || file.removed.size === 0) return new Set();
  const now = await change.version(owner);
  const titles = [now, now.counterpart].flatMap((side) => side?.view(testCases) ?? []).map(fixedParts);
  const hasTest = ({ title }: Entry): boolean => titles.some((parts) => mayBeTitled(title, parts));
  const kept = entriesOf(file.after);
  const stale = entriesOf(file.before).filter((entry) => file.removed.has(entry.line) && !hasTest(entry));
  // An entry that stays without a test shows that tests are made in a way that is not seen here.
  if (stale.length === 0 || kept.length === 0 || !kept.every(hasTest) || (await importsTests(change, now)))
    return new Set();
  return new Set(stale.flatMap(lineNumbers));
}

function entriesOf(version: Version): Entry[] {
  return [...version.text.matchAll(ENTRY)].map(({ 0: text, 1: title = '', index }) => ({
    title,
    line: version.lineAt(index),
    endLine: version.lineAt(index + text.length - 1),
  }));
}

/** A title that is computed has none, and so fits every entry. */
function fixedParts({ node, name }: TestCase): string[] {
  return argumentsOf(node)[0]?.is(STRINGS) ? name.split(OPEN_PART) : [];
}

function mayBeTitled(title: string, parts: readonly string[]): boolean {
  return parts.every((part) => title.includes(part));
}

async function importsTests(change: InspectedChange, { path, text }: Version): Promise<boolean> {
  const imported = importsOf(path, text).flatMap((specifier) => change.resolver.resolve(path, specifier));
  return [...(await change.texts(imported)).values()].some((code) => DECLARES_TESTS.test(code));
}
