import { posix } from 'node:path';
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, branchesAround, calleeOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import { dependencies, plainName } from '../config/dependencies';
import { changedNodes } from '../differences';
import { isSample } from '../stubs/excuses';
import { Version } from '../version';
import { use, type Imports, type Use } from './ghost';
import { libraryHas } from './libraries';
import { missingExport, missingModule, undeclaredPackage } from './messages';
import { pythonProvides } from './python-names';
import { BUILT_IN_NAMES, PACKAGES_OF, STANDARD_MODULES } from './python-words';

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|[^/]*requirements[^/]*\.(txt|in)|requirements\/[^/]+)$/;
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
  if (!name) return target ? undefined : absenceOf(change, from.path, module);
  const inner = `${module.replace(/\.$/, '')}.${name}`;
  if (!target || change.resolver.resolve(from.path, inner).length > 0 || (await pythonProvides(change, target, name)))
    return undefined;
  // A file of ours may have the name of a package that is installed.
  const isCertain = top === '' || !(await isDeclared(change, top));
  const mayBeModule = target.includes('__init__.') && (await mayAppear(change, from.path, inner));
  return isCertain && !mayBeModule ? missingExport(name, target) : undefined;
}

/** Of a module that is no file of the repository. */
async function absenceOf(change: InspectedChange, from: string, module: string): Promise<Phrase | undefined> {
  const [top = ''] = module.split('.');
  if ((top !== '' && (await isDeclared(change, top))) || (await mayAppear(change, from, module))) return undefined;
  if (
    top === '' ||
    change.resolver.resolve(from, top).length > 0 ||
    change.paths.some((path) => path.replace(/^src\//, '').startsWith(`${top}/`) && path.endsWith('.py'))
  )
    return missingModule(module);
  // An example or a page of the docs has readers who install what it needs.
  if (isSample(from)) return undefined;
  const [manifest] = (await manifests(change)).filter(
    (version) => dependencies(version).length > 0 || /^dependencies *=/m.test(version.text),
  );
  // A package that this change adds may provide it under any name.
  if (change.files.some(({ path, added }) => MANIFEST.test(path) && added.size > 0)) return undefined;
  // A project that already imports it gets it somehow.
  const isInUse = !manifest || (await change.searchBase(`^\\s*(from|import) ${top}\\b`, ['*.py'])).length > 0;
  return isInUse ? undefined : undeclaredPackage(top, manifest.path);
}

/** A folder with no `__init__.py`, or a module that a build or a person makes. */
async function mayAppear(change: InspectedChange, from: string, module: string): Promise<boolean> {
  const path = module.replace(/^\.+/, '').replaceAll('.', '/');
  const isBuilt =
    MADE_LATER.test(module) ||
    (await change.ignoresAny([`${path}.py`, posix.join(posix.dirname(from), `${posix.basename(path)}.py`)]));
  return path === '' || isBuilt || hasFolder(change, path);
}

function hasFolder(change: InspectedChange, folder: string): boolean {
  return change.paths.some((path) => `/${path}`.includes(`/${folder}/`));
}

async function isDeclared(change: InspectedChange, module: string): Promise<boolean> {
  const ending = plainName(module).split('-').at(-1)?.replace(/s$/, '') ?? '';
  const wanted = [
    plainName(module),
    ...(ending.length > 4 ? [ending] : []),
    ...(PACKAGES_OF[module]?.split(' ') ?? []),
  ];
  const declared = (await manifests(change)).flatMap(dependencies).map(({ name }) => plainName(name));
  // `yaml` comes from `PyYAML`, `dateutil` from `python-dateutil` and `corsheaders` from `django-cors-headers`.
  const fits = (name: string, part: string): boolean => name.replaceAll('-', '').includes(part.replaceAll('-', ''));
  return declared.some((name) => wanted.some((part) => fits(name, part)));
}

async function manifests(change: InspectedChange): Promise<Version[]> {
  const texts = await change.texts(change.paths.filter((path) => MANIFEST.test(path)));
  return [...texts].map(([path, text]) => new Version(path, text));
}

function usesIn(version: Version): Use[] {
  const statements = version.nodes(new Set(['import_statement', 'import_from_statement']));
  // An import in a `try`, or behind a condition, is allowed to fail.
  const required = statements.filter(
    (node) =>
      !node.closest('try_statement') &&
      branchesAround(node).every((branch) => isTypingOwnCode(branch, node)) &&
      !/ImportError/.test(node.closest('with_statement')?.text ?? ''),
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
  return [...imported, ...patchedNames(version)];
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
