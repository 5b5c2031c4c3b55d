// Whether a project's manifests account for a module that is none of its files.
import { isTestFile } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';
import { dependencies, plainName } from '../config/dependencies';
import { Version } from '../version';
import { isAbove } from './absences';
import { PACKAGES_OF } from './python-words';

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|[^/]*requirements[^/]*\.(txt|in)|requirements\/[^/]+)$/;
/** These install packages too. */
const INSTALLER = /(^|\/)(tox\.ini|noxfile\.py|(hatch|pixi)\.toml|Dockerfile[^/]*|Makefile)$|^\.github\/workflows\//;
const LOCK = /(^|\/)(uv|poetry|pdm|Pipfile)\.lock$/;

/** The manifest that should declare the package of a module that `from` imports, unless the project gets it somehow. */
export async function manifestLacking(
  change: InspectedChange,
  from: Version,
  module: string,
): Promise<string | undefined> {
  // A package that this change adds may provide it under any name.
  if (change.files.some(({ path, added }) => MANIFEST.test(path) && added.size > 0)) return undefined;
  const [manifest] = (await manifests(change))
    .filter(({ path }) => isAbove(path.replace(/\brequirements\//, ''), from.path) && !/doc[^/]*$/.test(path))
    .filter((version) => dependencies(version).length > 0 || /^dependencies *=/m.test(version.text));
  // A script may list its own dependencies.
  if (!manifest || dependencies(from).length > 0 || (await isInstalled(change, from, module))) return undefined;
  const users = await change.base.files(`^\\s*(from|import) ${module}\\b`, ['*.py']);
  return users.length > 0 ? undefined : manifest.path;
}

export async function isDeclared(change: InspectedChange, module: string): Promise<boolean> {
  const ending = plainName(module).split('-').at(-1)?.replace(/s$/, '') ?? '';
  const wanted = [
    plainName(module),
    ...(ending.length > 4 ? [ending] : []),
    ...(PACKAGES_OF[module]?.split(' ') ?? []),
  ];
  const declared = (await manifests(change)).flatMap(dependencies).map(({ name }) => plainName(name));
  // `yaml` comes from `PyYAML`, `dateutil` from `python-dateutil` and `corsheaders` from `django-cors-headers`.
  const fits = (name: string, part: string): boolean => name.replaceAll('-', '').includes(part.replaceAll('-', ''));
  return declared.some((name) => wanted.some((part) => fits(name, part)));
}

/** Whether a manifest names the module in full, as it does for one that the build compiles or writes. */
export async function isBuiltByManifest(change: InspectedChange, module: string): Promise<boolean> {
  const named = new RegExp(`["'][\\w./]*\\b${module.replace(/^\.+/, '').replaceAll('.', '[./]')}(\\.py)?["']`);
  return (await manifests(change)).some(({ code }) => named.test(code));
}

/** Named where no list of dependencies is. Tests and scripts may also use what other packages bring along. */
async function isInstalled(change: InspectedChange, from: Version, module: string): Promise<boolean> {
  const isTooling = isTestFile(from.path) || /(^|\/)(scripts|tools|ci|\.github)\//.test(from.path);
  const texts = await change.texts(
    change.paths.filter((path) => MANIFEST.test(path) || INSTALLER.test(path) || (isTooling && LOCK.test(path))),
  );
  const name = `(py|python-)?${module.replaceAll('_', '[-_]')}`;
  const named = new RegExp(`(["']|\\bdeps *= *|^[ \\t]+)${name} *(["'<>=~;[]|$)|\\binstall\\b.* ${name}\\b`, 'im');
  return [...texts.values()].some((text) => named.test(text));
}

async function manifests(change: InspectedChange): Promise<Version[]> {
  const texts = await change.texts(change.paths.filter((path) => MANIFEST.test(path)));
  return [...texts].map(([path, text]) => new Version(path, text));
}
