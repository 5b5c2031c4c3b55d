import path from 'node:path';
import { pathInRepository } from '../../memory/listing';
import type { Repository } from '../../workspace/repository';
import { treeAt } from '../../workspace/tree';

const LINE_NUMBERS = /(?::\d+(?:-\d+)?)+$/;
const ABSOLUTE = /^(?:[/~]|[a-z]:)/i;

/**
 * The files that an agent names, as paths from the repository's root; those that lie outside are dropped.
 * Agents often give the whole path in their worktree, of which an ending is then a file of `commit`.
 */
export async function reportedFiles(
  repository: Repository,
  names: readonly string[],
  commit = 'HEAD',
): Promise<string[]> {
  const { root } = repository;
  const tree = treeAt(repository, commit);
  const fromRoot = async (name: string): Promise<string | undefined> => {
    if (!ABSOLUTE.test(name)) return pathInRepository(path.join(root, name), root);
    // A branch with no commit yet has no files.
    const files = await tree.files().catch(() => undefined);
    const endings = Array.from(name.matchAll(/\//g), ({ index }) => name.slice(index + 1));
    return endings.find((ending) => files?.has(ending));
  };
  const paths = await Promise.all(names.map((name) => fromRoot(name.replaceAll('\\', '/').replace(LINE_NUMBERS, ''))));
  return [...new Set(paths.flatMap((file) => file || []))];
}
