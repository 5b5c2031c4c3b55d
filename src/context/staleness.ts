import type { NoteFacts } from '../memory/note';
import { git, type GitPlace } from '../workspace/git';

type Origin = Pick<NoteFacts, 'commit' | 'files'>;

/**
 * For each note, those of its files that differ at `commit` from the commit that the note names.
 * A note that names no commit, or one that the repository lacks, cannot be judged and has none.
 */
export async function changedSinceNoted(
  place: GitPlace,
  commit: string,
  notes: readonly Origin[],
): Promise<string[][]> {
  const filesOf = (note: Origin): string[] => (note.commit ? note.files.filter(isPlainPath) : []);
  const names = notes.flatMap((note) =>
    filesOf(note).flatMap((file) => [`${note.commit}:${file}`, `${commit}:${file}`]),
  );
  const ids = await objectIds(place, [...new Set(names)]);
  return notes.map((note) =>
    filesOf(note).filter((file) => {
      const then = ids.get(`${note.commit}:${file}`);
      return then !== undefined && then !== ids.get(`${commit}:${file}`);
    }),
  );
}

/** Git refuses the whole batch for a path that leads out of the repository. */
function isPlainPath(file: string): boolean {
  return !/^\.\.?\/|[\n\r\0]/.test(file);
}

async function objectIds(place: GitPlace, names: readonly string[]): Promise<Map<string, string | undefined>> {
  if (names.length === 0) return new Map();
  const input = `${names.join('\n')}\n`;
  const answers = (await git(place, ['cat-file', '--batch-check=%(objectname)', '--buffer'], { input })).split('\n');
  return new Map(names.map((name, at) => [name, /^[\da-f]+$/.exec(answers[at] ?? '')?.[0]]));
}
