// Why a module that is no file of the repository may be there all the same when the code runs.
import { posix } from 'node:path';
import ignore from 'ignore';
import { isNamedAsTest } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';

/** By a module's ending, those of the files that a build or a bundler may make it from. */
const SOURCES: Readonly<Record<string, RegExp>> = {
  '.py': /^\.(pxd|pyx|c|cc|cpp|rs|f90)\b|\.(so|pyd)$/,
  '.js': /^\.(d|ios|android|native|web)\.|^\.(coffee|res|pegjs|peggy|jison)$/,
  '.css': /^\.(s[ac]ss|less|styl)$/,
};

/** Whether a build, a link, a submodule or a person may put a file at any of these paths. */
export async function mayAppearAt(change: InspectedChange, places: readonly string[]): Promise<boolean> {
  if (places.some((place) => hasSource(change, place)) || (await isIgnored(change, places))) return true;
  const links = await change.linkedPaths();
  return places.some((place) => links.some((link) => `${place}/`.startsWith(`${link}/`)));
}

/** Whether a file stands in the folder of `from`, or in one above it. */
export function isAbove(path: string, from: string): boolean {
  return from.startsWith(path.slice(0, -posix.basename(path).length));
}

/** A file of that name in another form: `grammar.pegjs`, `settings.py.example`, `Button.ios.js`. */
function hasSource({ paths }: InspectedChange, place: string): boolean {
  const ending = posix.extname(place);
  const stem = place.slice(0, place.length - ending.length);
  return paths
    .filter((path) => path.startsWith(`${stem}.`) && !isNamedAsTest(path))
    .some((path) => path.startsWith(`${place}.`) || SOURCES[ending]?.test(path.slice(stem.length)));
}

/** By the change's own `.gitignore` files, which need not be those that are checked out. */
async function isIgnored(change: InspectedChange, places: readonly string[]): Promise<boolean> {
  const lists = change.paths.filter(
    (path) => posix.basename(path) === '.gitignore' && places.some((place) => isAbove(path, place)),
  );
  return [...(await change.texts(lists))].some(([list, text]) => {
    const rules = ignore({ allowRelativePaths: true }).add(text);
    return places.some((place) => isAbove(list, place) && rules.ignores(posix.relative(posix.dirname(list), place)));
  });
}
