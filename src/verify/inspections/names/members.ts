// Members and keyword arguments that their owner, as the project or the language defines it, does not have.
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, conditionOf, markersOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import type { Version } from '../version';
import { isGivenElsewhere, lacksMember, writes } from './classes';
import type { Ghost, Imports } from './ghost';
import { libraryHas } from './libraries';
import { Meanings, MEMBERS } from './meanings';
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
  const { before, after } = file;
  const isNew = (node: SyntaxNode): boolean =>
    file.added.has(node.children.at(-1)?.line ?? 0) || file.added.has(node.line);
  const used = after.nodes(MEMBERS).filter((node) => isNew(node) && !before.text.includes(node.text));
  const keywords = after.nodes('keyword_argument').filter(({ line }) => file.added.has(line));
  const ghosts: Ghost[] = [];
  for (const node of [...new Map(used.map((member) => [member.text, member])).values(), ...keywords]) {
    const name = (node.is(MEMBERS) ? node.children.at(-1) : node.field('name'))?.text ?? '';
    const message = node.is(MEMBERS)
      ? await memberProblem(change, after, node, imports)
      : await keywordProblem(change, after, node);
    if (message && !mayBeAbsent(after, node, name)) ghosts.push({ file: file.path, line: node.line, name, message });
  }
  return ghosts;
}

async function memberProblem(
  change: InspectedChange,
  version: Version,
  member: SyntaxNode,
  imports: Imports,
): Promise<Phrase | undefined> {
  const [receiver, name] = [member.children[0], member.children.at(-1)?.text ?? ''];
  const owner = /^(__\w+__|#.*)$/.test(name) ? undefined : await new Meanings(change).of(version, receiver);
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
  const [callee, name] = [argument.parent?.parent?.field('function'), argument.field('name')?.text ?? ''];
  const called = await new Meanings(change).of(version, callee);
  if (!callee || called?.kind !== 'declared' || called.as !== 'itself' || markersOf(called.node).length > 0)
    return undefined;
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
