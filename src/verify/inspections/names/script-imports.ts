import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Phrase } from '../../../i18n/phrase';
import { isGeneratedFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import { changedNodes } from '../differences';
import type { Version } from '../version';
import { mayAppearAt } from './absences';
import { use, type Imports, type Use } from './ghost';
import { libraryHas } from './libraries';
import { missingExport, missingModule, undeclaredPackage } from './messages';
import { aliasedPaths, workspaceEntry } from './script-aliases';
import { scriptProvides } from './script-exports';
import { undeclared } from './script-packages';

const STATEMENTS = new Set(['import_statement', 'export_statement']);
const LOADING = /^(require|import|(jest|vi)\.(mock|doMock))\(/;
const MADE_BY_A_BUILD = /(^|\/)(build|out|lib|pkg|\.\w[\w-]*|[$+]types)(\/|$)|\.(node|wasm)$/;

export const scriptImports: Imports = { usesIn, problemOf };

async function problemOf(
  change: InspectedChange,
  from: Version,
  { module, name }: Pick<Use, 'module' | 'name'>,
): Promise<Phrase | undefined> {
  if (isBuiltin(module)) {
    const isMissing = name && (await libraryHas(from, module.replace(/^(node:)?/, 'node:'), name)) === false;
    return isMissing ? missingExport(name, module) : undefined;
  }
  const [guess] = change.resolver.resolve(from.path, module);
  if (guess && (!name || (await scriptProvides(change, guess, name)))) return undefined;
  const places = await placesOf(change, from.path, module);
  const target =
    places.map((path) => change.resolver.scriptAt(path)).find(Boolean) ??
    guess ??
    (await workspaceEntry(change, module));
  if (name) return target && !(await scriptProvides(change, target, name)) ? missingExport(name, target) : undefined;
  if (target) return undefined;
  if (places.length > 0) {
    const absences = await Promise.all(places.map((path) => isAbsent(change, path)));
    return absences.every(Boolean) ? missingModule(module) : undefined;
  }
  const missing = await undeclared(change, from.path, module);
  return missing && undeclaredPackage(missing.name, missing.manifest);
}

/** Where in the repository an import points, if it is no package's. */
async function placesOf(change: InspectedChange, from: string, module: string): Promise<string[]> {
  if (module.startsWith('.')) return [posix.join(posix.dirname(from), module)];
  const aliased = await aliasedPaths(change, from, module);
  if (aliased.length > 0 || !/^[@~]\//.test(module)) return aliased;
  const sourceFolder = /^(.*\/)?src\//.exec(from)?.[0] ?? '';
  return [posix.join(sourceFolder, module.slice(2)), module.slice(2)];
}

async function isAbsent(change: InspectedChange, path: string): Promise<boolean> {
  const { paths } = change;
  if (path.startsWith('..') || isGeneratedFile(`${path}.js`) || isGeneratedFile(`${path}/`)) return false;
  const builtFolder = MADE_BY_A_BUILD.exec(path);
  const isBuilt =
    builtFolder && !paths.some((other) => other.includes(path.slice(0, builtFolder.index + builtFolder[0].length)));
  // A folder may name its entry in a package.json.
  if (isBuilt || paths.includes(posix.join(path, 'package.json'))) return false;
  return !(await mayAppearAt(change, [path, `${path}.js`, `${path}.ts`, posix.join(path, 'index.js')]));
}

function usesIn(version: Version): Use[] {
  if (!version.tree) return componentUses(version);
  const calls = /\b(require|import|[mM]ock)\(/.test(version.text) ? changedNodes(version, 'call_expression') : [];
  // An import in a `try` is allowed to fail.
  const loads = calls.filter(
    (call) =>
      LOADING.test(call.text) &&
      /^[\w.]+$/.test(calleeOf(call)) &&
      !call.closest('try_statement') &&
      call.parent?.field('property')?.text !== 'catch' &&
      !/virtual|^(jest|vi)\.\w+\(\s*["'][^.]/.test(call.text),
  );
  return [...version.nodes(STATEMENTS), ...loads].flatMap((node) => {
    const source = node.is(STATEMENTS) ? node.field('source') : argumentsOf(node)[0];
    if (!source?.is('string')) return [];
    const module = source.text.slice(1, -1).replace(/(?<=.)[?#].*/, '');
    const names = source.text.includes('?') ? [] : takenNames(node);
    return [use(source, module), ...names.map((name) => use(name, module, name.text))];
  });
}

/** A Vue, Svelte or Astro file is not parsed, so only the files that it imports are looked for. */
function componentUses(version: Version): Use[] {
  const relative = importsOf(version.path, version.code).filter((module) => /^(\.\.?|@)\/[^?]+$/.test(module));
  return relative.map((module) => use({ line: version.lineAt(version.code.indexOf(module)) }, module));
}

function takenNames(node: SyntaxNode): Pick<SyntaxNode, 'text' | 'line'>[] {
  if (!node.is(STATEMENTS)) {
    const bound = node.role === 'value' && calleeOf(node) === 'require' ? node.parent?.field('name') : undefined;
    const entries = bound?.is('object_pattern') ? bound.children : [];
    return entries.flatMap((entry) =>
      entry.is('shorthand_property_identifier_pattern') ? entry : (entry.field('key') ?? []),
    );
  }
  const specifiers = node
    .findAll(new Set(['import_specifier', 'export_specifier']))
    .flatMap((entry) => entry.field('name') ?? []);
  const hasDefault = node.children[0]?.is('import_clause') && node.children[0].children[0]?.is('identifier');
  return hasDefault ? [{ text: 'default', line: node.line }, ...specifiers] : specifiers;
}
