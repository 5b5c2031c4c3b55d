import { posix } from 'node:path';
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { dependencies, plainName } from '../config/dependencies';
import { introduced, type Mark, type Sighting } from '../rule';
import { Version } from '../version';
import { missingExport, missingModule, undeclaredPackage } from './messages';
import { lacksMethod, membersCalled, methodsCalled } from './methods';
import { OPEN_NAMESPACE, topLevelNames } from './python-names';
import { PACKAGES_OF, STANDARD_MODULES } from './python-words';

/** A use of a module or, with `name`, of one thing in it. */
interface Use extends Mark {
  readonly module: string;
  readonly name?: string;
  /** Where that thing is a class: a method of it. */
  readonly method?: string;
}

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|[^/]*requirements[^/]*\.(txt|in)|requirements\/[^/]+)$/;
const MADE_BY_A_BUILD = /(^|\.)(_?version|\w+_pb2(_grpc)?|_[a-z]\w*)$/;
const TEST_TOOLS = new Set(['pytest']);

export async function missingPythonImports(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const use of introduced([file], uses)) {
    const message = await problemOf(change, file.path, use);
    if (message) sightings.push({ file: file.path, line: use.line, message });
  }
  return sightings;
}

async function problemOf(
  change: InspectedChange,
  from: string,
  { module, name, method }: Use,
): Promise<Phrase | undefined> {
  const [top = ''] = module.split('.');
  if (STANDARD_MODULES.has(top) || top.startsWith('_') || TEST_TOOLS.has(top)) return undefined;
  const { resolver } = change;
  const [target] = resolver.resolve(from, module);
  if (name && method)
    return target && lacksMethod(await change.version(target), name, method)
      ? missingExport(`${name}.${method}`, target)
      : undefined;
  if (target) {
    const inner = module.endsWith('.') ? module + name : `${module}.${name}`;
    if (!name || resolver.resolve(from, inner).length > 0 || (await provides(change, target, name))) return undefined;
    // A file of ours may have the name of a package that is installed.
    const isCertain = top === '' || !(await isDeclared(change, top));
    const mayBeModule = target.includes('__init__.') && (await mayAppear(change, from, inner));
    return isCertain && !mayBeModule ? missingExport(name, target) : undefined;
  }
  if (name || (await mayAppear(change, from, module))) return undefined;
  if (top !== '' && (await isDeclared(change, top))) return undefined;
  if (top === '' || resolver.resolve(from, top).length > 0 || hasFolder(change, top)) return missingModule(module);
  const [manifest] = (await manifests(change)).filter(
    (version) => dependencies(version).length > 0 || /^dependencies *=/m.test(version.text),
  );
  // A package that this change adds may provide it under any name.
  if (change.files.some(({ path, added }) => MANIFEST.test(path) && added.size > 0)) return undefined;
  // A project that already imports it gets it somehow.
  const isInUse = !manifest || (await change.searchBase(`^\\s*(from|import) ${top}\\b`, ['*.py'])).length > 0;
  return isInUse ? undefined : undeclaredPackage(top, manifest.path);
}

async function provides(change: InspectedChange, path: string, name: string): Promise<boolean> {
  const version = await change.version(path);
  if (version.tree?.hasErrors !== false || OPEN_NAMESPACE.test(version.bareCode) || name.startsWith('__')) return true;
  return version.view(topLevelNames).has(name);
}

/** A folder with no `__init__.py`, or a module that a build or a person makes. */
async function mayAppear(change: InspectedChange, from: string, module: string): Promise<boolean> {
  const path = module.replace(/^\.+/, '').replaceAll('.', '/');
  const isBuilt =
    MADE_BY_A_BUILD.test(module) ||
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

function uses(version: Version): Use[] {
  const statements = version.nodes(new Set(['import_statement', 'import_from_statement']));
  // An import in a `try`, or behind a condition, is allowed to fail.
  const required = statements.filter((node) => !node.closest('try_statement') && branchesAround(node).length === 0);
  return required.flatMap((statement) => {
    const use = ({ line }: SyntaxNode, module: string, name?: string): Use => ({
      key: `${module} ${name}`,
      line,
      module,
      name,
    });
    const from = statement.field('module_name')?.text;
    const entries = statement.children
      .filter(({ role }) => role === 'name')
      .flatMap((entry) => {
        const name = (entry.field('name') ?? entry).text;
        const module = from ? `${from.replace(/\.$/, '')}.${name}` : name;
        const members = membersCalled(version, entry.field('alias') ?? entry).map((member) =>
          use(member, module, member.text),
        );
        if (!from) return [use(entry, name), ...members];
        const methods = /^[A-Z]\w*$/.test(entry.text) ? methodsCalled(version, entry) : [];
        const ofClass = methods.map(({ text, line }) => ({
          key: `${name}.${text}`,
          line,
          module: from,
          name,
          method: text,
        }));
        return [use(entry, from, name), ...(methods.length > 0 ? ofClass : members)];
      });
    return from ? [use(statement, from), ...entries] : entries;
  });
}
