// Whether a new expectation takes the place of an old one.
import { HANDLERS } from '../../../syntax/statements';
import { isData, isLiteral, isName, linksOf, splitAt, type Tokens } from '../../../syntax/tokens';
import type { Claim } from './claims';
import type { Held } from './held';
import { implies } from './implication';
import type { SourceEdits } from './obsolete';
import { fits, isSame, literalsIn, mentions } from './values';

/** A subject longer than this is a scenario, whose details are set-up. */
const MAX_INPUT_TOKENS = 60;
const FUNCTION_HEAD = /^(async )?(\( \) [-=]>|function \( \)|func \( \)|lambda :|\| \|) /;

/** With `edits`, the new one may also get at its subject in another way. */
export function replaces(next: Held, old: Held, edits?: SourceEdits): boolean {
  const isNear = next.home === old.home || next.home === '' || old.home === '';
  if (!isNear || !isAsFirm(next, old)) return false;
  if (old.kind === 'test')
    return (
      next.home === old.home &&
      (old.home !== '' || keepsLiterals(next.file.after.tokensOf(next.test?.body), old.file.before.tokensOf(old.node)))
    );
  if (implies(next.fullClaim, old.fullClaim, fits) || isNowThrowMatcher(next, old)) return true;
  if (!edits || old.kind === 'row' || isDoctored(next.fullClaim, old.fullClaim)) return false;
  if (implies(next.claim, old.claim, fits)) return true;
  const [subject = [], oldSubject = []] = [next.fullClaim.operands[0], old.fullClaim.operands[0]];
  const isSetUpAnew = (asked: Tokens, wasAsked: Tokens): boolean =>
    old.claim.relation === 'throws'
      ? callsAlike(subject, oldSubject)
      : asksAlike(asked, wasAsked, edits) && keepsLiterals(subject, oldSubject);
  return next.home === old.home && implies(next.claim, old.claim, isSetUpAnew);
}

export function isAsFirm(next: Held, old: Held): boolean {
  return next.limits.length <= old.limits.length;
}

/** Whether the variables of a claim now hold another input, another answer, or the old result worked over. */
function isDoctored(next: Claim, old: Claim): boolean {
  const [[subject = [], value = []], [oldSubject = [], oldValue = []]] = [next.operands, old.operands];
  const hasOtherAnswer =
    next.relation === old.relation && old.relation === 'equal' && !isData(oldValue) && hasOtherValues(value, oldValue);
  const isWorkedOver =
    oldSubject.includes('(') &&
    subject.length > oldSubject.length &&
    isWrapped(subject, oldSubject) &&
    next.relation === old.relation;
  return (
    hasOtherAnswer || isWorkedOver || (oldSubject.length <= MAX_INPUT_TOKENS && hasOtherValues(subject, oldSubject))
  );
}

/** The same expression with other literals or constants, or with some of them left out. */
function hasOtherValues(next: Tokens, old: Tokens): boolean {
  const isValue = (token: string): boolean => isLiteral(token) || /^[A-Z][A-Z_\d]+$/.test(token);
  const shapeOf = (tokens: Tokens): string =>
    [...new Set(tokens.filter((token) => isName(token) && !isValue(token)))].join();
  return (
    shapeOf(next) === shapeOf(old) &&
    !isSame(next.filter(isValue), old.filter(isValue)) &&
    literalsIn(next).length <= literalsIn(old).length
  );
}

/** `sorted(run(1))[0]` wraps `run(1)[0]`. */
function isWrapped(next: Tokens, old: Tokens): boolean {
  const end = old.lastIndexOf(')') + 1;
  return mentions(next, old.slice(0, end)) && isSame(next.slice(next.length - (old.length - end)), old.slice(end));
}

/** The same field or call, of an object that the test now builds in another way. */
function asksAlike(next: Tokens, old: Tokens, { signatures }: SourceEdits): boolean {
  const lastSteps = (tokens: Tokens): Tokens[] => splitAt(tokens, '.').slice(tokens.at(-1) === 'length' ? -2 : -1);
  const [[step = [], ...rest], [oldStep = [], ...oldRest]] = [lastSteps(next), lastSteps(old)];
  const [link, oldLink] = [linksOf(step), linksOf(oldStep)];
  if (
    link.length !== 1 ||
    oldLink.length !== 1 ||
    rest.length !== oldRest.length ||
    (isWrapped(next, old) && next.length > old.length && old.includes('('))
  )
    return false;
  const isVariable = next.length === 1 && old.length === 1;
  const { name = '', args } = oldLink[0] ?? {};
  if (link[0]?.name !== name) return false;
  if (!args) return isVariable || isSame(step, oldStep);
  const plain = (list: readonly Tokens[] = []): Tokens =>
    list.flatMap((argument) => (argument[1] === '=' ? argument.slice(2) : argument));
  return signatures.has(name) || isSame(plain(link[0].args), plain(args));
}

/** Whether two pieces of code that must throw end in a call of the same function. */
function callsAlike(next: Tokens, old: Tokens): boolean {
  const calls = (tokens: Tokens): string[] =>
    tokens.filter((token, index) => isName(token) && tokens[index + 1] === '(');
  const body = old.slice(FUNCTION_HEAD.exec(old.join(' '))?.[0].trim().split(' ').length ?? 0);
  const isScenario = body.length > MAX_INPUT_TOKENS;
  return (
    body.length === 0 ||
    ((isScenario || keepsLiterals(next, body)) &&
      (calls(body).length === 0 || calls(body).some((name) => next.includes(name))))
  );
}

function keepsLiterals(next: Tokens, old: Tokens): boolean {
  return literalsIn(old).every((literal) => next.includes(literal));
}

/** What a `catch` asserted of the error has become the argument of `toThrow` or the like. */
function isNowThrowMatcher({ claim }: Held, old: Held): boolean {
  const expected = old.claim.operands.flat().filter((token) => /^["A-Z]/.test(token));
  const isAboutError =
    !!old.node.closest(HANDLERS) || /^(threw|thrown|caught|raised)/.test(old.claim.operands[0]?.[0] ?? '');
  return (
    claim.relation === 'throws' &&
    !claim.negated &&
    isAboutError &&
    expected.every((token) => claim.operands.flat().includes(token))
  );
}
