// Where a name that a file uses was given its meaning.
import { groupBy } from '../../../common/group-by';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { changedLines } from '../differences';
import type { Line, Version } from '../version';

/** By the function, block or class that they hold in, or under undefined for the whole file. */
type ByScope = ReadonlyMap<SyntaxNode | undefined, readonly SyntaxNode[]>;

const NAMES = new Set([
  'identifier',
  'shorthand_property_identifier',
  'shorthand_property_identifier_pattern',
  'type_identifier',
]);
export const IMPORTS: ReadonlySet<string> = new Set([
  'import_statement',
  'import_from_statement',
  'future_import_statement',
]);

const SCRIPT_BINDING_ROLES = new Set(['name', 'alias', 'parameter', 'pattern']);
const SCRIPT_BINDING_PARENTS =
  /^(formal_parameters|import_\w+|namespace_\w+|(array|rest|pair)_pattern|nested_\w+|\w+_parameter|infer_type|type_predicate|asserts|index_signature)$/;
const SCRIPT_BLOCKS = new Set([...FUNCTIONS, 'statement_block']);
const PYTHON_BINDING_PARENTS =
  /^(parameters|lambda_parameters|typed_parameter|\w*_pattern|pattern_list|as_pattern_target|global_statement|nonlocal_statement|aliased_import)$/;
const PYTHON_BINDING_PLACES = new Set(['as_pattern_target', 'case_pattern']);
const PYTHON_SCOPES = new Set([...FUNCTIONS, 'class_definition']);

/** The names that may have no binding: those on new lines, and any that a removed line may have bound. */
export function namesInDoubt(version: Version): SyntaxNode[] {
  const wordsOn = (lines: readonly Line[]): Set<string> =>
    new Set(lines.flatMap(({ text }) => text.split(/[^\w$\u00AA-\uFFFF]+/)));
  const [added, removed] = [
    changedLines(version, 'text'),
    version.counterpart ? changedLines(version.counterpart, 'text') : [],
  ];
  const [lines, freed] = [new Set(added.map(({ line }) => line)), wordsOn(removed)];
  return [...wordsOn([...added, ...removed])].flatMap((word) => {
    const mentions = version.view(namesByText).get(word) ?? [];
    return freed.has(word) ? mentions : mentions.filter(({ line }) => lines.has(line));
  });
}

/** The nearest bindings that reach a use. Where scopes are hard to tell, a binding is taken to reach further than it does. */
export function bindingsOf(version: Version, use: SyntaxNode): readonly SyntaxNode[] {
  const byScope = bindingsNamed(version, use.text);
  let isInMethod = false;
  for (let inner = use; inner.parent; inner = inner.parent) {
    // What a Python class binds is not seen in the bodies of its methods.
    isInMethod ||= inner.role === 'body' && inner.parent.is('function_definition');
    const found = isInMethod && inner.parent.is('class_definition') ? undefined : byScope.get(inner.parent);
    if (found) return found;
  }
  return byScope.get(undefined) ?? [];
}

/** Those that other modules can see. */
export function topLevelBindings(version: Version, name: string): readonly SyntaxNode[] {
  return bindingsNamed(version, name).get(undefined) ?? [];
}

/** The one binding that gives a use its value, if there is only one. */
export function soleBindingOf(version: Version, use: SyntaxNode): SyntaxNode | undefined {
  const [only, ...others] = bindingsOf(version, use);
  // In a Python class, `actions = [actions.Add()]` still reads the outer name.
  const isNotYetBound = !!only?.closest(PYTHON_SCOPES)?.is('class_definition') && use.start < (only.parent?.end ?? 0);
  return others.length === 0 && !isNotYetBound && !topLevelBindings(version, use.text).some(isWrite) ? only : undefined;
}

function bindingsNamed(version: Version, name: string): ByScope {
  const known = version.view(bindingsByName);
  const isBinding = version.language === 'python' ? isPythonBinding : isScriptBinding;
  const byScope =
    known.get(name) ??
    groupBy(version.view(namesByText).get(name)?.filter(isBinding) ?? [], (binding) => scopeOf(version, binding));
  known.set(name, byScope);
  return byScope;
}

/** Filled as names are asked for. */
function bindingsByName(): Map<string, ByScope> {
  return new Map();
}

/** Gives a value to a name that some outer scope has, so it counts for the whole file. */
function isWrite({ parent }: SyntaxNode): boolean {
  return /^(assignment_expression|(global|nonlocal)_statement)$/.test(parent?.type ?? '');
}

function namesByText(version: Version): Map<string, SyntaxNode[]> {
  return groupBy(
    [...NAMES].flatMap((type) => version.nodes(type)),
    ({ text }) => text,
  );
}

function scopeOf({ language }: Version, binding: SyntaxNode): SyntaxNode | undefined {
  const { role, parent } = binding;
  if (isWrite(binding)) return undefined;
  const declared = role === 'name' && parent?.is(PYTHON_SCOPES) ? parent : binding;
  if (language === 'python')
    return (isTypeParameter(binding) ? (binding.closest(PYTHON_SCOPES) ?? declared) : declared).closest(PYTHON_SCOPES);
  const isLexical =
    role === 'name' && !!parent?.parent?.is('lexical_declaration') && !binding.closest('ambient_declaration');
  const scope = declared.closest(isLexical ? SCRIPT_BLOCKS : FUNCTIONS);
  // The parts of a namespace see one another's names.
  return scope?.parent?.type.endsWith('module') ? declared.closest(FUNCTIONS) : scope;
}

function isScriptBinding({ type, role = '', parent }: SyntaxNode): boolean {
  if (!parent || parent.type.startsWith('jsx_') || (role === 'value' && !parent.is('pair_pattern'))) return false;
  if (parent.is('export_specifier')) return role === 'alias' || !!parent.closest('export_statement')?.field('source');
  const isTarget = role === 'left' && /^(for_in_statement|assignment_pattern|assignment_expression)$/.test(parent.type);
  return (
    type.endsWith('_pattern') || isTarget || SCRIPT_BINDING_ROLES.has(role) || SCRIPT_BINDING_PARENTS.test(parent.type)
  );
}

function isPythonBinding(name: SyntaxNode): boolean {
  const { role, parent } = name;
  if (!parent || role === 'attribute') return false;
  if (parent.is('dotted_name') && name.closest(IMPORTS)) {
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
