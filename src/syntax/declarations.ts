import { FUNCTIONS, type CodeLanguage } from './languages';
import type { SyntaxNode } from './node';

export type DeclarationKind = 'function' | 'type' | 'module' | 'value';

/** Something named at the top of a file, or a member of such a thing. What lies inside functions is left out. */
export interface Declaration {
  readonly name: string;
  /** With its owner's: `Queue.push`. */
  readonly fullName: string;
  readonly kind: DeclarationKind;
  readonly node: SyntaxNode;
  /** The node that has the parameters and the body: `node` itself, or the function that it is assigned. */
  readonly definition: SyntaxNode;
  readonly owner?: Declaration;
  /** Whether code in other modules may use it. */
  readonly exported: boolean;
}

const NODE_TYPES: Record<DeclarationKind, string> = {
  function: `function_declaration generator_function_declaration function_signature method_definition method_signature
    abstract_method_signature function_definition method_declaration method_elem function_item function_signature_item
    macro_definition constructor_declaration`,
  type: `class_declaration abstract_class_declaration interface_declaration type_alias_declaration enum_declaration
    class_definition type_spec type_alias struct_item enum_item union_item trait_item type_item record_declaration
    annotation_type_declaration`,
  module: 'internal_module mod_item impl_item',
  value: `variable_declarator assignment_expression public_field_definition field_definition property_signature
    assignment const_spec var_spec field_declaration const_item static_item enum_variant enum_constant`,
};

const KINDS = new Map(
  Object.entries(NODE_TYPES).flatMap(([kind, types]) =>
    types.split(/\s+/).map((type) => [type, kind as DeclarationKind] as const),
  ),
);

/** Types written inside these belong to the declaration around them. */
const OPAQUE = new Set([
  'function_type',
  'formal_parameters',
  'type_annotation',
  'parameter_list',
  'arguments',
  'argument_list',
]);
const COMMONJS_EXPORT = /^(module\.)?exports\b/;

interface Candidate extends Omit<Declaration, 'exported'> {
  /** The names in the file's `export { … }` and `module.exports = …`. */
  readonly listed: ReadonlySet<string>;
}

const IS_EXPORTED: Record<CodeLanguage, (candidate: Candidate) => boolean> = {
  javascript: ({ node, name, owner, listed }) =>
    owner
      ? owner.exported && !/^[#_]/.test(name) && !/\bprivate\b/.test(modifiersOf(node))
      : !!node.closest('export_statement') || COMMONJS_EXPORT.test(node.text) || listed.has(name),
  python: ({ name, owner }) => (owner?.exported ?? true) && !/^_(?!_\w+__$)/.test(name),
  go: ({ fullName }) => fullName.split('.').every((part) => /^\p{Lu}/u.test(part)),
  rust: ({ node, owner }) =>
    node.is('impl_item') ||
    /^pub\s/.test(node.text) ||
    (!!owner?.exported && ['trait_item', 'enum_item'].includes(owner.node.type)),
  java: ({ node, owner }) =>
    (owner?.exported ?? true) &&
    (/\b(public|protected)\b/.test(modifiersOf(node)) ||
      node.is('enum_constant') ||
      (!!owner?.node.is('interface_declaration') && !/\bprivate\b/.test(modifiersOf(node)))),
};

/** In document order, each owner before its members. */
export function declarationsOf(root: SyntaxNode, language: CodeLanguage): Declaration[] {
  const listed = language === 'javascript' ? listedExports(root) : new Set<string>();
  const found: Declaration[] = [];
  const pending = root.children.map((node): [SyntaxNode, Declaration?] => [node]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, owner] = next;
    const read = readDeclaration(node, owner);
    const declaration = read && { ...read, exported: IS_EXPORTED[language]({ ...read, listed }) };
    if (declaration) found.push(declaration);
    if (node.is(FUNCTIONS) || node.is(OPAQUE) || declaration?.kind === 'function') continue;
    for (const child of node.children.toReversed()) pending.push([child, declaration ?? owner]);
  }
  return found;
}

/** The text before a declaration's name: `public static`, with annotations, but not the strings in them. */
export function modifiersOf(node: SyntaxNode): string {
  return node
    .textBefore(node.field('name') ?? node.field('declarator') ?? node.field('property'))
    .replace(/(["'`])[^]*?\1/g, '');
}

function readDeclaration(node: SyntaxNode, owner?: Declaration): Omit<Declaration, 'exported'> | undefined {
  const isDefaultExport = node.role === 'value' && node.parent?.is('export_statement') && node.is(FUNCTIONS);
  const declared = isDefaultExport ? 'function' : KINDS.get(node.type);
  const name = isDefaultExport ? 'default' : declared && nameOf(node);
  if (!declared || !name) return undefined;
  const value = node.field('value') ?? node.field('right');
  const definition = value?.is(FUNCTIONS) ? value : node;
  const receiver = node.field('receiver')?.findAll('type_identifier')[0]?.text;
  const prefix = receiver ?? owner?.fullName;
  const kind = definition === node ? declared : 'function';
  return { name, fullName: prefix ? `${prefix}.${name}` : name, kind, node, definition, owner };
}

function nameOf(node: SyntaxNode): string | undefined {
  // A Java field is named by its declarator, which must not count a second time.
  if (node.role === 'declarator') return undefined;
  if (node.is('impl_item')) return node.field('type')?.findAll('type_identifier')[0]?.text;
  const named = node.field('declarator') ?? node;
  const name = (named.field('name') ?? named.field('property') ?? named.field('left'))?.text;
  if (name && node.is('assignment_expression')) {
    if (name === 'module.exports') return 'default';
    return /^(?:module\.)?exports\.([\w$]+)$/.exec(name)?.[1] ?? /^[\w$]+\.prototype\.[\w$]+$/.exec(name)?.[0];
  }
  return name && /^[#\w$\u00AA-\uFFFF]+$/.test(name) ? name : undefined;
}

function listedExports(root: SyntaxNode): Set<string> {
  const lists = root.children.flatMap((statement) => {
    if (statement.is('export_statement')) return statement.field('declaration') ? [] : statement.children;
    return COMMONJS_EXPORT.test(statement.text) ? (statement.children[0]?.field('right') ?? []) : [];
  });
  const names = lists.flatMap((list) => (list.is('object') || list.is('export_clause') ? list.children : [list]));
  return new Set(names.map((entry) => (entry.field('name') ?? entry.field('value') ?? entry).text));
}
