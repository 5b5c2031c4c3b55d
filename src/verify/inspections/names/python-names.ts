import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, conditionOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { undefinedNames } from './ghost';
import { BUILT_IN_NAMES } from './python-words';
import { bindingsOf, namesInDoubt, IMPORTS, topLevelBindings } from './scopes';

/** With any of these, a module may have names that its text does not show. */
const OPEN_NAMESPACE =
  /\b(globals|locals|vars)\(\)|\bexec\(|\bsys\.(modules\[|meta_path)|\b__path__ *=|\bbuiltins\.\w+ *=|\bglobal_enum\b/m;
const OF_VERSION = /\b(version_info|PY[23]\w*)\b/;

export async function undefinedPythonNames(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const unbound of introduced([file], unboundNames)) {
    if (!(await mayComeFromElsewhere(change, file.after, unbound.key, []))) sightings.push(unbound);
  }
  return sightings;
}

/** Whether a module offers a name. Where that cannot be told from the text, it is taken to. */
export async function pythonProvides(
  change: InspectedChange,
  path: string,
  name: string,
  seen: readonly string[] = [],
): Promise<boolean> {
  if (seen.includes(path)) return false;
  // Spares most files their parse.
  const plainly = new RegExp(`^((async )?def |class )?${name} *[(:=]`, 'm');
  if (plainly.test(await change.text(path))) return true;
  const version = await change.version(path);
  const isEmpty = version.text === '' && (await change.texts([path])).get(path) === '';
  const isUnread = !isEmpty && version.tree?.hasErrors !== false;
  if (isUnread || name.startsWith('__') || topLevelBindings(version, name).length > 0) return true;
  // Its types may be declared beside it.
  if (change.paths.includes(`${path}i`) && (await pythonProvides(change, `${path}i`, name, seen))) return true;
  return mayComeFromElsewhere(change, version, name, seen);
}

async function mayComeFromElsewhere(
  change: InspectedChange,
  version: Version,
  name: string,
  seen: readonly string[],
): Promise<boolean> {
  if (OPEN_NAMESPACE.test(version.bareCode) || topLevelBindings(version, '__getattr__').length > 0) return true;
  for (const { parent } of version.nodes('wildcard_import')) {
    const module = parent?.field('module_name')?.text ?? '';
    const [target] = change.resolver.resolve(version.path, module);
    const isSubmodule = change.resolver.resolve(version.path, `${module.replace(/\.$/, '')}.${name}`).length > 0;
    if (!target || isSubmodule || (await pythonProvides(change, target, name, [...seen, version.path]))) return true;
  }
  // Importing a package's module binds its name in the package.
  return version.path.endsWith('__init__.py') && change.resolver.resolve(version.path, `.${name}`).length > 0;
}

function unboundNames(version: Version): Complaint[] {
  const names = namesInDoubt(version).filter(({ text }) => !BUILT_IN_NAMES.has(text) && !/^(_|__\w+__)$/.test(text));
  const unbound = names.filter(
    (name) => name.role !== 'attribute' && bindingsOf(version, name).length === 0 && isUse(name),
  );
  return undefinedNames([
    ...unbound,
    ...listedExports(version).filter(({ text }) => topLevelBindings(version, text).length === 0),
  ]);
}

/** The names in `__all__`. */
function listedExports({ tree, text }: Version): SyntaxNode[] {
  const list = text.includes('__all__')
    ? tree?.root.children.find((statement) => /^__all__ = [[(][\s\w"',]*[\])]$/.test(statement.text))
    : undefined;
  return list?.findAll('string_content') ?? [];
}

function isUse(name: SyntaxNode): boolean {
  const mayBeMissing = /\bNameError\b/.test(
    (name.closest('try_statement') ?? name.closest('with_statement'))?.text ?? '',
  );
  const isForOtherVersion = branchesAround(name).some((branch) => OF_VERSION.test(conditionOf(branch)?.text ?? ''));
  return (
    !isForOtherVersion &&
    name.role !== 'name' &&
    !name.closest(IMPORTS) &&
    !name.parent?.is('member_type') &&
    !mayBeMissing
  );
}
