// What the text of one file says of where a name's value comes from.
import { groupBy } from '../../../common/group-by';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import type { Version } from '../version';
import { IMPORTS } from './scopes';

export type Origin =
  | { readonly kind: 'import'; readonly module: string; readonly name?: string }
  | { readonly kind: 'value' | 'annotation' | 'declaration' | 'self'; readonly node: SyntaxNode };

export const CLASSES: ReadonlySet<string> = new Set([
  'class_declaration',
  'abstract_class_declaration',
  'class_definition',
]);
export const TYPES: ReadonlySet<string> = new Set([...CLASSES, 'interface_declaration']);
const DECLARATIONS = new Set([...TYPES, ...FUNCTIONS, 'enum_declaration']);
const HOLDER = /^(variable_declarator|assignment|(typed|typed_default|required)_parameter)$/;
const FIELD_SETTERS = new Set(['assignment', 'assignment_expression', 'required_parameter']);
const FIELDS = new Set(['public_field_definition', 'field_definition', 'property_signature']);
const OWN_THIS = new Set([
  ...CLASSES,
  'class',
  'function_expression',
  'function_declaration',
  'generator_function',
  'generator_function_declaration',
  'object',
]);

export function originOf({ language }: Version, binding: SyntaxNode): Origin | undefined {
  const { parent, role } = binding;
  if (!parent) return undefined;
  if (role === 'name' && parent.is(DECLARATIONS)) return { kind: 'declaration', node: parent };
  const statement = binding.closest(IMPORTS);
  if (statement) return language === 'python' ? pythonImport(binding, statement) : scriptImport(binding, statement);
  if (parent.is('object_pattern')) return required(parent.parent?.field('value'), binding.text);
  if (parent.is('parameters') && binding.text === 'self') return selfIn(parent.closest(CLASSES));
  const isWholeTarget = parent.children.find(({ type }) => !/modifier|decorator/.test(type)) === binding;
  return isWholeTarget && HOLDER.test(parent.type) ? givenTo(parent) : undefined;
}

/** Of `this`. */
export function originOfThis(node: SyntaxNode): Origin | undefined {
  const owner = node.closest(OWN_THIS);
  return owner?.is(CLASSES) && !/\(\s*this:/.test(node.closest('method_definition')?.text ?? '')
    ? selfIn(owner)
    : undefined;
}

/** Of a class's method, or of a field that is declared with a type or given a value just once. */
export function originOfMember(
  version: Version,
  type: SyntaxNode,
  name: string,
  isOnClass: boolean,
): Origin | undefined {
  const [first, ...others] = version.view(memberPlaces).get(type)?.get(name) ?? [];
  if (!first || (others.length > 0 && !first.field('type'))) return undefined;
  if (first.is(FUNCTIONS))
    return others.length > 0 || /^[gs]et /.test(first.text) ? undefined : { kind: 'declaration', node: first };
  // What a Python class itself holds may be a descriptor, or a default that its objects replace.
  const isClassValue =
    version.language === 'python' && first.parent?.parent === type.field('body') && (isOnClass || !first.field('type'));
  return isClassValue ? undefined : givenTo(first);
}

/** For each class and interface, where each of its members is declared or assigned. */
function memberPlaces(version: Version): Map<SyntaxNode, Map<string | undefined, SyntaxNode[]>> {
  const placesIn = (type: SyntaxNode): SyntaxNode[] => {
    const declared = (type.field('body')?.children ?? []).flatMap((member) =>
      member.is('expression_statement') ? member.children : member,
    );
    const set = type
      .findAll(FIELD_SETTERS)
      .filter(({ text }) => /^((self|this)\.|(@.*\) )?(private|public|protected|readonly) )/.test(text));
    return [...declared.filter((member) => !member.is(FIELDS) || member.children.length > 1), ...set];
  };
  const nameOf = (place: SyntaxNode): string | undefined =>
    ['name', 'property', 'left', 'pattern']
      .map((role) => place.field(role))
      .find(Boolean)
      ?.text.replace(/^(self|this)\./, '');
  return new Map(version.nodes(TYPES).map((type) => [type, groupBy(placesIn(type), nameOf)]));
}

/** Of what a script exports as a whole, or passes on from another module. */
export function originOfExport(version: Version, name: string | undefined): Origin | undefined {
  const statements = version.tree?.root.children ?? [];
  if (name === undefined || name === 'default') {
    const whole = statements.find(({ text }) => text.startsWith(name ? 'export default ' : 'module.exports = '));
    const node = whole?.field('value') ?? whole?.field('declaration') ?? whole?.children[0]?.field('right');
    return node && { kind: node.is(DECLARATIONS) ? 'declaration' : 'value', node };
  }
  const entry = version
    .nodes('export_specifier')
    .find((node) => (node.field('alias') ?? node.field('name'))?.text === name);
  const [source, inner] = [entry?.closest('export_statement')?.field('source'), entry?.field('name')];
  if (!inner) return undefined;
  return source
    ? { kind: 'import', module: source.text.slice(1, -1), name: inner.text }
    : { kind: 'value', node: inner };
}

function givenTo(holder: SyntaxNode): Origin | undefined {
  const [type, value] = [holder.field('type'), holder.field('value') ?? holder.field('right')];
  if (type) return { kind: 'annotation', node: type };
  if (holder.type.endsWith('parameter')) return undefined;
  return value && (required(value) ?? { kind: 'value', node: value });
}

function selfIn(node: SyntaxNode | undefined): Origin | undefined {
  return node && { kind: 'self', node };
}

function required(call: SyntaxNode | undefined, name?: string): Origin | undefined {
  const source = call?.is('call_expression') && calleeOf(call) === 'require' ? argumentsOf(call)[0] : undefined;
  return source?.is('string') ? { kind: 'import', module: source.text.slice(1, -1), name } : undefined;
}

function scriptImport({ parent }: SyntaxNode, statement: SyntaxNode): Origin | undefined {
  const module = statement.field('source')?.text.slice(1, -1);
  const name = parent?.is('import_clause') ? 'default' : parent?.field('name')?.text;
  return module ? { kind: 'import', module, name } : undefined;
}

function pythonImport({ parent, text }: SyntaxNode, statement: SyntaxNode): Origin {
  const imported = parent?.is('aliased_import') ? (parent.field('name')?.text ?? '') : text;
  const from = statement.field('module_name')?.text;
  return from ? { kind: 'import', module: from, name: imported } : { kind: 'import', module: imported };
}
