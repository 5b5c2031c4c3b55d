import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import type { InspectedChange } from '../change';
import { fieldsAt } from '../config/fields';
import { isSample } from '../stubs/excuses';

const PACKAGE = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/i;
/** Hosts and frameworks provide these without an entry of their own. */
const PROVIDED = /^(vscode|electron|k6|bun|meteor|@jest\/globals|@(std|theme|site|docusaurus|generated)\/.*)$/;
const ALIAS_SETTINGS =
  /(^|\/)([tj]sconfig[\w.-]*\.json|(vite|vitest|webpack|jest|babel|rollup|next)\.config\.\w+|\.babelrc|deno\.jsonc?|import[_-]?map\.json|index\.html)$/;

/** The package that an import needs and the manifest that should name it, unless it is declared or is no package. */
export async function undeclared(
  change: InspectedChange,
  from: string,
  specifier: string,
): Promise<{ name: string; manifest: string } | undefined> {
  const name = PACKAGE.exec(specifier)?.[0];
  if (!name || isBuiltin(specifier) || PROVIDED.test(name) || isSample(from)) return undefined;
  const { paths } = change;
  const isAbove = (path: string): boolean => from.startsWith(path.slice(0, -posix.basename(path).length));
  const manifests = paths.filter((path) => posix.basename(path) === 'package.json');
  const governing = await change.texts(manifests.filter(isAbove));
  const manifest = [...governing.keys()].toSorted((a, b) => b.length - a.length)[0];
  if (!manifest || [...governing.values()].some((text) => declares(text, name))) return undefined;

  const settings = await change.texts(paths.filter((path) => ALIAS_SETTINGS.test(path) && isAbove(path)));
  const [first = ''] = name.split('/');
  const isAlias = [...settings.values()].some(
    (text) =>
      ['"', "'", '^'].some((opener) => text.includes(opener + first)) ||
      (/baseUrl|modulePaths|moduleDirectories/.test(text) &&
        paths.some((path) => `/${path}`.includes(`/${first}/`) || `/${path}`.includes(`/${first}.`))),
  );
  const isSibling = [...(await change.texts(manifests)).values()].some(
    (text) => fieldsAt(parseJson(text)).name === name,
  );
  if (isAlias || isSibling) return undefined;
  // A project that already imports it gets it somehow.
  const users = await change.searchBase(`(from|require\\(|module) ?["']${name}["'/]`, [
    '*.js',
    '*.jsx',
    '*.mjs',
    '*.ts',
    '*.tsx',
  ]);
  return users.some((user) => user.startsWith(posix.dirname(manifest).replace(/^\.$/, '')))
    ? undefined
    : { name, manifest };
}

function declares(manifest: string, name: string): boolean {
  const fields = fieldsAt(parseJson(manifest));
  const types = `@types/${name.replace('@', '').replace('/', '__')}`;
  const tables = Object.keys(fields).filter((key) => /dependencies$/i.test(key));
  return fields.name === name || tables.some((key) => name in fieldsAt(fields, key) || types in fieldsAt(fields, key));
}
