// The packages that are not new to a project.
import { posix } from 'node:path';
import { captures } from '../../../common/patterns';
import { isGeneratedFile, isTestFile } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { Version } from '../version';
import { dependencies, indirectModules } from './dependencies';
import { DEMO } from './paths';
import type { Dependency } from './requirements';

const PYTHON_MANIFEST = /(^|\/)(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile)$|requirements.*\.(txt|in)$/;
const COME_WITH_PYTHON = ['pip', 'setuptools', 'wheel'];
/** Manifests of which a repository has one for each of its packages. */
const PACKAGE_MANIFEST = /(^|\/)(package\.json|Cargo\.toml|go\.mod|pom\.xml)$/;
const MAX_OTHER_MANIFESTS = 200;
const TOML_NAME = /^\[(?:project|package|tool\.poetry)\]\n(?:(?!\[).*\n)*?name = "(.+)"/gm;

export function alreadyHad({ before, after }: ChangedFile): Dependency[] {
  const names = [
    ...ownName(before),
    ...indirectModules(before),
    // A new alias in Gradle's catalog is judged by the package that it stands for.
    ...aliasesOf(after).filter((alias) => !before.view(aliasesOf).includes(alias)),
  ];
  return [...dependencies(before), ...names.map((name) => ({ name }))];
}

/** What the project takes from the same registry, by the manifests that the change leaves alone. */
export async function usedElsewhere({ after }: ChangedFile, change: InspectedChange): Promise<Dependency[]> {
  const registry = registryOf(after.path);
  if (!registry) return [];
  const changed = new Set(change.files.map(({ path }) => path));
  const isProjects = (path: string): boolean => !DEMO.test(path) && !isTestFile(path) && !isGeneratedFile(path);
  const others = change.paths.filter((path) => registryOf(path) === registry && !changed.has(path) && isProjects(path));
  const texts = await change.texts(others.slice(0, MAX_OTHER_MANIFESTS));
  const versions = [...texts].map(([path, text]) => new Version(path, text));
  const root = versions.filter(({ path }) => path === 'package.json' || path === 'go.mod');
  const given = registry === 'python' ? [...COME_WITH_PYTHON, ...ownName(after)] : root.flatMap(ownName);
  return [...given.map((name) => ({ name })), ...versions.flatMap(dependencies)];
}

function registryOf(path: string): string | undefined {
  if (PYTHON_MANIFEST.test(path)) return 'python';
  return PACKAGE_MANIFEST.test(path) ? posix.basename(path) : undefined;
}

/** Its extras and its examples may name a package itself. */
function ownName({ path, text }: Version): string[] {
  if (path === 'package.json')
    return text.includes('"private"') ? [] : captures(text, /^\s*"name": "(.+)"/gm).slice(0, 1);
  return captures(text, path === 'go.mod' ? /^module (\S+)/gm : TOML_NAME);
}

function aliasesOf({ path, code }: Version): string[] {
  if (!path.endsWith('libs.versions.toml')) return [];
  return code.split(/^(?=\[)/m).flatMap((table) => {
    const kind = /^\[(\w+)\]/.exec(table)?.[1];
    return captures(table, /^([\w.-]+) *=/gm).map((alias) =>
      kind === 'libraries' ? `libs.${alias}` : `libs.${kind}.${alias}`,
    );
  });
}
