import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Phrase } from '../../../i18n/phrase';
import { isGeneratedFile } from '../../../syntax/file-kinds';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Mark, type Sighting } from '../rule';
import type { Version } from '../version';
import { missingExport, missingModule, undeclaredPackage } from './messages';
import { lacksMethod, membersCalled, methodsCalled } from './methods';
import { provides } from './script-exports';
import { undeclared } from './script-packages';
import { lacksFunction } from './script-runtime';

/** A use of a module or, with `name`, of one thing in it. */
interface Use extends Mark {
  readonly specifier: string;
  readonly name?: string;
  /** Where that thing is a class: a method of it. */
  readonly method?: string;
}

const IMPORTS = new Set(['import_statement', 'export_statement', 'call_expression']);
const MADE_BY_A_BUILD = /(^|\/)(build|out|lib|pkg|\.\w[\w-]*|[$+]types)(\/|$)|\.(node|wasm)$/;

export async function missingScriptImports(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  // The imports of a moved file start from a new place, so all of them count.
  const isMoved = file.before.path !== file.path;
  for (const use of isMoved ? uses(file.after) : introduced([file], uses)) {
    const message = await problemOf(change, file.path, use);
    if (message) sightings.push({ file: file.path, line: use.line, message });
  }
  return sightings;
}

async function problemOf(
  change: InspectedChange,
  from: string,
  { specifier, name, method }: Use,
): Promise<Phrase | undefined> {
  const [target] = change.resolver.resolve(from, specifier);
  if (name && method)
    return target && lacksMethod(await change.version(target), name, method)
      ? missingExport(`${name}.${method}`, target)
      : undefined;
  if (target) return name && !(await provides(change, target, name)) ? missingExport(name, target) : undefined;
  if (name) return (await lacksFunction(specifier, name)) ? missingExport(name, specifier) : undefined;
  if (specifier.startsWith('.') || /^[@~]\//.test(specifier)) {
    return (await isAbsent(change, from, specifier)) ? missingModule(specifier) : undefined;
  }
  const missing = await undeclared(change, from, specifier);
  return missing && undeclaredPackage(missing.name, missing.manifest);
}

async function isAbsent(change: InspectedChange, from: string, specifier: string): Promise<boolean> {
  const path = specifier.startsWith('.') ? posix.join(posix.dirname(from), specifier) : specifier.slice(2);
  const { paths } = change;
  if (path.startsWith('..') || isGeneratedFile(`${path}.js`) || isGeneratedFile(`${path}/`)) return false;
  const builtFolder = MADE_BY_A_BUILD.exec(path);
  const isBuilt =
    builtFolder && !paths.some((other) => other.includes(path.slice(0, builtFolder.index + builtFolder[0].length)));
  // A folder may name its entry in a package.json, and a bundler may know more endings: `Button.ios.js`.
  const hasVariant = paths.some(
    (other) => other === posix.join(path, 'package.json') || other.startsWith(`${path.replace(/\.js$/, '.d')}.`),
  );
  return !isBuilt && !hasVariant && !(await change.ignoresAny([path, `${path}.js`, `${path}.ts`]));
}

function uses(version: Version): Use[] {
  return version.nodes(IMPORTS).flatMap((node) => {
    const isCall = node.is('call_expression');
    const source = isCall
      ? /^(require|import)$/.test(calleeOf(node))
        ? argumentsOf(node)[0]
        : undefined
      : node.field('source');
    // An import in a `try` is allowed to fail.
    if (!source?.is('string') || (isCall && node.closest('try_statement'))) return [];
    const specifier = source.text.slice(1, -1).replace(/\?.*/, '');
    const names = source.text.includes('?') ? [] : takenNames(version, node);
    return [
      { key: specifier, line: source.line, specifier },
      ...names.map(({ text, line }) => ({ key: `${specifier} ${text}`, line, specifier, name: text })),
      ...node
        .findAll('import_specifier')
        .filter(({ text }) => /^\w+$/.test(text))
        .flatMap((type) =>
          methodsCalled(version, type).map(({ text, line }) => ({
            key: `${type.text}.${text}`,
            line,
            specifier,
            name: type.text,
            method: text,
          })),
        ),
    ];
  });
}

function takenNames(version: Version, node: SyntaxNode): Pick<SyntaxNode, 'text' | 'line'>[] {
  const bound = node.is('call_expression')
    ? node.role === 'value' && calleeOf(node) === 'require'
      ? node.parent?.field('name')
      : undefined
    : node.findAll('namespace_import')[0]?.children[0];
  if (bound?.is('object_pattern')) {
    return bound.children.flatMap((entry) =>
      entry.is('shorthand_property_identifier_pattern') ? entry : (entry.field('key') ?? []),
    );
  }
  if (bound) return membersCalled(version, bound);
  const specifiers = node
    .findAll(new Set(['import_specifier', 'export_specifier']))
    .flatMap((entry) => entry.field('name') ?? []);
  const hasDefault = node.children[0]?.is('import_clause') && node.children[0].children[0]?.is('identifier');
  if (hasDefault && isBuiltin(node.field('source')?.text.slice(1, -1) ?? '')) {
    return [...specifiers, ...membersCalled(version, node.findAll('identifier')[0] ?? node)];
  }
  return hasDefault ? [{ text: 'default', line: node.line }, ...specifiers] : specifiers;
}
