// Whether a class, an interface, an enum or an object of the project surely lacks a member.
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { markersOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { libraryHas } from './libraries';
import { Meanings, type Declared } from './meanings';
import { addsTo, definesMember, isDefinedIn } from './mentions';

/** With any of these in its file, a class may have members that its text does not show. */
const OPEN_ENDED =
  /__getattr|__new__|setattr\(|__dict__|\bvars\(|Object\.(assign|define)|\bthis\[[^\]]*\] *=|\.prototype\b|\bProxy\(|[mM]ixin/;
const OPEN_LITERAL = /\.{3}|^\s*\[|^\{\s*\}$/m;
const PLAIN_DECORATOR = /^@((dataclasses\.)?dataclass|(typing\.)?final|(enum\.)?unique|[A-Z]\w*\()/;
const PLAIN_PARENT = /^(object|(typing\.)?(Generic|Protocol)\b.*)$/;
const OF_EVERY_OBJECT =
  /^(toString|valueOf|hasOwnProperty|constructor|prototype|name|length|call|apply|bind|mock\w*|mro|should)$/;
const MAX_PARENTS = 6;

export async function lacksMember(
  change: InspectedChange,
  { version, node }: Declared,
  name: string,
  depth = 0,
): Promise<boolean> {
  const isInherent = version.language !== 'python' && OF_EVERY_OBJECT.test(name);
  if (node.is(FUNCTIONS) || depth > MAX_PARENTS || isInherent || isDefinedIn(version.codeOf(node), name)) return false;
  if (OPEN_ENDED.test(version.code) || isOpen(node)) return false;
  for (const parent of parentsOf(node)) if (!(await parentLacks(change, version, parent, name, depth))) return false;
  return true;
}

async function parentLacks(
  change: InspectedChange,
  version: Version,
  parent: SyntaxNode,
  name: string,
  depth: number,
): Promise<boolean> {
  if (isClosedModel(version, parent, name)) return true;
  const meaning = await new Meanings(change, name).of(version, parent);
  if (meaning?.kind === 'declared') return lacksMember(change, meaning, name, depth + 1);
  return (
    meaning?.kind === 'library' &&
    version.language === 'python' &&
    (await libraryHas(version, meaning.name, name)) === false
  );
}

/**
 * Whether other code may supply a member. Any code may assign one. Where the object may be of a subclass, a file that
 * names the class may define it; a class that uses it on itself may be mixed with any other.
 */
export async function isGivenElsewhere(change: InspectedChange, name: string, owner?: Declared): Promise<boolean> {
  const className = owner?.node.field('name')?.text ?? '';
  const sought = owner?.as === 'self' && className ? [name, className] : [name];
  const mentions = await Promise.all(sought.map((word) => change.base.mentions(word)));
  const texts = await change.texts(
    new Set([...mentions.flat(), ...change.ofKind('source', 'test')].map(({ path }) => path)),
  );
  const mayDefine = (text: string): boolean =>
    !owner || owner.as === 'self' || (owner.as === 'annotated' && text.includes(className));
  return [...texts.values()].some(
    (text) => addsTo(text, className, name) || (mayDefine(text) && definesMember(text, name)),
  );
}

/** Pydantic's models have their fields, and methods whose names are easy to tell. */
function isClosedModel({ code }: Version, parent: SyntaxNode, name: string): boolean {
  const isModel = parent.text === 'BaseModel' && /^from pydantic import/m.test(code) && !/\bextra\b/.test(code);
  return (
    isModel &&
    !/^(_|model_|parse_|schema)|^(dict|json|copy|from_orm|construct|validate|update_forward_refs|Config)$/.test(name)
  );
}

function isOpen(type: SyntaxNode): boolean {
  if (type.is('object')) return OPEN_LITERAL.test(type.text);
  const hasIndex = !!type.field('body')?.children.some((member) => member.is('index_signature'));
  return hasIndex || markersOf(type).some(({ text }) => !PLAIN_DECORATOR.test(text));
}

function parentsOf(type: SyntaxNode): SyntaxNode[] {
  const heritage = type.children.filter(
    (child) => /^(class_heritage|extends_type_clause)$/.test(child.type) || child.role === 'superclasses',
  );
  return heritage
    .flatMap(({ children }) => children)
    .filter((parent) => !parent.is('implements_clause') && !PLAIN_PARENT.test(parent.text))
    .map((parent) =>
      /^(extends_clause|generic_type|subscript)$/.test(parent.type) ? (parent.children[0] ?? parent) : parent,
    );
}
