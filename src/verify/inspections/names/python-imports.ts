import { posix } from 'node:path';
import { captures } from '../../../common/patterns';
import type { Phrase } from '../../../i18n/phrase';
import { isTestData, isTestFile } from '../../../syntax/file-kinds';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, branchesAround, calleeOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import { changedNodes } from '../differences';
import { isSample } from '../stubs/excuses';
import type { Version } from '../version';
import { isAbove, mayAppearAt } from './absences';
import { use, type Imports, type Use } from './ghost';
import { libraryHas } from './libraries';
import { missingExport, missingModule, undeclaredPackage } from './messages';
import { pythonProvides } from './python-names';
import { isBuiltByManifest, isDeclared, manifestLacking } from './python-packages';
import { BUILT_IN_NAMES, STANDARD_MODULES } from './python-words';

/** Made by a build, or put in place when its parent is imported. */
const MADE_LATER = /(^|\.)((_?version|\w+_pb2(_grpc)?|_[a-z]\w*)$|(packages|moves|extern)\.)/;
const TEST_TOOLS = new Set(['pytest']);

export const pythonImports: Imports = { usesIn, problemOf };

async function problemOf(
  change: InspectedChange,
  from: Version,
  { module, name }: Pick<Use, 'module' | 'name'>,
): Promise<Phrase | undefined> {
  const [top = ''] = module.split('.');
  const [target] = change.resolver.resolve(from.path, module);
  // A stub file imports from other stub files, which may have names of their own.
  if (top.startsWith('_') || TEST_TOOLS.has(top) || from.path.endsWith('.pyi')) return undefined;
  if (STANDARD_MODULES.has(top)) {
    const [owner, member] = name ? [module, name] : [top, module.split('.')[1]];
    const isMissing = member && !target && (await libraryHas(from, owner, member)) === false;
    return isMissing ? missingExport(member, owner) : undefined;
  }
  if (!name) return target ? undefined : absenceOf(change, from, module);
  const inner = `${module.replace(/\.$/, '')}.${name}`;
  if (!target || change.resolver.resolve(from.path, inner).length > 0 || (await pythonProvides(change, target, name)))
    return undefined;
  // A file of ours may have the name of a package that is installed.
  const isStray = (isSample(target) || isTestData(target)) && !isAbove(target, from.path);
  const isCertain = top === '' || !(isStray || (await isDeclared(change, top)));
  const mayBeModule = target.includes('__init__.') && (await mayAppear(change, from.path, inner));
  return isCertain && !mayBeModule ? missingExport(name, target) : undefined;
}

/** Of a module that is no file of the repository. */
async function absenceOf(change: InspectedChange, from: Version, module: string): Promise<Phrase | undefined> {
  const [top = ''] = module.split('.');
  if (top !== '' && (isOnOwnPath(change, from, module) || (await isDeclared(change, top)))) return undefined;
  if (await mayAppear(change, from.path, module)) return undefined;
  if (top === '' || isOwnPackage(change, from.path, top)) return missingModule(module);
  // An example or a page of the docs has readers who install what it needs.
  const manifest = isSample(from.path) ? undefined : await manifestLacking(change, from, top);
  return manifest === undefined ? undefined : undeclaredPackage(top, manifest);
}

/** Or was one, before the change. */
function isOwnPackage({ paths, resolverWithOldPaths }: InspectedChange, from: string, top: string): boolean {
  return (
    resolverWithOldPaths.resolve(from, top).some((path) => !isTestData(path)) ||
    paths.some((path) => path.replace(/^src\//, '').startsWith(`${top}/`) && path.endsWith('.py'))
  );
}

/** A script or a test that is run by its path imports from its own folder, and any code may add to the search path. */
function isOnOwnPath({ paths }: InspectedChange, { path, code }: Version, module: string): boolean {
  const file = `${module.replaceAll('.', '/')}.py`;
  if (code.includes('sys.path')) return paths.some((other) => other.endsWith(`/${file}`));
  return (isTestFile(path) || code.includes('__main__')) && paths.includes(posix.join(path, '..', file));
}

/** A folder with no `__init__.py`, or a module that a build or a person makes. */
async function mayAppear(change: InspectedChange, from: string, module: string): Promise<boolean> {
  const path = module.replace(/^\.+/, '').replaceAll('.', '/');
  if (path === '' || change.paths.some((other) => `/${other}`.includes(`/${path}/`))) return true;
  const isRemoved = change.files.some(({ before }) => before.path.endsWith(`/${path}.py`));
  if (!isRemoved && MADE_LATER.test(module)) return true;
  const places = rootsOf(from, module).flatMap((root) => [
    posix.join(root, `${path}.py`),
    posix.join(root, path, '__init__.py'),
  ]);
  return (await mayAppearAt(change, places)) || (module.includes('.') && (await isBuiltByManifest(change, module)));
}

/** The folders from which an import may start. */
function rootsOf(from: string, module: string): string[] {
  const dots = module.search(/[^.]/);
  if (dots > 0) return [posix.join(from, '../'.repeat(dots))];
  const above = from.split('/').map((_, depth) => posix.join(from, '../'.repeat(depth + 1)));
  return above.flatMap((folder) => [folder, posix.join(folder, 'src')]);
}

function usesIn(version: Version): Use[] {
  const statements = version.nodes(new Set(['import_statement', 'import_from_statement']));
  // An import in a `try`, or behind a condition, is allowed to fail. A function may first put its module in place.
  const required = statements.filter(
    (node) =>
      !node.closest('try_statement') &&
      branchesAround(node).every((branch) => isTypingOwnCode(branch, node)) &&
      !/ImportError/.test(node.closest('with_statement')?.text ?? '') &&
      !/\bsys\.?(path|modules)/.test(node.closest('function_definition')?.text ?? ''),
  );
  const imported = required.flatMap((statement) => {
    const from = statement.field('module_name')?.text;
    const names = statement.children.filter(({ role }) => role === 'name').map((entry) => entry.field('name') ?? entry);
    const whole =
      from && (from.startsWith('.') || branchesAround(statement).length === 0) ? [use(statement, from)] : [];
    return from
      ? [...whole, ...names.map((name) => use(name, from, name.text))]
      : names.map((name) => use(name, name.text));
  });
  const optional = captures(version.code, /\b(?:importorskip|find_spec)\(\s*["'](\w+)/g);
  const isOptional = ({ module }: Use): boolean => optional.some((top) => `${module}.`.startsWith(`${top}.`));
  return [...imported.filter((each) => !isOptional(each)), ...patchedNames(version)];
}

/** What is imported for the type checker alone must exist too, though a package of types need not be declared. */
function isTypingOwnCode(branch: SyntaxNode, statement: SyntaxNode): boolean {
  return (
    /^if (\w+\.)?TYPE_CHECKING:/.test(branch.text) &&
    !branch.field('alternative') &&
    statement.is('import_from_statement')
  );
}

/** `patch("shop.mail.send")` fails unless the module has that name. */
function patchedNames(version: Version): Use[] {
  const calls = /patch\(|setattr\(/.test(version.text) ? changedNodes(version, 'call') : [];
  return calls.flatMap((call) => {
    const isStrict =
      /^((\w+\.)*mock(er)?\.)?patch$|^monkeypatch\.setattr$/.test(calleeOf(call)) &&
      !/\b(create=True|raising=False)/.test(call.text);
    const [, module, name] = (isStrict && /^["']([\w.]+)\.(\w+)["']$/.exec(argumentsOf(call)[0]?.text ?? '')) || [];
    return module && name && !BUILT_IN_NAMES.has(name) ? use(call, module, name) : [];
  });
}
