import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { isTestFile } from '../../../syntax/file-kinds';
import { SEARCHED_FILES } from '../base-search';
import type { InspectedChange } from '../change';
import { fieldsAt } from '../config/fields';
import { isSample } from '../stubs/excuses';
import { isAbove } from './absences';

const PACKAGE = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/i;
/** Hosts and frameworks provide these without an entry of their own. */
const PROVIDED =
  /^(vscode|electron|k6|bun|meteor|(uno|windi|unfonts)\.css|@jest\/globals|@(std|ember|theme[\w-]*|site|docusaurus|generated)\/.*)$/;
const ALIAS_SETTINGS =
  /(^|\/)([tj]sconfig[\w.-]*\.json|[\w.-]+\.conf(ig)?\.[\w.]+|\.babelrc[\w.]*|deno\.jsonc?|import[_-]?map\.json|index\.html)$/;
const LOCK = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
const TOOLING = /(^|\/)(scripts|tools|\.[\w-]+)\/|(^|\/)\.[^/]+$|\.config\.\w+$/;

/** The package that an import needs and the manifest that should name it, unless it is declared or is no package. */
export async function undeclared(
  change: InspectedChange,
  from: string,
  specifier: string,
): Promise<{ name: string; manifest: string } | undefined> {
  const name = PACKAGE.exec(specifier)?.[0];
  if (!name || isBuiltin(specifier) || PROVIDED.test(name) || isSample(from)) return undefined;
  const { paths } = change;
  const manifests = paths.filter((path) => posix.basename(path) === 'package.json');
  const governing = await change.texts(manifests.filter((path) => isAbove(path, from)));
  const manifest = [...governing.keys()].toSorted((a, b) => b.length - a.length)[0];
  if (!manifest || [...governing.values()].some((text) => declares(text, name))) return undefined;

  const isSibling = [...(await change.texts(manifests)).values()].some(
    (text) => fieldsAt(parseJson(text)).name === name,
  );
  if (isSibling || (await isAlias(change, from, name)) || (await isBroughtAlong(change, from, name))) return undefined;
  // A project that already imports it gets it somehow.
  const users = await change.base.files(`(from|import|(require|import)\\(|module) ?["']${name}["'/]`, SEARCHED_FILES);
  return users.some((user) => user.startsWith(posix.dirname(manifest).replace(/^\.$/, '')))
    ? undefined
    : { name, manifest };
}

async function isAlias(change: InspectedChange, from: string, name: string): Promise<boolean> {
  const { paths } = change;
  const isSettings = (path: string): boolean =>
    path !== from && (ALIAS_SETTINGS.test(path) || path.endsWith('package.json'));
  const settings = await change.texts(paths.filter((path) => isSettings(path) && isAbove(path, from)));
  const [first = ''] = name.split('/');
  const mapped = new RegExp(`\\^${first}|\\b(_moduleA|a)lias(es)?"?: *\\{[^}]*[\\s"']${first}\\b`);
  const isFolder = paths.some((path) => `/${path}`.includes(`/${first}/`) || `/${path}`.includes(`/${first}.`));
  return [...settings].some(
    ([path, text]) =>
      mapped.test(text) ||
      (!path.endsWith('package.json') && new RegExp(`(?<!from |require\\()["']${first}\\b`).test(text)) ||
      (isFolder && /baseUrl|modulePaths|moduleDirectories|NODE_PATH/.test(text)),
  );
}

/** Tests and tooling may use what other packages bring along. */
async function isBroughtAlong(change: InspectedChange, from: string, name: string): Promise<boolean> {
  if (!isTestFile(from) && !TOOLING.test(from)) return false;
  const locks = await change.texts(change.paths.filter((path) => LOCK.test(path) && isAbove(path, from)));
  const entry = new RegExp(`^ *["'/]*(node_modules/)?${name}[@"]`, 'm');
  return [...locks.values()].some((text) => entry.test(text));
}

function declares(manifest: string, name: string): boolean {
  const fields = fieldsAt(parseJson(manifest));
  const types = `@types/${name.replace('@', '').replace('/', '__')}`;
  const tables = Object.keys(fields).filter((key) => /dependencies$/i.test(key));
  return fields.name === name || tables.some((key) => name in fieldsAt(fields, key) || types in fieldsAt(fields, key));
}
