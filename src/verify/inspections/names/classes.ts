// Whether a class, an interface, an enum or an object of the project surely lacks a member.
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { markersOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { libraryHas } from './libraries';
import { Meanings, type Declared } from './meanings';
import { isDefinedIn, literally } from './mentions';

export const SEARCHED_FILES: readonly string[] = ['*.py', '*.pyi', '*.[jt]s', '*.[jt]sx', '*.[cm][jt]s'];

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
  if (node.is(FUNCTIONS) || depth > MAX_PARENTS || (version.language !== 'python' && OF_EVERY_OBJECT.test(name)))
    return false;
  if (isDefinedIn(version.codeOf(node), name) || OPEN_ENDED.test(version.code) || isOpen(node)) return false;
  for (const parent of parentsOf(node)) {
    if (isClosedModel(version, parent, name)) continue;
    const meaning = await new Meanings(change, name).of(version, parent);
    const isLacking =
      meaning?.kind === 'declared'
        ? await lacksMember(change, meaning, name, depth + 1)
        : meaning?.kind === 'library' &&
          !name.startsWith('_') &&
          (await libraryHas(version, meaning.name, name)) === false &&
          !meaning.name.endsWith('Constructor');
    if (!isLacking) return false;
  }
  return true;
}

/**
 * Whether other code may supply a member. Any code may assign one. Where the object may be of a subclass, a file that
 * names the class may define it; a class that uses it on itself may be mixed with any other.
 */
export async function isGivenElsewhere(change: InspectedChange, name: string, owner?: Declared): Promise<boolean> {
  const className = owner?.node.field('name')?.text ?? '';
  const sought = owner?.as === 'self' ? `${name}|${className}` : name;
  const paths = [
    ...(await change.searchBase(literally(sought), SEARCHED_FILES)),
    ...change.ofKind('source', 'test').map(({ path }) => path),
  ];
  const texts = [...(await change.texts(new Set(paths))).values()];
  const word = literally(name);
  const assigned = new RegExp(`(?<!\\b(self|this))\\.${word} *=(?![=>])|(setattr|defineProperty)\\(.*["']${word}["']`);
  const merged = new RegExp(
    `\\b(namespace ${className}|declare (module|global))\\b[^]*\\b${word}\\b|\\bclass \\w+\\((.*, *${className}\\b|${className},)`,
  );
  const defined = new RegExp(
    `(def |^\\s*((public|protected|private|static|readonly|async|get|abstract) )*|(self|this)\\.)${word}\\??\\s*(\\(.*[{:(;]$|\\($|[:=<](?!=))`,
    'm',
  );
  const mayDefine = (text: string): boolean =>
    !owner || owner.as === 'self' || (owner.as === 'annotated' && text.includes(className));
  return texts.some(
    (text) =>
      assigned.test(text) ||
      merged.test(text) ||
      (mayDefine(text) && defined.test(text.replace(new RegExp(`(self|this)\\.${word}\\(`, 'g'), ''))),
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
