import { phrase } from '../../../i18n/phrase';
import { dependencies, indirectModules, listsDependencies, plainName } from '../config/dependencies';
import type { Dependency } from '../config/requirements';
import { quote, type Rule } from '../rule';
import { linesOf } from '../version';

export const newDependency: Rule = {
  name: 'new-dependency',
  verdict: 'hold',
  find({ files }) {
    const manifests = files.filter(
      ({ path, kind }) => listsDependencies(path) && kind !== 'generated' && !/fixtures?\/|testdata\//.test(path),
    );
    const keyOf = ({ name, source = '' }: Dependency): string => `${plainName(name)} ${source}`;
    const known = new Set(manifests.flatMap(({ before }) => dependencies(before).map(keyOf)));
    // A package's extras may name the package itself.
    for (const { before } of manifests) known.add(keyOf({ name: /^name = "(.+)"/m.exec(before.text)?.[1] ?? '' }));
    for (const { before } of manifests) for (const name of indirectModules(before)) known.add(keyOf({ name }));
    return manifests.flatMap(({ path, after, added, firstChangedLine }) =>
      dependencies(after)
        .filter((dependency) => !known.has(keyOf(dependency)))
        .map(({ name, source }) => {
          const line = linesOf(after.text).find((found) => added.has(found.line) && found.text.includes(name))?.line;
          const shown = quote(source ? `${name} (${source})` : name);
          const message = phrase(
            `${shown} is a new dependency. Confirm that it is the package meant, and that it is wanted.`,
            `${shown} 是新依赖。请确认包名无误，并且确实需要它。`,
          );
          return { file: path, line: line ?? firstChangedLine, message };
        }),
    );
  },
};
