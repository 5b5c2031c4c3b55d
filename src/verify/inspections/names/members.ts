// Members and keyword arguments that their owner, as the project or the language defines it, does not have.
import { groupBy } from '../../../common/group-by';
import { captures } from '../../../common/patterns';
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { changedNodes } from '../differences';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { isGivenElsewhere, lacksMember } from './classes';
import type { Ghost, Imports } from './ghost';
import { libraryHas } from './libraries';
import { Meanings, type Declared } from './meanings';
import { missingMember, missingParameter } from './messages';
import { CLASSES } from './origins';
import { mayBeAbsent } from './precautions';

const MEMBERS = new Set(['member_expression', 'attribute']);
const SETS_FIELDS =
  /\b(self|this)\.\w+ *=[^=]|^\s+((private|public|protected|readonly|static) )*\w+\??(: \S| = )|constructor\(/m;

export async function missingMembers(change: InspectedChange, file: ChangedFile, imports: Imports): Promise<Ghost[]> {
  const { before, after, added } = file;
  // What the file used before is taken to exist.
  const isNew = ({ text, line }: SyntaxNode): boolean => added.has(line) && !before.view(usedNames).has(text);
  const uses = changedNodes(after, new Set([...MEMBERS, 'keyword_argument'])).filter((node) => isNew(nameIn(node)));
  const distinct = groupBy(uses, (node) => (node.is(MEMBERS) ? node.text : node)).values();
  const ghosts = [...distinct]
    .flatMap((same) => same.slice(0, 1))
    .map(async (node): Promise<Ghost | []> => {
      const { text: name, line } = nameIn(node);
      const message = await (node.is(MEMBERS) ? memberProblem : keywordProblem)(change, after, node, imports);
      return message && !mayBeAbsent(after, node, name) ? { file: file.path, line, name, message } : [];
    });
  return (await Promise.all(ghosts)).flat();
}

function nameIn(node: SyntaxNode): SyntaxNode {
  return (node.is(MEMBERS) ? node.children.at(-1) : node.field('name')) ?? node;
}

function usedNames({ text }: Version): Set<string> {
  return new Set(captures(text, /\.([\w$]+)|\b(\w+)=/g));
}

async function memberProblem(
  change: InspectedChange,
  version: Version,
  member: SyntaxNode,
  imports: Imports,
): Promise<Phrase | undefined> {
  const [receiver, name] = [member.children[0], nameIn(member).text];
  const owner = /^(__\w+__|#.*)$/.test(name) ? undefined : await new Meanings(change, name).of(version, receiver);
  if (owner?.kind === 'module') return imports.problemOf(change, owner.from, { module: owner.module, name });
  if (owner?.kind === 'library') {
    const isMissing = member.role === 'function' && (await libraryHas(version, owner.name, name)) === false;
    const mayBeAdded = isMissing && version.language !== 'python' && (await isGivenElsewhere(change, name));
    return isMissing && !mayBeAdded ? missingMember(name, owner.name.replace(/Constructor$/, '')) : undefined;
  }
  if (!owner || !(await lacksMember(change, owner, name))) return undefined;
  // A class that sets no field of its own gets them all from outside.
  if (member.role !== 'function' && owner.node.is(CLASSES) && !SETS_FIELDS.test(owner.node.text)) return undefined;
  // An object literal is often filled in by the functions that it is handed to.
  if (owner.node.is('object') && owner.version === version) return undefined;
  const ownerName = (owner.node.field('name') ?? receiver)?.text ?? '';
  return (await isGivenElsewhere(change, name, owner)) ? undefined : missingMember(name, ownerName);
}

async function keywordProblem(
  change: InspectedChange,
  version: Version,
  argument: SyntaxNode,
): Promise<Phrase | undefined> {
  const [callee, name] = [argument.parent?.parent?.field('function'), nameIn(argument).text];
  const called = await new Meanings(change, name).of(version, callee);
  if (!callee || called?.kind !== 'declared' || called.as !== 'itself') return undefined;
  const isMethod = callee.is(MEMBERS) && !!called.node.closest('class_definition');
  // A subclass's method may take more.
  const isMissing =
    (await lacksParameter(change, called, name)) && !(isMethod && (await isGivenElsewhere(change, name)));
  return isMissing ? missingParameter(name, callee.text) : undefined;
}

async function lacksParameter(change: InspectedChange, called: Declared, name: string): Promise<boolean> {
  const { node } = called;
  const markers = markerText(node);
  const initializer = node.field('body')?.children.find((member) => member.field('name')?.text === '__init__');
  if (/^@(dataclasses\.)?dataclass\b.*$/.test(markers) && !initializer) return lacksMember(change, called, name);
  const parameters = (initializer ?? node).field('parameters')?.text;
  // A decorator or a parent may change what is taken.
  if (!parameters || markers !== '' || node.field('superclasses')) return false;
  return !parameters.includes('**') && !parameters.split(/\W+/).includes(name);
}
