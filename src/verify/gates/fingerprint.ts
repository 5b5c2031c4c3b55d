import picomatch from 'picomatch';
import { digest } from '../../common/digest';
import { paced } from '../../common/pace';
import type { ProjectSettings } from '../../settings/project';
import { gitFields } from '../../workspace/git';
import { Recent } from '../../workspace/recent';
import type { Repository } from '../../workspace/repository';

const COMMITS_REMEMBERED = 8;

export interface Fingerprint {
  /** Equal for two commits only where the gates must find the same in both. */
  readonly key: string;
  /** The commit's paths. */
  readonly files: ReadonlySet<string>;
}

/**
 * Gives a function from a commit's id to all that a gate's verdict on it rests on: the watched files with their
 * modes, links and submodules, and the settings. One task asks about the same few commits many times.
 */
export function fingerprinter(
  repository: Repository,
  { gates, setup, knownFailures, copy, services, hosts }: ProjectSettings,
  unwatchedPaths: readonly string[],
): (commit: string) => Promise<Fingerprint> {
  const isUnwatched = picomatch([...unwatchedPaths], { dot: true });
  const settings = digest([gates, setup, knownFailures, copy, services, hosts]);
  const remembered = new Recent<Fingerprint>(COMMITS_REMEMBERED);

  async function take(commit: string): Promise<Fingerprint> {
    const watched: string[] = [];
    const files = new Set<string>();
    await paced(await gitFields(repository, ['ls-tree', '-r', '-z', commit]), (entry) => {
      const file = entry.slice(entry.indexOf('\t') + 1);
      files.add(file);
      if (!isUnwatched(file)) watched.push(entry);
    });
    return { key: digest([settings, watched]), files };
  }
  return (commit) => remembered.get(commit, () => take(commit));
}
