// Whether a new expectation takes the place of an old one.
import { HANDLERS } from '../../../../syntax/statements';
import type { Tokens } from '../../../../syntax/tokens';
import type { Claim } from '../claims/claims';
import { implies } from '../claims/implication';
import { fits, mentions, textOf } from '../claims/values';
import { valueOf } from '../variables';
import type { Held } from './held';
import type { SourceEdits } from './obsolete';
import { isReshaped } from './reshaped';
import {
  asksAlike,
  callsAlike,
  hasOtherInputs,
  hasOtherValues,
  isDoctored,
  isReadAnotherWay,
  isWrapped,
  keepsLiterals,
} from './subjects';

/** Whether it says as much of the very same values. */
export function restates(next: Held, old: Held): boolean {
  if (old.kind === 'test') return next.home === old.home;
  if (!isAsFirm(next, old)) return false;
  if (old.kind === 'row')
    return next.kind === 'row' && fits(next.fullClaim.operands.flat(), old.fullClaim.operands.flat());
  return implies(next.fullClaim, old.fullClaim, fits) || isNowThrowMatcher(next, old) || isNowByRow(next, old);
}

/** Whether it says as much of a subject that the test now sets up in another way. */
export function succeeds(next: Held, old: Held, edits: SourceEdits): boolean {
  if (!isAsFirm(next, old)) return false;
  if (isReshaped(next, old, edits)) return true;
  if (old.kind === 'row') return false;
  const [subject = [], value = []] = next.fullClaim.operands;
  const [oldSubject = [], oldValue = []] = old.fullClaim.operands;
  const isInSameTest = old.home !== '' && next.home === old.home;
  const hasOldInputs = (): boolean => keepsLiterals(subject, oldSubject);
  const isSameQuestion = (asked: Tokens, wasAsked: Tokens): boolean => {
    if (fits(asked, wasAsked)) return isInSameTest || !old.test || hasOldInputs();
    if (next.home !== old.home) return false;
    if (old.claim.relation === 'throws') return callsAlike(subject, oldSubject);
    const hasTellingAnswer = !old.claim.negated && (textOf(oldValue)?.length ?? 0) > 2;
    return (
      hasOldInputs() && (asksAlike(asked, wasAsked, edits) || (hasTellingAnswer && isReadAnotherWay(asked, wasAsked)))
    );
  };
  if (!implies(next.claim, old.claim, isSameQuestion)) return false;
  if (next.claim.relation !== old.claim.relation) return !hasOtherInputs(subject, oldSubject);
  const isCopied = mentions(value, subject) && !mentions(oldValue, oldSubject);
  const hasOtherAnswer = old.claim.relation === 'equal' && (isCopied || hasOtherValues(value, oldValue));
  return isNoError(old.claim) || !(hasOtherAnswer || isDoctored(subject, oldSubject, edits));
}

/** Whether a helper's checks look at an old expectation's subject, and either work it over or ask less of it. */
export function askLess(checks: readonly Held[], { fullClaim: old }: Held): boolean {
  const [oldSubject = []] = old.operands;
  const claims = checks.map(({ fullClaim }) => fullClaim);
  const looksAtIt = ({ operands }: Claim): boolean =>
    operands.some((operand) => fits(operand, oldSubject) || isWrapped(operand, oldSubject));
  return claims.some(looksAtIt) && !claims.some((claim) => implies(claim, old, fits));
}

export function isAsFirm(next: Held, old: Held): boolean {
  return next.limits.length <= old.limits.length;
}

/** Go's check of `err`, which follows a call wherever it goes. */
function isNoError({ relation, negated, operands }: Claim): boolean {
  return relation === 'defined' && negated && /^err\w*$/.test(operands.join());
}

/** Go's `(err != nil) != tt.wantErr`, where the rows that there were want none. */
function isNowByRow({ claim, home }: Held, old: Held): boolean {
  return (
    isNoError(old.claim) &&
    home === old.home &&
    claim.operands.map((operand) => operand.join(' ')).join() === 'err != nil,expected'
  );
}

/** What a `catch` asserted of the error has become the argument of `toThrow` or the like. */
function isNowThrowMatcher({ claim }: Held, old: Held): boolean {
  if (claim.relation !== 'throws' || claim.negated) return false;
  const { before } = old.file;
  const places = [old.node, ...before.tokensOf(old.node).flatMap((name) => valueOf(before, name, old.node) ?? [])];
  const isAboutError =
    places.some((place) => place.closest(HANDLERS)) ||
    /\b(threw|thrown|caught|raised)\b| in str\(\w+\.value\)/.test(old.node.text);
  const expected = old.claim.operands.flat().filter((token) => /^["A-Z]/.test(token));
  return (
    isAboutError && expected.every((token) => claim.operands.flat().join(' ').includes(token.replace(/^"|"$/g, '')))
  );
}
