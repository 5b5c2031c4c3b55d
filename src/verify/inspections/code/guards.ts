import { anyOf } from '../../../common/patterns';
import { BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calledName, conditionOf, consequenceOf, statementsOf } from '../../../syntax/statements';
import { canonical, isLiteral, tokenize, withoutParentheses, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, matching, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { SENSITIVE_NAME } from './security-words';

interface Guard extends Mark, Line {
  /** Whether it keeps out an attacker, rather than a mistake. */
  readonly isSecurity: boolean;
}

const REFUSES_REQUEST = anyOf(
  /\b(40[013]|41[35]|42[29])\b|Bad_?Request|Unauthori[sz]ed|Forbidden|Unprocessable|TooLarge|Validation(Error|Exception)|Permission|AccessDenied|Security(Error|Exception)|Suspicious/i,
  /\b(throw|raise|Err|errors|Errorf|bail)\b.*(traversal|escapes|outside|not allowed|denied|unsafe|untrusted|expired|too (large|long|big))/,
);
const GUARDED_GROUP = /^(admin|authed|authenticated|authori[sz]ed|protected|private|secured?)\b/;
const EXIT = /\b(return|throw|raise|continue|abort)\b/;
/** Conditions about where a path leads, who is asking, and what is allowed in. */
const DISTRUST = anyOf(
  /(starts_?with|HasPrefix)\(.*(root|base|dir|dest|folder)|["']\.\.[/\\]?["']|ends_?with\(+['"]\.|\b(content|mime)_?type\b|commonpath|IsLocal\(|__proto__/i,
  /["'](admin|owner|superuser)["']|\b(owner|author|user|tenant|account)(_?id)?\b.*[!=]=.*\b(user|session|claims)\b|(token|session|claims)\W.*(expir|revoked|\bexp\b)/i,
  /\b(allowed|allow_?list|white_?list|deny_?list|block_?list|black_?list|trusted)|max_?(upload|body|file|payload|request)/i,
);
const REFUSES_VALUE =
  /\b(ValueError|RangeError|IllegalArgumentException)\b|\b(throw|raise|Err|errors|Errorf|bail)\b.*(invalid|must |required|illegal|\b(Bad|Unsupported|Disallowed|Malformed)[A-Z]\w*|不合法|无效|非法|必须)/i;
/** Declared limits on input, and calls that apply them. */
const CONSTRAINT =
  /@(Valid|Validated|NotBlank|Size|Pattern|Email|Min|Max|Is[A-Z]\w+|MaxLength)\b(\([^)]*\))?|\b(validate|validate_\w+|validate[A-Z]\w*|full_clean|[vV]erify\w*|has(Any)?Authority|safeParse|escape\w*|[a-z]+Escape\w*|[A-Z]\w*EscapeString|EscapeString|htmlspecialchars|encodeURIComponent|\w*[sS]chema\.parse)(?=\()|\b(binding|validate):"[^"]+"|\b(z|Joi|yup)\.\w+\(\)\.(min|max|email|regex|url|uuid|int|pos)[^,]*|\bField\(.*\b(max_length|min_length|pattern|[gl][te])=.*/;
/** A query that is limited to the rows of whoever asks. */
const OWN_ROWS = anyOf(
  /\b(owner|user|author|tenant|org(ani[sz]ation)?|account|created_?by)(_?id)?["']? *(==?|:) *(self\.)?((req(uest)?|ctx|g|session)\.(user|tenant|auth)|current_?(user|tenant)|claims\.)/i,
  /\b(AND|WHERE) (\w+\.)?(owner|user|tenant|org|account)_id *=|\bcurrent_(user|account)\.\w+\.(find|where)\b/,
);

/** Checks of input that the change takes away, or after which more may get through. */
export function droppedGuards(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const added = introduced(files, guards);
  const isReplaced = (old: Guard): boolean =>
    added.some((next) => isWider(next.key, old.key) || (!old.isSecurity && isRephrased(next.key, old.key)));
  const isInLivingCode = ({ changed }: Placed<Mark>): boolean => changed.status !== 'deleted';
  return [
    ...lost(files, guards).filter((old) => !isReplaced(old)),
    ...lost(files, constraints),
    ...lost(files, middleware),
  ].filter(isInLivingCode);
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
      .filter((token) => isLiteral(token) || /^[<>=!|&/]/.test(token))
      .join(' ');
  return shape(condition) === shape(old);
}

export function guards(version: Version): Guard[] {
  return version.nodes(BRANCHES).flatMap((branch) => {
    const steps = statementsOf(consequenceOf(branch));
    const refusal =
      steps.length <= 3
        ? steps
            .map((step) => version.codeOf(step))
            .join(' ')
            .replace(/\s+/g, ' ')
        : '';
    const condition = conditionOf(branch);
    const isSecurity =
      REFUSES_REQUEST.test(refusal) ||
      (EXIT.test(refusal) && (DISTRUST.test(version.codeOf(condition)) || followsSecurityCheck(branch)));
    const refuses =
      !/\bif\b/.test(refusal) && (isSecurity || (REFUSES_VALUE.test(refusal) && isAboutInput(version, branch)));
    if (!refuses || isTestCode(version, branch.line)) return [];
    return {
      key: canonical(withoutParentheses(version.tokensOf(condition))),
      line: branch.line,
      text: condition?.text ?? '',
      isSecurity,
    };
  });
}

/** Whether a branch acts on the outcome of a call such as `checkSignature`, made in its head or just before it. */
function followsSecurityCheck(branch: SyntaxNode): boolean {
  const steps = branch.parent?.children ?? [];
  const isAboutError = /^err != nil$/.test(conditionOf(branch)?.text ?? '');
  const source = isAboutError ? (branch.field('initializer') ?? steps[steps.indexOf(branch) - 1]) : conditionOf(branch);
  return !!source?.findAll(CALLS).some((call) => SENSITIVE_NAME.test(wordsOf(calledName(call))));
}

/** A check of the object's own state guards against bugs, not input. */
function isAboutInput(version: Version, branch: SyntaxNode): boolean {
  return !/^(not |! ?|\( ?)*(self|this)\b/.test(version.codeOf(conditionOf(branch))) && !!branch.closest(FUNCTIONS);
}

function constraints(version: Version): (Mark & Line)[] {
  const ownRows = matching(version.code, OWN_ROWS).map((mark) => ({ ...mark, key: 'own rows' }));
  return [...matching(version.code, CONSTRAINT), ...ownRows].filter(({ line }) => !isTestCode(version, line));
}

/** What stands between a route's path and its handler. */
function middleware(version: Version): (Mark & Line)[] {
  const routes = version
    .nodes('call_expression')
    .filter((call) => /^(get|post|put|patch|delete|all)$/i.test(calledName(call)));
  return routes.flatMap((route) => {
    const [path, ...steps] = argumentsOf(route);
    if (!/^["'`]\//.test(path?.text ?? '') || isTestCode(version, route.line)) return [];
    const named = steps.slice(0, -1).filter((step) => step.is('identifier') || step.is('call_expression'));
    // So does the group that it is added to, where that is named for who may enter.
    const group =
      route
        .field('function')
        ?.children.slice(0, 1)
        .filter(({ text }) => GUARDED_GROUP.test(wordsOf(text))) ?? [];
    return [...group, ...named].map(({ text, line }) => ({ key: canonical(`${path?.text} ${text}`), line, text }));
  });
}
