// The members that a type inherits, and those that it asks of its implementations.
import { groupBy } from '../../../common/group-by';
import { captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { tokenize } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { markerText } from '../testing/cases';
import type { Version } from '../version';

type ByName = ReadonlyMap<string, Declaration[]>;

/** Members that every implementation, or every value of the type, must have. */
const DEMANDING = new Set([
  'property_signature',
  'method_signature',
  'abstract_method_signature',
  'method_elem',
  'function_signature_item',
]);

const EMBEDDING = new Set(['type_elem', 'field_declaration']);

/** Each member of a type asks. */
const parentsByType = new WeakMap<SyntaxNode, readonly string[]>();

export function declaredIn(versions: readonly Version[]): ByName {
  return groupBy(
    versions.flatMap(({ declarations }) => declarations),
    ({ fullName }) => fullName,
  );
}

export function declaredAs(version: Version, fullName: string): readonly Declaration[] {
  return version.view(byFullName).get(fullName) ?? [];
}

function byFullName(version: Version): ByName {
  return declaredIn([version]);
}

/** The member's namesakes in the types that its owner extends, embeds or is another name for. */
export function inherited({ name, fullName }: Declaration, module: ByName, declared = module): Declaration[] {
  const ownerName = fullName.slice(0, -name.length - 1);
  const scope = ownerName.replace(/[^.]+$/, '');
  const parents = (module.get(ownerName) ?? []).flatMap(({ node, kind }) => (kind === 'type' ? parentsOf(node) : []));
  return parents
    .flatMap((parent) => declared.get(`${scope}${parent}.${name}`) ?? declared.get(`${parent}.${name}`) ?? [])
    .map((member) => ({ ...member, exported: member.exported || !member.owner?.exported }));
}

/** What a Go or Rust alias names, since a type that is renamed or moved may leave one behind. */
export function aliasedTypes({ node, exported }: Declaration, declared: ByName): Declaration[] {
  const target = /^type_(alias|item)$/.test(node.type)
    ? /^[\w.:]*?(\w+)$/.exec(node.field('type')?.text ?? '')?.[1]
    : '';
  const types = declared.get(target ?? '')?.filter(({ kind }) => kind === 'type') ?? [];
  return types.map((type) => ({ ...type, exported }));
}

/** A Rust method belongs to its type, wherever its `impl` block now stands. */
export function movedMethods({ name, owner }: Declaration, files: readonly ChangedFile[]): Declaration[] {
  if (!owner?.node.is('impl_item')) return [];
  return files.flatMap(({ after, added }) =>
    after.declarations.filter(
      (next) => next.name === name && next.owner?.name === owner.name && added.has(next.node.line),
    ),
  );
}

/** A method that calls its namesake in a parent leaves that one in its place when it goes. */
export function isOverride({ name, node }: Declaration): boolean {
  return captures(node.text, /\bsuper(?:\([^()]*\))?\.(\w+)\(/g).includes(name);
}

/** The members that the change adds to a type, and that its implementations now lack. */
export function newDemands(file: ChangedFile): Declaration[] {
  const { before, after } = file;
  const olds = before.view(byFullName);
  return after.declarations.filter(
    (member) =>
      !olds.has(member.fullName) &&
      olds.has(member.owner?.fullName ?? '') &&
      isDemanding(member) &&
      (!before.tree?.hasErrors || file.added.has(member.node.line)) &&
      !inherited(member, olds).some(isDemanding) &&
      !before.view(sealedTypes).has(member.owner?.fullName) &&
      !isOnlyReturned(after, member.owner?.name ?? ''),
  );
}

/** With the other words of its heading, which name no type. */
function parentsOf(type: SyntaxNode): readonly string[] {
  const known = parentsByType.get(type);
  if (known) return known;
  const heading = type
    .textBefore(type.field('body'))
    .replace(/\{[^]*/, '')
    .replace(type.field('name')?.text ?? '', '');
  const embedded = type.findAll(EMBEDDING).filter((part) => !part.field('name') && !part.field('declarator'));
  const parents = tokenize([heading.replace(/<[^<>]*>/g, ''), ...embedded.map(({ text }) => text)].join(' '));
  parentsByType.set(type, parents);
  return parents;
}

function isDemanding({ node, owner }: Declaration): boolean {
  const isAbstractMethod =
    (node.is('method_declaration') && !node.field('body') && !!owner) || /abstractmethod/.test(markerText(node));
  const isRequiredField =
    node.is('assignment') &&
    !node.field('right') &&
    !!owner &&
    /dataclass|\((BaseModel|NamedTuple|TypedDict)\)/.test(
      markerText(owner.node) + owner.node.textBefore(owner.node.field('body')),
    );
  // A generic such as `Partial` decides what becomes of the members that it is given.
  const isReshaped = /^(?!Readonly<|Simplify<|Prettify<)./.test(node.closest('generic_type')?.text ?? '');
  return (
    isAbstractMethod ||
    isRequiredField ||
    (node.is(DEMANDING) &&
      !/^(readonly )?[\w$]+\?/.test(node.text) &&
      !owner?.node.type.startsWith('class') &&
      !isReshaped)
  );
}

/** No outside code can implement a sealed type, or a Go interface with a private method. */
function sealedTypes({ declarations, language }: Version): Set<string | undefined> {
  if (language === 'go') {
    const privates = declarations.filter(({ node, exported }) => node.is('method_elem') && !exported);
    return new Set(privates.map(({ owner }) => owner?.fullName));
  }
  const isSealed = ({ node }: Declaration): boolean =>
    language === 'rust'
      ? /\bSealed\b|\b(private|sealed)::/.test(node.field('bounds')?.text ?? '')
      : /(?<!-)\bsealed /.test(node.textBefore(node.field('name')));
  return new Set(declarations.filter(isSealed).map(({ fullName }) => fullName));
}

/** Callers only receive a TypeScript type that its module only returns, so a new member asks nothing of them. */
function isOnlyReturned(version: Version, type: string): boolean {
  const mentions = version.view(typeMentions).get(type) ?? [];
  const isResult = (mention: SyntaxNode): boolean => mention.ancestors().some(({ role }) => role === 'return_type');
  return version.language === 'javascript' && mentions.length > 0 && mentions.every(isResult);
}

function typeMentions(version: Version): Map<string, SyntaxNode[]> {
  return groupBy(
    version.nodes('type_identifier').filter(({ role }) => role !== 'name'),
    ({ text }) => text,
  );
}
