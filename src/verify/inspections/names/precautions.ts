// Signs that code knows that a member may not be there.
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, conditionOf } from '../../../syntax/statements';
import type { Version } from '../version';
import { writes } from './mentions';

const PROBE_BEFORE = /(!|\b(typeof|delete) |\b(if|while) \(|(&&|\|\||\?\?) |\b(expect|assert[.\w]*|t\.[.\w]+)\()$/;
const PROBE_AFTER = /^\s*(\?|\|\||&&|[=!]==? *(undefined|null))/;
const PROBE_CHARS = 40;
const EXPECTS_ABSENCE = /\b(AttributeError|TypeError|ImportError)\b/;
const SILENCED = /@ts-(expect-error|ignore)|type: *ignore|no-member/;

/** Whether the code makes the member, asks first whether it is there, or expects that it is not. */
export function mayBeAbsent(version: Version, use: SyntaxNode, name: string): boolean {
  return (
    writes(version.code, name) ||
    isProbed(version, use) ||
    isAskedFor(version, use, name) ||
    isExpectedToFail(version, use)
  );
}

/** A script may read a member just to find out whether it is there. */
function isProbed({ code, language }: Version, { start, end }: SyntaxNode): boolean {
  const [before, after] = [code.slice(Math.max(0, start - PROBE_CHARS), start), code.slice(end, end + PROBE_CHARS)];
  return language !== 'python' && (PROBE_AFTER.test(after) || (!/^[(.]/.test(after) && PROBE_BEFORE.test(before)));
}

/** By a look at the owner's type, at the member's name or at the platform. */
function isAskedFor({ code }: Version, use: SyntaxNode, name: string): boolean {
  const owner = use.children[0]?.text;
  const questions = [`isinstance(${owner},`, `${owner} instanceof`, `typeof ${owner} `, `'${name}'`, `"${name}"`];
  const conditions = branchesAround(use).map((branch) => conditionOf(branch)?.text ?? '');
  return (
    questions.some((question) => code.includes(question)) ||
    conditions.some((condition) => /version|platform/i.test(condition) || condition.includes(name))
  );
}

function isExpectedToFail({ comments }: Version, use: SyntaxNode): boolean {
  const isCaught = use
    .ancestors()
    .some(({ type, text }) => /^(try|with)_statement$/.test(type) && EXPECTS_ABSENCE.test(text));
  return isCaught || comments.some(({ line, text }) => Math.abs(line - use.line) <= 1 && SILENCED.test(text));
}
