// Members and keyword arguments that their owner, as the project or the language defines it, does not have.
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode, Types } from '../../../syntax/node';
import { branchesAround, conditionOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { changedNodes } from '../differences';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { isGivenElsewhere, lacksMember } from './classes';
import type { Ghost, Imports } from './ghost';
import { libraryHas } from './libraries';
import { Meanings, MEMBERS } from './meanings';
import { writes } from './mentions';
import { missingMember, missingParameter } from './messages';
import { CLASSES, originOfMember } from './origins';

const EXPECTS_ABSENCE = /\b(AttributeError|TypeError|ImportError)\b/;
const SETS_FIELDS =
  /\b(self|this)\.\w+ *=[^=]|^\s+((private|public|protected|readonly|static) )*\w+\??(: \S| = )|constructor\(/m;
const SILENCED = /@ts-(expect-error|ignore)|type: *ignore|no-member/;
/** What follows, or comes before, a read that is there to find out whether the member is. */
const PROBE_AFTER = /^\s*(\?|\|\||&&|[=!]==? *(undefined|null))/;
const PROBE_BEFORE = /(!|\b(typeof|delete) |\b(if|while) \(|(&&|\|\||\?\?) |\b(expect|assert[.\w]*|t\.[.\w]+)\()$/;

export async function missingMembers(change: InspectedChange, file: ChangedFile, imports: Imports): Promise<Ghost[]> {
  const { before, after, added } = file;
  const onNewLines = (types: Types): SyntaxNode[] =>
    changedNodes(after, types).filter((node) => added.has(nameIn(node).line));
  // What the file used before is taken to exist.
  const members = onNewLines(MEMBERS).filter((node) => !hasWord(before.text, `.${nameIn(node).text}`));
  const keywords = onNewLines('keyword_argument').filter((node) => !before.text.includes(`${nameIn(node).text}=`));
  const distinct = new Map(members.toReversed().map((member) => [member.text, member]));
  const ghosts = [...distinct.values(), ...keywords].map(async (node): Promise<Ghost | []> => {
    const { text: name, line } = nameIn(node);
    const message = await (node.is(MEMBERS)
      ? memberProblem(change, after, node, imports)
      : keywordProblem(change, after, node));
    return message && !mayBeAbsent(after, node, name) ? { file: file.path, line, name, message } : [];
  });
  return (await Promise.all(ghosts)).flat();
}

function nameIn(node: SyntaxNode): SyntaxNode {
  return (node.is(MEMBERS) ? node.children.at(-1) : node.field('name')) ?? node;
}

function hasWord(text: string, word: string): boolean {
  return text
    .split(word)
    .slice(1)
    .some((rest) => !/^[\w$]/.test(rest));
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
  const markers = markerText(called.node);
  if (/^@(dataclasses\.)?dataclass\b.*$/.test(markers) && !called.node.text.includes('__init__')) {
    return (await lacksMember(change, called, name)) ? missingParameter(name, callee.text) : undefined;
  }
  if (markers !== '') return undefined;
  const constructor =
    called.node.is('class_definition') && !called.node.field('superclasses')
      ? originOfMember(called.node, '__init__')
      : undefined;
  const definition = constructor?.kind === 'declaration' ? constructor.node : called.node;
  const parameters = definition.field('parameters')?.text;
  if (!parameters || parameters.includes('**') || parameters.split(/\W+/).includes(name)) return undefined;
  // A subclass's method may take more.
  const isMethod = callee.is(MEMBERS) && !!called.node.closest('class_definition');
  return isMethod && (await isGivenElsewhere(change, name)) ? undefined : missingParameter(name, callee.text);
}

/** Whether the code makes the member, asks first whether it is there, or expects that it is not. */
function mayBeAbsent(version: Version, node: SyntaxNode, name: string): boolean {
  const [before, after] = [
    version.code.slice(Math.max(0, node.start - 40), node.start),
    version.code.slice(node.end, node.end + 20),
  ];
  const isProbed =
    version.language !== 'python' && (PROBE_AFTER.test(after) || (!/^[(.]/.test(after) && PROBE_BEFORE.test(before)));
  const receiver = node.children[0]?.text;
  const isNarrowed = [`isinstance(${receiver},`, `${receiver} instanceof`, `typeof ${receiver} `].some((check) =>
    version.code.includes(check),
  );
  const isAskedFor =
    version.code.includes(`'${name}'`) ||
    version.code.includes(`"${name}"`) ||
    branchesAround(node).some(
      (branch) =>
        /version|platform|hasattr/i.test(conditionOf(branch)?.text ?? '') || !!conditionOf(branch)?.text.includes(name),
    );
  const isExpected = node
    .ancestors()
    .some((outer) => /^(try|with)_statement$/.test(outer.type) && EXPECTS_ABSENCE.test(outer.text));
  const isSilenced = version.comments.some(({ line, text }) => Math.abs(line - node.line) <= 1 && SILENCED.test(text));
  return isProbed || isNarrowed || writes(version.code, name) || isAskedFor || isExpected || isSilenced;
}
