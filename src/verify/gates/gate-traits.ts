import path from 'node:path';
import picomatch from 'picomatch';
import type { ProjectSettings } from '../../settings/project';
import type { NamedGate } from './gate-run';

const ONLY_READS_CODE = /lint|format|fmt|prettier|style|type|tsc|mypy|pyright|ruff|flake8|vet|clippy/i;

/** Told by its name and its report, since a command can be anything. */
export function runsTests({ name, junit }: NamedGate): boolean {
  return Boolean(junit) || /test/i.test(name) || !ONLY_READS_CODE.test(name);
}

/** Whether two runs of it would meet in one database, as far as the settings show. Such runs fail, or hang. */
export function sharesServices(gate: NamedGate, { services }: ProjectSettings): boolean {
  return services.length > 0 && gate.serial === undefined && !gate.run.includes('REINS_SLOT') && runsTests(gate);
}

/** Whether a gate is for any of the changed files. A path in `paths` may be a glob, a file or a folder. */
export function covers({ paths }: NamedGate, changed: readonly string[]): boolean {
  if (!paths?.length) return true;
  const globs = (list: string[]): string[] => list.flatMap((glob) => [glob, path.posix.join(glob, '**')]);
  const wanted = globs(paths.filter((glob) => !glob.startsWith('!')));
  const ignore = globs(paths.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const matches = picomatch(wanted.length > 0 ? wanted : '**', { dot: true, ignore });
  return changed.some((file) => matches(file));
}
