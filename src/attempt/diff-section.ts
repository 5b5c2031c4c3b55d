import { codeBlock } from '../memory/inert';
import { isGeneratedFile, isLockFile } from '../syntax/file-kinds';
import { diffOf } from '../workspace/changes';
import type { Attempt } from './attempt';
import type { Section } from './prompt';

const DIFF_CHARS = 120_000;
const FILE_START = /^(?=diff --git )/m;
const NEW_NAME = /^diff --git .* "?b\/(.+?)"?\n/;
const BLOB_IDS = /^index \S+\.\.\S+.*\n/m;

/** The task's work as a diff. After a split, that takes in what its rows landed. */
export async function diffSection({ job, progress, repository, tip }: Attempt): Promise<Section> {
  const { splitAt, change } = progress;
  const ours = new Set([...job.task.dependencies.flatMap(({ files }) => files), ...(change?.files ?? [])]);
  const diff = await diffOf(repository, { base: splitAt ?? job.base, commit: tip });

  let shown = '';
  const leftOut: string[] = [];
  for (const part of diff.split(FILE_START)) {
    const file = NEW_NAME.exec(part)?.[1] ?? '';
    if (splitAt && !ours.has(file)) continue;
    if (isLockFile(file) || isGeneratedFile(file) || shown.length + part.length > DIFF_CHARS) leftOut.push(file);
    else shown += part.replace(BLOB_IDS, '');
  }
  const rest = leftOut.length > 0 ? `\nAlso changed, to read as needed: ${leftOut.join(', ')}` : '';
  return { title: 'Diff', text: codeBlock(shown.trimEnd(), 'diff') + rest };
}
