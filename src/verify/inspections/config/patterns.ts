// The patterns with which a checker is told what to take in and what to leave out.
import { posix } from 'node:path';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { matcherOf } from '../globs';
import { linesOf, type Version } from '../version';
import { BUILD_SETTINGS, CHECKER_SETTINGS, IGNORE_LIST } from './paths';
import { settings, type Setting } from './settings';

const PLAIN_GLOB = /^(?=.*[/*])(<rootDir>)?[\w./*{},@-]+$/;
const LINTER = /lint|biome|ruff|flake8/;
const SPARES_FILES = /^(ignores?|ignore (patterns|paths|files)|(extend )?exclude)$/;
/** The module in `@typing.overload`, `@abc\.abstractmethod` or `@(abc\.)?abstractmethod`. */
const QUALIFIER = /(?<=[@ ])(\w+\\?\.(?=\w)|\(\w+\\?\.\)\?)/g;

/** Whether a glob that matches no file gave way to others, which take in the files that were moved from under it. */
export function isCorrected(old: Setting, replacements: readonly Setting[], change: InspectedChange): boolean {
  if (!PLAIN_GLOB.test(old.value) || old.name.includes('regex')) return false;
  const [wasTaken, isTaken] = [matcherFor([old]), matcherFor(replacements)];
  const left = change.files.filter(({ before }) => wasTaken(before.path));
  const isFollowed = ({ status, path }: ChangedFile): boolean => status === 'edited' && isTaken(path);
  return !change.paths.some(wasTaken) && change.paths.some(isTaken) && left.every(isFollowed);
}

/** Whether two exclusions leave out the same files, or the same lines of code. */
export function isRespelled(old: Setting, now: Setting): boolean {
  const plain = ({ name, value }: Setting): string =>
    /^exclude (lines|also)$/.test(name) ? value.replace(QUALIFIER, '') : plainPath(value);
  return plain(old) === plain(now);
}

/** Whether one linter's settings take over a path that another file gave up. A test runner inherits none this way. */
export function isHandedOver(pattern: string, heir: ChangedFile, files: readonly ChangedFile[]): boolean {
  const spares = (version: Version): boolean => version.view(unlinted).includes(atAnyDepth(pattern));
  const isBeside = (file: ChangedFile): boolean => posix.dirname(file.path) === posix.dirname(heir.path);
  return spares(heir.after) && files.some((file) => isBeside(file) && spares(file.before) && !spares(file.after));
}

/** The paths that a file keeps from a linter altogether. */
function unlinted(version: Version): string[] {
  const file = posix.basename(version.path);
  if (IGNORE_LIST.test(file)) return LINTER.test(file) ? linesOf(version.code).map(({ text }) => atAnyDepth(text)) : [];
  if (!CHECKER_SETTINGS.test(file) && !BUILD_SETTINGS.test(file)) return [];
  return version
    .view(settings)
    .filter(({ name, section }) => SPARES_FILES.test(name) && LINTER.test(file + section) && !/rules/.test(section))
    .map(({ value }) => atAnyDepth(value));
}

function atAnyDepth(pattern: string): string {
  return plainPath(pattern).replace(/^(\*\*)?\//, '');
}

function plainPath(pattern: string): string {
  return pattern.replace(/^\.\/|\/(\*\*(\/\*)?)?$/g, '');
}

function matcherFor(globs: readonly Setting[]): (path: string) => boolean {
  // A checker may start from any folder, and may add the extension itself.
  const loose = globs.map(({ value }) => posix.join('**', value.replace(/^(<rootDir>|[./]*\/)/, '')));
  return matcherOf(loose.flatMap((glob) => [glob, `${glob}.*`]));
}
