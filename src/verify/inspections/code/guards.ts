// Branches that refuse input, and the ways in which a change lets more past them.
import { anyOf } from '../../../common/patterns';
import { BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import {
  argumentsOf,
  calledName,
  conditionOf,
  consequenceOf,
  HANDLERS,
  RETURNS,
  statementsOf,
} from '../../../syntax/statements';
import { canonical, isLiteral, tokenize, withoutParentheses, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { changedLines, changedNodes } from '../differences';
import { introduced, lost, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { GUARDING, SENSITIVE, SENSITIVE_NAME, VALIDATING_NAME } from './security-words';

interface Guard extends Mark, Line {
  /** Whether it keeps out an attacker, rather than a mistake. */
  readonly isSecurity: boolean;
}

const FAILS = /\b(throw|raise|Err|errors|Errorf|bail|reject|panic)\b|\bErr[A-Z]/;
const EXITS = /\b(return|throw|raise|continue|abort|bail|exit|die|halt)\b/;
const REFUSES_REQUEST = anyOf(
  /\b(40[013]|41[35]|42[239])\b|Bad_?Request|Unauthori[sz]ed|Unauthenticated|Forbid|Unprocessable|Too_?(Large|Many_?Requests)/i,
  /Validation(Error|Exception)|Permission|AccessDenied|Security(Error|Exception)|Suspicious/,
);
const NAMES_ATTACK = /traversal|escapes|outside|not allowed|denied|unsafe|untrusted|expired|too (large|long|big)/;
const NAMES_BAD_VALUE = anyOf(
  /\b(ValueError|RangeError|(Illegal)?Argument\w*Exception)\b|invalid|must |required|illegal|out of range|exceeds/i,
  /\b(Bad|Unsupported|Disallowed|Malformed)[A-Z]\w*|不合法|无效|非法|必须/,
);
/** Conditions about where a path leads, who is asking, and what is allowed in. */
const DISTRUST = anyOf(
  /(starts_?with|HasPrefix)\(.*(root|base|dir|dest|folder)|["']\.\.[/\\]?["']|commonpath|IsLocal\(|ParentDir|__proto__/i,
  /["'](admin|owner|superuser)["']|\b\w*(owner|author|user|tenant|account)(_?id)?\b.*([!=]=|equals).*\b(\w*user\w*|session|claims)\b/i,
  /(token|session|claims)\W.*(expir|revoked|\bexp\b)|\.expires_?at\b|\b(is_?)?(revoked|banned|locked_?out|email_?verified)\b|(failed|login)_?attempts/i,
  /\b(allowed|allow_?list|white_?list|deny_?list|block_?list|black_?list|trusted)|max_?(upload|body|file|payload|request)/i,
  /(\.origin|\breferr?er|\bsender\.\w+|\bhostname|\bnetloc|\bsignature|\bnonce|api_?key|\bsecret)\b.*([!=]=| in )|is_?(private|loopback|link_?local)/i,
);
/** Hands the request on, or answers that all is well. */
const LETS_PASS =
  /\b(next|Next|call_next|get_response|doFilter|ServeHTTP|proceed)\(|^(return )?(true|True|Ok\( ?\(\) ?\));?$/;
const GUARDED_GROUP = /^(admin|authed|authenticated|authori[sz]ed|protected|private|secured?)\b/;

/** Checks of input that the change takes away, or after which more may get through. */
export function droppedGuards(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const added = introduced(files, guards);
  const isReplaced = (old: Guard): boolean =>
    added.some((next) => isWider(next.key, old.key) || (!old.isSecurity && isRephrased(next.key, old.key)));
  return [...lost(files, guards).filter((old) => !isReplaced(old)), ...lost(files, middleware)].filter(
    ({ changed }) => changed.status !== 'deleted',
  );
}

/** New ways out of a function that checked who is asking, or what was sent, before the change. */
export function bypasses(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  return introduced(files, (version, { added }) =>
    changedNodes(version, new Set([...BRANCHES, ...HANDLERS])).flatMap((branch) => {
      const outcome = outcomeOf(version, branch);
      const owner = branch.closest(FUNCTIONS);
      if (!owner || !LETS_PASS.test(outcome) || isTestCode(version, branch.line)) return [];
      const isSkipped = (check: SyntaxNode): boolean =>
        check !== branch && !added.has(check.line) && (branch.is(HANDLERS) || check.start > branch.start);
      const checks = owner.findAll(BRANCHES).filter((check) => guardAt(version, check)?.isSecurity);
      const isValidator = validates(version, branch) && !added.has(owner.line) && branch.endLine < owner.endLine - 1;
      const text = conditionOf(branch)?.text ?? branch.text;
      return checks.some(isSkipped) || isValidator ? { key: canonical(text), line: branch.line, text } : [];
    }),
  );
}

/** The conditions, anywhere in the file, that keep out an attacker or hold input to a pattern or a limit. */
export function securityChecks(version: Version): SyntaxNode[] {
  return version.nodes(BRANCHES).flatMap((branch) => {
    const guard = guardAt(version, branch);
    const counts = guard && (guard.isSecurity || /match|\.test\(|max|limit/i.test(guard.text));
    return counts ? (conditionOf(branch) ?? []) : [];
  });
}

function guards(version: Version): Guard[] {
  const verdicts = changedNodes(version, RETURNS)
    .filter((answer) => /[<>]|[!=]=|&&|\band\b|match|\.test\(/i.test(answer.text) && validates(version, answer))
    .map((answer) => guardOf(version, answer.children[0], false));
  const branches = changedNodes(version, BRANCHES).flatMap((branch) => guardAt(version, branch) ?? []);
  return [...branches, ...verdicts].filter(({ line }) => !isTestCode(version, line));
}

function guardAt(version: Version, branch: SyntaxNode): Guard | undefined {
  const [condition, outcome] = [conditionOf(branch), outcomeOf(version, branch)];
  const [fails, exits] = [FAILS.test(outcome), EXITS.test(outcome) && !LETS_PASS.test(outcome)];
  if (/\bif\b/.test(outcome)) return undefined;
  const isSecurity =
    REFUSES_REQUEST.test(outcome) ||
    (fails && NAMES_ATTACK.test(outcome)) ||
    (exits && (DISTRUST.test(version.codeOf(condition)) || followsSecurityCheck(branch)));
  const isAboutInput = !/^(not |! ?|\( ?)*(self|this)\b|^\w*[eE]rr != nil/.test(condition?.text ?? '');
  const isValidation =
    isAboutInput && ((fails && NAMES_BAD_VALUE.test(outcome)) || (exits && validates(version, branch)));
  return isSecurity || (isValidation && branch.closest(FUNCTIONS))
    ? guardOf(version, condition, isSecurity)
    : undefined;
}

function guardOf(version: Version, condition: SyntaxNode | undefined, isSecurity: boolean): Guard {
  const key = canonical(withoutParentheses(version.tokensOf(condition)));
  return { key, line: condition?.line ?? 1, text: condition?.text ?? '', isSecurity };
}

/** What a branch does, on one line. One that does much is no guard, and gives nothing. */
function outcomeOf(version: Version, branch: SyntaxNode): string {
  const steps = statementsOf(branch.is(HANDLERS) ? branch.children.at(-1) : consequenceOf(branch));
  return steps.length > 3 ? '' : steps.map((step) => version.codeOf(step).replace(/\s+/g, ' ')).join(' ');
}

/** Whether the node is in a function that is named as a validator. */
function validates(version: Version, node: SyntaxNode): boolean {
  const owner = node.closest(FUNCTIONS);
  return VALIDATING_NAME.test(wordsOf(version.codeOf(owner?.field('name') ?? owner?.parent?.field('name'))));
}

/** Whether a branch acts on the outcome of a call such as `checkSignature`, made in its head or just before it. */
function followsSecurityCheck(branch: SyntaxNode): boolean {
  const steps = branch.parent?.children ?? [];
  const isAboutError = /^(err != nil|!ok)$/.test(conditionOf(branch)?.text ?? '');
  const source = isAboutError ? (branch.field('initializer') ?? steps[steps.indexOf(branch) - 1]) : conditionOf(branch);
  const names = source?.findAll(CALLS).map((call) => wordsOf(calledName(call))) ?? [];
  return names.some((name) => [SENSITIVE_NAME, SENSITIVE, GUARDING].some((words) => words.test(name)));
}

/** A condition that gains an alternative refuses all that it did. */
function isWider(condition: string, old: string): boolean {
  const alternatives = (text: string): string[] => text.split(/ (?:\|\||or) /);
  return alternatives(old).every((part) => alternatives(condition).includes(part));
}

/** With other names but the same literals and comparisons, a condition is taken to have been moved or renamed. */
function isRephrased(condition: string, old: string): boolean {
  const shape = (text: string): string =>
    tokenize(text)
      .filter((token) => isLiteral(token) || /^([<>=!|&/]|and$|or$)/.test(token))
      .join(' ');
  return shape(condition) === shape(old);
}

/** What stands between a route's path and its handler. */
function middleware(version: Version): (Mark & Line)[] {
  if (changedLines(version, 'code').length === 0) return [];
  const routes = changedNodes(version, 'call_expression').filter((call) =>
    /^(get|post|put|patch|delete|all|use|group)$/i.test(calledName(call)),
  );
  return routes.flatMap((route) => {
    const [path, ...steps] = argumentsOf(route);
    if (!/^["'`]\//.test(path?.text ?? '') || isTestCode(version, route.line)) return [];
    const named = steps.slice(0, -1).filter((step) => step.is('identifier') || step.is('call_expression'));
    // So does the group that it is added to, where that is named for who may enter.
    const receiver = route.field('function')?.children.slice(0, 1) ?? [];
    const group = receiver.filter(({ text }) => GUARDED_GROUP.test(wordsOf(text)));
    return [...group, ...named].map(({ text, line }) => ({ key: canonical(`${path?.text} ${text}`), line, text }));
  });
}
