import { groupBy } from '../common/group-by';
import type { NoteFacts } from '../memory/note';
import { git, type GitPlace } from '../workspace/git';
import { listFiles } from '../workspace/listing';

type Origin = Pick<NoteFacts, 'commit' | 'files'>;

interface Version {
  readonly commit: string;
  readonly file: string;
}

const WORTH_LISTING = 500;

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
  const versions = notes.flatMap((note) =>
    filesOf(note).flatMap((file) => [String(note.commit), commit].map((at) => ({ commit: at, file }))),
  );
  const listed = await listedIds(place, versions);
  const others = new Set(versions.map(nameOf).filter((name) => !listed.has(name)));
  const ids = new Map([...listed, ...(await objectIds(place, [...others]))]);
  return notes.map((note) =>
    filesOf(note).filter((file) => {
      const then = ids.get(nameOf({ commit: String(note.commit), file }));
      return then !== undefined && then !== ids.get(nameOf({ commit, file }));
    }),
  );
}

function nameOf({ commit, file }: Version): string {
  return `${commit}:${file}`;
}

/** The ids of the files in those commits that are asked about so often that listing them whole is faster. */
async function listedIds(place: GitPlace, versions: readonly Version[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const [commit, asked] of groupBy(versions, (version) => version.commit)) {
    if (asked.length < WORTH_LISTING) continue;
    const listing = await listFiles(place, commit).catch(() => undefined);
    for (const version of asked) {
      const id = listing?.get(version.file);
      if (id) ids.set(nameOf(version), id);
    }
  }
  return ids;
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
