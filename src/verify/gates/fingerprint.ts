import { createHash } from 'node:crypto';
import picomatch from 'picomatch';
import type { ProjectSettings } from '../../settings/project';
import { gitFields } from '../../workspace/git';
import type { Repository } from '../../workspace/repository';

export interface Fingerprint {
  /** Equal for two commits only where the gates must find the same in both. */
  readonly key: string;
  /** The commit's paths. */
  readonly files: ReadonlySet<string>;
}

/** All that a gate's verdict rests on: the watched files with their modes, links and submodules, and the settings. */
export async function fingerprint(
  repository: Repository,
  commit: string,
  { gates, setup, knownFailures, copy, services, hosts }: ProjectSettings,
  unwatchedPaths: readonly string[],
): Promise<Fingerprint> {
  const entries = await gitFields(repository, ['ls-tree', '-r', '-z', commit]);
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const isUnwatched = picomatch([...unwatchedPaths], { dot: true });
  const watched = entries.filter((entry) => !isUnwatched(pathOf(entry)));
  return {
    key: digest([watched, gates, setup, knownFailures, copy, services, hosts]),
    files: new Set(entries.map(pathOf)),
  };
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}
