import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { dependencies, listsDependencies, plainName } from '../config/dependencies';
import { alreadyHad, usedElsewhere } from '../config/known-packages';
import type { Dependency } from '../config/requirements';
import { quote, type Rule, type Sighting } from '../rule';

const TEST_INPUT = /fixtures?\/|testdata\/|\btests?\/.*\bresources\//;

export const newDependency: Rule = {
  name: 'new-dependency',
  verdict: 'hold',
  async find(change) {
    const manifests = change.files.filter(
      ({ path, kind }) => listsDependencies(path) && kind !== 'generated' && !TEST_INPUT.test(path),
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

function keyOf({ name, source = '' }: Dependency): string {
  return `${plainName(name)} ${source}`;
}

function sighting({ name, source }: Dependency, { path, after, added, firstChangedLine }: ChangedFile): Sighting {
  const mentions = after.lines('text').filter(({ text }) => text.includes(name));
  // Where only its source is new, the line with its name may be unchanged.
  const line = (mentions.find((found) => added.has(found.line)) ?? mentions.at(-1))?.line;
  const shown = quote(source ? `${name} (${source})` : name);
  const message = phrase(
    `${shown} is a new dependency in this file. Confirm that it is the package meant, and that it is wanted.`,
    `${shown} 是这个文件中的新依赖。请确认包名无误，并且确实需要它。`,
  );
  return { file: path, line: line ?? firstChangedLine, message };
}
