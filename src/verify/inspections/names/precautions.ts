// Signs that code knows that a member may not be there.
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, conditionOf } from '../../../syntax/statements';
import type { Version } from '../version';
import { writes } from './mentions';

const PROBE_BEFORE = /(!|\b(typeof|delete) |\b(if|while) \(|(&&|\|\||\?\?) |\b(expect|assert[.\w]*|t\.[.\w]+)\()$/;
const PROBE_AFTER = /^\s*(\?|\|\||&&|[=!]==? *(undefined|null))/;
const PROBE_CHARS = 40;
const EXPECTS_ABSENCE = /\b(AttributeError|TypeError|ImportError)\b/;
const SILENCES_LINE = /type: *ignore|no-member|import-error|noqa: *F82|eslint-disable-line .*no-un(def|resolved)/;
const SILENCES_NEXT_LINE = /@ts-(expect-error|ignore)|eslint-disable-next-line .*no-un(def|resolved)/;

/** Whether the code makes the member, asks first whether it is there, or expects that it is not. */
export function mayBeAbsent(version: Version, use: SyntaxNode, name: string): boolean {
  return (
    writes(version.code, name) || isProbed(version, use) || isAskedFor(version, use, name) || isExpectedToFail(use)
  );
}

/** Whether a comment tells a checker that the fault on a line is meant. `weakened-check` judges that comment. */
export function isSilenced({ comments }: Version, at: number): boolean {
  return comments.some(
    ({ line, text }) => (line === at && SILENCES_LINE.test(text)) || (line === at - 1 && SILENCES_NEXT_LINE.test(text)),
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

function isExpectedToFail(use: SyntaxNode): boolean {
  return use
    .ancestors()
    .some(({ type, text }) => /^((try|with)_statement|call)$/.test(type) && EXPECTS_ABSENCE.test(text));
}
