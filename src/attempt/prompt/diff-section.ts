import type { Span } from '../../context/excerpts';
import type { Change } from '../../journal/records';
import { fenced } from '../../memory/inert';
import { isGeneratedFile, isLockFile } from '../../syntax/file-kinds';
import { diffOf } from '../../workspace/changes';
import type { Repository } from '../../workspace/repository';
import type { Section } from './briefing';

const DIFF_CHARS = 120_000;
const FILE_START = /^(?=diff --git )/m;
const NEW_NAME = /^diff --git .* "?b\/(.+?)"?\n/;
const NEW_FILE = /^new file mode /m;
const HUNK = /^@@ \S+ \+(\d+)(?:,(\d+))?/gm;
const BLOB_IDS = /^index \S+\.\.\S+.*\n/m;

/** A diff for a prompt, of all files or `only` some. What is too long, or made by a tool, is only named. */
export async function diffSection(
  repository: Repository,
  range: Pick<Change, 'base' | 'commit'>,
  only?: ReadonlySet<string>,
): Promise<Section> {
  let shown = '';
  const leftOut: string[] = [];
  const wholeFiles: string[] = [];
  const hunks = new Map<string, Span[]>();
  for (const part of (await diffOf(repository, range)).split(FILE_START)) {
    const file = NEW_NAME.exec(part)?.[1] ?? '';
    if (only?.has(file) === false) continue;
    if (isLockFile(file) || isGeneratedFile(file) || shown.length + part.length > DIFF_CHARS) {
      leftOut.push(file);
      continue;
    }
    shown += part.replace(BLOB_IDS, '');
    if (NEW_FILE.test(part)) wholeFiles.push(file);
    hunks.set(file, hunksOf(part));
  }
  const rest = leftOut.length > 0 ? `\nAlso changed, to read as needed: ${leftOut.join(', ')}` : '';
  return { title: 'Diff', text: fenced(shown.trimEnd(), 'diff') + rest, wholeFiles, hunks };
}

function hunksOf(patch: string): Span[] {
  return Array.from(patch.matchAll(HUNK), ([, from, count = 1]) => ({
    from: Number(from),
    to: Number(from) + Number(count) - 1,
  }));
}
