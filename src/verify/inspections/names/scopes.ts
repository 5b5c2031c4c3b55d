// Where a name that a file uses was given its meaning.
import { groupBy } from '../../../common/group-by';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { changedLines } from '../differences';
import type { Version } from '../version';

const NAMES = new Set([
  'identifier',
  'shorthand_property_identifier',
  'shorthand_property_identifier_pattern',
  'type_identifier',
]);
export const PYTHON_IMPORTS: ReadonlySet<string> = new Set([
  'import_statement',
  'import_from_statement',
  'future_import_statement',
]);

const SCRIPT_BINDING_ROLES = new Set(['name', 'alias', 'parameter', 'pattern']);
const SCRIPT_BINDING_PARENTS =
  /^(formal_parameters|import_\w+|namespace_\w+|(array|rest|pair)_pattern|export_specifier|nested_\w+|\w+_parameter|infer_type|type_predicate|asserts|index_signature)$/;
const SCRIPT_BLOCKS = new Set([...FUNCTIONS, 'statement_block']);
const PYTHON_BINDING_PARENTS =
  /^(parameters|lambda_parameters|typed_parameter|\w*_pattern|pattern_list|as_pattern_target|global_statement|nonlocal_statement|aliased_import)$/;
const PYTHON_BINDING_PLACES = new Set(['as_pattern_target', 'case_pattern']);
const PYTHON_SCOPES = new Set([...FUNCTIONS, 'class_definition']);

/** All mentions of the names on the lines that the change adds or removes. No other name can have lost its binding. */
export function namesInDoubt(version: Version): SyntaxNode[] {
  const lines = [version, version.counterpart].flatMap((side) => (side ? changedLines(side, 'text') : []));
  const words = new Set(lines.flatMap(({ text }) => text.split(/[^\w$\u00AA-\uFFFF]+/)));
  return [...words].flatMap((word) => version.view(namesByText).get(word) ?? []);
}

/** The bindings that may reach a use. Where scopes are hard to tell, a binding is taken to reach further than it does. */
export function bindingsOf(version: Version, use: SyntaxNode): SyntaxNode[] {
  return bindingsNamed(version, use.text).filter((binding) => reaches(scopeOf(version, binding), use));
}

/** Those that other modules can see. */
export function topLevelBindings(version: Version, name: string): SyntaxNode[] {
  return bindingsNamed(version, name).filter((binding) => !scopeOf(version, binding));
}

/** The one binding that gives a use its value, if there is only one. */
export function soleBindingOf(version: Version, use: SyntaxNode): SyntaxNode | undefined {
  const bindings = bindingsOf(version, use);
  const startOf = (binding: SyntaxNode): number => scopeOf(version, binding)?.start ?? -1;
  const innermost = Math.max(...bindings.map(startOf));
  const isWrite = ({ parent }: SyntaxNode): boolean =>
    /^(assignment_expression|(global|nonlocal)_statement)$/.test(parent?.type ?? '');
  const [only, ...others] = bindings.filter((binding) => startOf(binding) === innermost);
  return others.length === 0 && !bindingsNamed(version, use.text).some(isWrite) ? only : undefined;
}

function bindingsNamed(version: Version, name: string): SyntaxNode[] {
  const known = version.view(bindingsByName);
  const isBinding = version.language === 'python' ? isPythonBinding : isScriptBinding;
  if (!known.has(name)) known.set(name, version.view(namesByText).get(name)?.filter(isBinding) ?? []);
  return known.get(name) ?? [];
}

/** Filled as names are asked for. */
function bindingsByName(): Map<string, SyntaxNode[]> {
  return new Map();
}

function namesByText(version: Version): Map<string, SyntaxNode[]> {
  return groupBy(
    [...NAMES].flatMap((type) => version.nodes(type)),
    ({ text }) => text,
  );
}

/** Undefined for the whole file. */
function scopeOf({ language }: Version, binding: SyntaxNode): SyntaxNode | undefined {
  const { role, parent } = binding;
  if (parent?.is('global_statement') || parent?.is('assignment_expression')) return undefined;
  const declared = role === 'name' && parent?.is(PYTHON_SCOPES) ? parent : binding;
  if (language === 'python')
    return (isTypeParameter(binding) ? (binding.closest(PYTHON_SCOPES) ?? declared) : declared).closest(PYTHON_SCOPES);
  const isLexical =
    role === 'name' && !!parent?.parent?.is('lexical_declaration') && !binding.closest('ambient_declaration');
  const scope = declared.closest(isLexical ? SCRIPT_BLOCKS : FUNCTIONS);
  // The parts of a namespace see one another's names.
  return scope?.parent?.type.endsWith('module') ? declared.closest(FUNCTIONS) : scope;
}

/** What a Python class binds is not seen in the bodies of its methods. */
function reaches(scope: SyntaxNode | undefined, use: SyntaxNode): boolean {
  if (!scope?.is('class_definition')) return scope?.contains(use) ?? true;
  const isMethodBody = (outer: SyntaxNode): boolean =>
    outer.role === 'body' && !!outer.parent?.is('function_definition') && scope.contains(outer);
  return scope.contains(use) && !use.ancestors().some(isMethodBody);
}

function isScriptBinding({ type, role = '', parent }: SyntaxNode): boolean {
  if (!parent || parent.type.startsWith('jsx_') || (role === 'value' && !parent.is('pair_pattern'))) return false;
  const isTarget = role === 'left' && /^(for_in_statement|assignment_pattern|assignment_expression)$/.test(parent.type);
  return (
    type.endsWith('_pattern') || isTarget || SCRIPT_BINDING_ROLES.has(role) || SCRIPT_BINDING_PARENTS.test(parent.type)
  );
}

function isPythonBinding(name: SyntaxNode): boolean {
  const { role, parent } = name;
  if (!parent || role === 'attribute') return false;
  if (parent.is('dotted_name') && name.closest(PYTHON_IMPORTS)) {
    return parent.role === 'name' && !parent.parent?.is('aliased_import') && parent.children[0] === name;
  }
  if (role === 'name') return !parent.is('keyword_argument');
  if (role === 'left') return /assignment|^for_/.test(parent.type);
  if (parent.is('as_pattern') && parent.children[0] === name) return false;
  return PYTHON_BINDING_PARENTS.test(parent.type) || !!name.closest(PYTHON_BINDING_PLACES) || isTypeParameter(name);
}

function isTypeParameter(name: SyntaxNode): boolean {
  return name
    .ancestors()
    .some(
      (outer) =>
        outer.role === 'type_parameters' || (outer.role === 'left' && !!outer.parent?.is('type_alias_statement')),
    );
}
