import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { BUILT_IN_NAMES } from './python-words';
import { scopeOf, unboundUses } from './scopes';

/** With any of these, a module may have names that its text does not show. */
export const OPEN_NAMESPACE =
  /\bimport \*|\b(globals|locals|vars)\(\)|\bexec\(|\bsys\.modules\[|^def __getattr__|\bbuiltins\.\w+ *=/m;

const BINDING_PARENTS =
  /^(parameters|lambda_parameters|typed_parameter|\w*_pattern|pattern_list|as_pattern_target|global_statement|nonlocal_statement|aliased_import)$/;
const BINDING_PLACES = new Set(['as_pattern_target', 'case_pattern']);
const IMPORTS = new Set(['import_statement', 'import_from_statement', 'future_import_statement']);

export function undefinedPythonNames(_change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  return Promise.resolve(introduced([file], unboundNames));
}

/** The names that other modules can import. */
export function topLevelNames(version: Version): Set<string> {
  const isInClass = (name: SyntaxNode): boolean =>
    !!(name.role === 'name' ? name.parent : name)?.closest('class_definition');
  const bindings = version.nodes('identifier').filter(isBinding);
  return new Set(
    bindings
      .filter((name) => !scopeOf(name) && (!isInClass(name) || name.parent?.is('global_statement')))
      .map(({ text }) => text),
  );
}

function unboundNames(version: Version): Complaint[] {
  if (OPEN_NAMESPACE.test(version.bareCode)) return [];
  const names = version.nodes('identifier');
  const uses = names.filter(
    (name) => !BUILT_IN_NAMES.has(name.text) && !/^(_|__\w+__)$/.test(name.text) && isUse(name),
  );
  return unboundUses(uses, names.filter(isBinding));
}

function isBinding(name: SyntaxNode): boolean {
  const { role, parent } = name;
  if (!parent || role === 'attribute') return false;
  if (parent.is('dotted_name') && name.closest(IMPORTS)) {
    return parent.role === 'name' && !parent.parent?.is('aliased_import') && parent.children[0] === name;
  }
  if (role === 'name') return !parent.is('keyword_argument');
  if (role === 'left') return /assignment|^for_/.test(parent.type);
  if (parent.is('as_pattern') && parent.children[0] === name) return false;
  const isTypeParameter = name
    .ancestors()
    .some(
      (outer) =>
        outer.role === 'type_parameters' || (outer.role === 'left' && outer.parent?.is('type_alias_statement')),
    );
  return BINDING_PARENTS.test(parent.type) || !!name.closest(BINDING_PLACES) || isTypeParameter;
}

function isUse(name: SyntaxNode): boolean {
  const mayBeMissing = /\bNameError\b/.test(name.closest('try_statement')?.text ?? '');
  return (
    name.role !== 'attribute' &&
    name.role !== 'name' &&
    !name.closest(IMPORTS) &&
    !name.parent?.is('member_type') &&
    !mayBeMissing
  );
}
