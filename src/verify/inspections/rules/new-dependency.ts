import { posix } from 'node:path';
import { captures } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isGeneratedFile, isTestFile } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { dependencies, indirectModules, listsDependencies, plainName } from '../config/dependencies';
import { DEMO } from '../config/paths';
import type { Dependency } from '../config/requirements';
import { quote, type Rule, type Sighting } from '../rule';
import { linesOf, Version } from '../version';

const PYTHON_MANIFEST = /(^|\/)(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile)$|requirements.*\.(txt|in)$/;
const COME_WITH_PYTHON = ['pip', 'setuptools', 'wheel'];
/** Manifests of which a repository has one for each of its packages. */
const PACKAGE_MANIFEST = /(^|\/)(package\.json|Cargo\.toml|go\.mod)$/;
const MAX_OTHER_MANIFESTS = 200;

export const newDependency: Rule = {
  name: 'new-dependency',
  verdict: 'hold',
  async find(change) {
    const manifests = change.files.filter(
      ({ path, kind }) => listsDependencies(path) && kind !== 'generated' && !/fixtures?\/|testdata\//.test(path),
    );
    const known = new Set(manifests.flatMap(alreadyHad).map(keyOf));
    const found: Sighting[] = [];
    for (const manifest of manifests) {
      const unknown = dependencies(manifest.after).filter((dependency) => !known.has(keyOf(dependency)));
      if (unknown.length === 0) continue;
      const used = new Set((await usedElsewhere(manifest, change)).map(keyOf));
      found.push(...unknown.filter((each) => !used.has(keyOf(each))).map((each) => sighting(each, manifest)));
    }
    return found;
  },
};

function alreadyHad({ before, after }: ChangedFile): Dependency[] {
  const names = [
    ...ownName(before),
    ...indirectModules(before),
    // A new alias in Gradle's catalog is judged by the package that it stands for.
    ...aliasesOf(after).filter((alias) => !before.view(aliasesOf).includes(alias)),
  ];
  return [...dependencies(before), ...names.map((name) => ({ name }))];
}

/** Its extras and its examples may name a package itself. */
function ownName({ path, text }: Version): string[] {
  if (path === 'package.json')
    return text.includes('"private"') ? [] : captures(text, /^\s*"name": "(.+)"/gm).slice(0, 1);
  return captures(text, /^name = "(.+)"/gm).slice(0, 1);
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

/** What the project takes from the same registry, by the manifests that the change leaves alone. */
async function usedElsewhere({ after }: ChangedFile, change: InspectedChange): Promise<Dependency[]> {
  const registry = registryOf(after.path);
  if (!registry) return [];
  const changed = new Set(change.files.map(({ path }) => path));
  const isProjects = (path: string): boolean => !DEMO.test(path) && !isTestFile(path) && !isGeneratedFile(path);
  const others = change.paths.filter((path) => registryOf(path) === registry && !changed.has(path) && isProjects(path));
  const texts = await change.texts(others.slice(0, MAX_OTHER_MANIFESTS));
  const versions = [...texts].map(([path, text]) => new Version(path, text));
  const root = versions.filter(({ path }) => path === 'package.json');
  const given = registry === 'python' ? [...COME_WITH_PYTHON, ...ownName(after)] : root.flatMap(ownName);
  return [...given.map((name) => ({ name })), ...versions.flatMap(dependencies)];
}

function registryOf(path: string): string | undefined {
  if (PYTHON_MANIFEST.test(path)) return 'python';
  return PACKAGE_MANIFEST.test(path) ? posix.basename(path) : undefined;
}

function keyOf({ name, source = '' }: Dependency): string {
  return `${plainName(name)} ${source}`;
}

function sighting({ name, source }: Dependency, { path, after, added, firstChangedLine }: ChangedFile): Sighting {
  const line = linesOf(after.text).find((found) => added.has(found.line) && found.text.includes(name))?.line;
  const shown = quote(source ? `${name} (${source})` : name);
  const message = phrase(
    `${shown} is a new dependency. Confirm that it is the package meant, and that it is wanted.`,
    `${shown} 是新依赖。请确认包名无误，并且确实需要它。`,
  );
  return { file: path, line: line ?? firstChangedLine, message };
}
