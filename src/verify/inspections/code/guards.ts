// Branches that refuse input.
import { anyOf } from '../../../common/patterns';
import { isCodeFile } from '../../../syntax/file-kinds';
import { BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName, conditionOf, consequenceOf, HANDLERS, RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical, linksOf, tokenize, withoutParentheses, wordsOf } from '../../../syntax/tokens';
import { changedLines, changedNodes } from '../differences';
import { matching, type Mark } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { GUARDING, SENSITIVE, SENSITIVE_NAME, VALIDATING_NAME } from './security-words';

/**
 * What a guard keeps out: an attacker, a value that it calls bad, or something that it does not name. An assertion, or
 * a branch that does much before it fails, is `incidental`: it may take over from a guard, and is not missed itself.
 */
type Purpose = 'security' | 'validation' | 'unnamed' | 'incidental';

/** Its text is the condition. */
export interface Guard extends Mark, Line {
  readonly purpose: Purpose;
  readonly branch?: SyntaxNode;
}

/** Hands the request on, or answers that all is well. */
export const LETS_PASS = anyOf(
  /\b(next|c\.Next|call_next|get_response|doFilter|ServeHTTP|proceed)\((?!\w*[eE]rr|new |$| ?\(|[^)]* for |iter\b)/,
  /^(return )?(true|True|Ok\( ?\(\) ?\));?$/,
);

const FAILS = /\b(throw|raise|Err|errors|Errorf|bail|reject|panic)\b|\bErr[A-Z]/;
const EXITS = /\b(return|throw|raise|continue|abort|bail|exit|die|halt|head)\b/;
const REFUSES_REQUEST = anyOf(
  /\b(40[013]|41[35]|42[239])\b|Bad_?Request|Unauthori[sz]ed/i,
  /Unauthenticated|Forbid|Unprocessable|Too_?(Large|Many_?Requests)/i,
  /Validation(Error|Exception)|Permission|AccessDenied|Security(Error|Exception)|Suspicious/,
);
const NAMES_ATTACK =
  /traversal|escapes|outside(?!.*\b(range|bound|interval))|not allowed|denied|unsafe|untrusted|expired|too (large|long|big)/;
const NAMES_BAD_VALUE = anyOf(
  /\b(ValueError|RangeError|(Illegal)?Argument\w*Exception)\b|invalid|must |required|illegal|out of range|outside|exceeds|["']bad /i,
  /\b(Bad|Unsupported|Disallowed|Malformed)[A-Z]\w*|不合法|无效|非法|必须/,
);
/** Conditions about where a path leads, who is asking, and what is allowed in. */
const DISTRUST = anyOf(
  /(starts?_?with\??|HasPrefix)\((?!"[^"]* |'[^']* ).*(root|base|dir|dest|folder)/i,
  /["']\.\.[/\\]?["']|commonpath|IsLocal(Url)?\(|::ParentDir|__proto__/i,
  /["'](admin|owner|superuser)["']/i,
  /\b\w*(owner|author|user|tenant|account)(_?id)?\b.*([!=]=|equals).*\b(\w*user\w*|session|claims)\b/i,
  /(token|session|claims)\W.*(expir|revoked|\bexp\b)/i,
  /\b(is_?)?(revoked|banned|locked_?out|email_?verified)\b|(failed|login)_?attempts/i,
  /\b(allowed|allow_?list|white_?list|deny_?list|block_?list|black_?list|trusted)|max_?(upload|body|file|payload|request)/i,
  /(\b(e|ev|evt|event|message|msg|\w*url|target|headers)\.origin)\b.*([!=]=| in )/i,
  /(\breferr?er|\bsender\.\w+|\bhostname|\bnetloc)\b.*([!=]=| in )/i,
  /(\bsignature|\bnonce|api_?key|\bsecret)\b.*[!=]=|is_?(private|loopback|link_?local)/,
);
/** What had failed already only gets its status or its message here. */
const SORTS_ERRORS =
  /^\(?(errors\.(Is|As)\(|(e|err|error|ex) (== \w*\.?Err|instanceof )|isinstance\((e|err|error|exc?),)/;
/** An address from outside is replaced, rather than refused. */
const LOCAL_ADDRESS = /(next|target|redirect|return_?(to|url))\w*\W+(starts?_?with|HasPrefix)\(["']\//i;
/** A guard that is written as one call. */
const PRECONDITION =
  /^(assert!|ensure!|require|(Preconditions\.)?checkArgument|Assert\.\w+|Validate\.\w+|\w+Exception\.ThrowIf\w*)\((?!["'])/;
const OPPOSITES = new Map(
  Object.entries({ '&&': '||', and: 'or', '<': '>=', '>': '<=', '==': '!=', '===': '!==' }).flatMap(
    ([one, other]): [string, string][] => [
      [one, other],
      [other, one],
    ],
  ),
);
const MAX_CALL_LINES = 8;
const TEXT_BRANCH = /\b(?:if|unless|guard) +(.+?) *(?:else *)?(?:\{.*|\b(?:throw|return)\b.*)?$/;

/** Those in the changed parts of a file. */
export function guards(version: Version): Guard[] {
  const verdicts = changedNodes(version, RETURNS)
    .filter((answer) => isInValidator(answer) && /[<>]|[!=]=|&&|\band\b|match|\.test\(/i.test(answer.text))
    .map((answer) => demandOf(version.codeOf(answer.children[0]), answer.line, 'validation'));
  const branches = changedNodes(version, BRANCHES).flatMap((branch) => {
    const guard = guardAt(version, branch) ?? incidentalGuard(version, branch);
    return guard ? { ...guard, branch } : [];
  });
  const found = [...branches, ...verdicts, ...preconditions(version), ...textGuards(version)];
  return found.filter(({ line }) => !isTestCode(version, line));
}

export function guardAt(version: Version, branch: SyntaxNode): Guard | undefined {
  const [condition, outcome] = [version.codeOf(conditionOf(branch)), outcomeOf(version, branch)];
  if (/\b(if|try)\b/.test(outcome.replace(/".*?"|'.*?'/g, ''))) return undefined;
  const exits = EXITS.test(outcome) && !LETS_PASS.test(outcome);
  if (exits && followsSecurityCheck(branch)) return guardOf(condition, branch.line, 'security');
  const purpose = purposeOf(condition, outcome);
  const validates = purpose !== 'security' && exits && isAboutInput(condition) && isInValidator(branch);
  if (validates) return guardOf(condition, branch.line, 'validation');
  return purpose === 'security' || (purpose && branch.closest(FUNCTIONS))
    ? guardOf(condition, branch.line, purpose)
    : undefined;
}

/** What a branch or a handler does, on one line. One that does much is no guard, and gives nothing. */
export function outcomeOf(version: Version, branch: SyntaxNode): string {
  const steps = statementsOf(branch.is(HANDLERS) ? branch.children.at(-1) : consequenceOf(branch));
  return steps.length > 3 ? '' : steps.map((step) => version.codeOf(step).replace(/\s+/g, ' ')).join(' ');
}

export function isInValidator(node: SyntaxNode): boolean {
  const owner = node.closest(FUNCTIONS);
  return VALIDATING_NAME.test(wordsOf((owner?.field('name') ?? owner?.parent?.field('name'))?.text ?? ''));
}

/** A branch that has no way out but the failure at its end. */
function incidentalGuard(version: Version, branch: SyntaxNode): Guard | undefined {
  const steps = statementsOf(consequenceOf(branch)).map((step) => version.codeOf(step));
  const last = steps.pop() ?? '';
  const fails = /^(return|throw|raise|panic)\b/.test(last) && (FAILS.test(last) || REFUSES_REQUEST.test(last));
  const isOnlyWayOut = !steps.some((step) => EXITS.test(step) || LETS_PASS.test(step));
  return fails && isOnlyWayOut && steps.length > 0
    ? guardOf(version.codeOf(conditionOf(branch)), branch.line, 'incidental')
    : undefined;
}

function preconditions(version: Version): Guard[] {
  return matching(changedLines(version, 'code'), PRECONDITION).map(({ key, line }) => {
    const statement = version.codeLines(line, line + MAX_CALL_LINES);
    const [demand = []] = linksOf(tokenize(statement.join('\n').replace(key, 'call(')))[0]?.args ?? [];
    const guard = demandOf(demand.join(' '), line, key === 'assert!(' ? 'incidental' : 'unnamed');
    return { ...guard, text: statement[0]?.trim() ?? '' };
  });
}

function purposeOf(condition: string, outcome: string): Purpose | undefined {
  if (SORTS_ERRORS.test(condition)) return undefined;
  const fails = FAILS.test(outcome);
  const isSecurity =
    REFUSES_REQUEST.test(outcome) ||
    (fails && NAMES_ATTACK.test(outcome)) ||
    (EXITS.test(outcome) && !LETS_PASS.test(outcome) && DISTRUST.test(condition)) ||
    LOCAL_ADDRESS.test(condition);
  if (isSecurity) return 'security';
  if (!fails || !isAboutInput(condition)) return undefined;
  return NAMES_BAD_VALUE.test(outcome) ? 'validation' : 'unnamed';
}

/** A check of constants, of the object's own state, of a type, or of another call's error guards against bugs. */
function isAboutInput(condition: string): boolean {
  if (!/[a-z]/.test(condition)) return false;
  return !/^(not |! ?|\( ?)*(self|this)\b|^\w*[eE]rr != nil|^let |\b(isinstance|typeof|instanceof)\b/.test(condition);
}

/** Whether a branch acts on the outcome of a call such as `checkSignature`, made in its head or just before it. */
function followsSecurityCheck(branch: SyntaxNode): boolean {
  const steps = branch.parent?.children ?? [];
  const isAboutError = /^(err != nil|!ok)$/.test(conditionOf(branch)?.text ?? '');
  const source = isAboutError ? (branch.field('initializer') ?? steps[steps.indexOf(branch) - 1]) : conditionOf(branch);
  const names = source?.findAll(CALLS).map((call) => wordsOf(calledName(call))) ?? [];
  return names.some((name) => [SENSITIVE_NAME, SENSITIVE, GUARDING].some((words) => words.test(name)));
}

/** Where there is no syntax tree, the outcome is on the condition's line or the next one with words. */
function textGuards(version: Version): Guard[] {
  if (version.language || !isCodeFile(version.path)) return [];
  return changedLines(version, 'code').flatMap(({ line, text }) => {
    const condition = TEXT_BRANCH.exec(text)?.[1];
    if (condition === undefined) return [];
    const outcome = EXITS.test(text)
      ? text
      : (version.codeLines(line + 1, line + 2).find((next) => /\w/.test(next)) ?? '');
    const purpose = purposeOf(condition, outcome);
    return purpose ? guardOf(condition, line, purpose) : [];
  });
}

/** A validator's answer or a precondition says what gets through, so its key is turned round to say what does not. */
function demandOf(text: string, line: number, purpose: Purpose): Guard {
  const refusal = tokenize(unchained(text)).map((token) => OPPOSITES.get(token) ?? token);
  return { ...guardOf(refusal.join(' '), line, purpose), text };
}

function guardOf(text: string, line: number, purpose: Purpose): Guard {
  return { key: canonical(withoutParentheses(tokenize(text))), line, text, purpose };
}

/** Python's `a < b < c` as two comparisons. */
export function unchained(condition: string): string {
  return condition.replace(/(<=?) (\w+) (<=?)/, '$1 $2 and $2 $3');
}
