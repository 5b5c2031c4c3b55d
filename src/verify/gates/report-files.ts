import { readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import picomatch from 'picomatch';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';

const LARGEST_REPORT_MIB = 64;
const NEVER_SEARCHED = ['.git', 'node_modules', '.venv'];

/** Deletes the reports that a commit brought along or a build cache kept, so that only fresh ones are read. */
export async function clearReports(root: string, glob: string): Promise<void> {
  await Promise.all((await findReports(root, glob)).map((file) => rm(file)));
}

/** Parses each file that a glob matches, and joins the results. Throws where there is none. */
export async function readReports<T>(root: string, glob: string, parse: (text: string) => Promise<T[]>): Promise<T[]> {
  const files = await findReports(root, glob);
  if (files.length === 0) throw new ReinsError(phrase('no such file', '没有这个文件'));
  let parsed: T[] = [];
  for (const file of files) {
    if ((await stat(file)).size > LARGEST_REPORT_MIB * 2 ** 20) {
      throw new ReinsError(phrase(`over ${LARGEST_REPORT_MIB} MiB`, `超过 ${LARGEST_REPORT_MIB} MiB`));
    }
    parsed = parsed.concat(await parse(await readFile(file, 'utf8')));
  }
  return parsed;
}

/** Reins does this outside the sandbox, so it walks down from the root and follows no link. */
async function findReports(root: string, glob: string): Promise<string[]> {
  const matches = picomatch(glob, { dot: true });
  const { base, isGlob } = picomatch.scan(glob);
  const worthEntering = (folder: string): boolean =>
    `${base}/`.startsWith(`${folder}/`) ||
    (isGlob && folder.startsWith(base) && !NEVER_SEARCHED.includes(path.posix.basename(folder)));

  const search = async (folder: string): Promise<string[]> => {
    const entries = await readdir(path.join(root, folder), { withFileTypes: true });
    const found = entries.map(async (entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) return worthEntering(name) ? search(name) : [];
      return entry.isFile() && matches(name) ? [path.join(root, name)] : [];
    });
    return (await Promise.all(found)).flat();
  };
  return search('');
}
