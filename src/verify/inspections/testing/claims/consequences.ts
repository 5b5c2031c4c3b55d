// What a claim about a whole says of its parts.
import { isData, type Tokens } from '../../../../syntax/tokens';
import type { Claim } from './claims';
import { normalised } from './normal-form';
import { fieldsOf, itemsOf, textOf } from './values';

/** The claims that together say what one does: an object that is matched in part is one claim for each field. */
export function demandsOf(claim: Claim): Claim[] {
  const [, value = []] = claim.operands;
  const isPartial = claim.relation === 'equal' && value[2] === 'objectContaining';
  if (claim.negated || (claim.relation !== 'subset' && !isPartial)) return [claim];
  const parts = fieldClaims(claim, isPartial ? value.slice(4, -1) : value);
  return parts.length > 0 ? parts.flatMap(exact).flatMap(demandsOf) : [claim];
}

/** The claim, and what it says of its subject's fields, items and length. */
export function consequencesOf(claim: Claim): Claim[] {
  const [subject = [], value = [], ...options] = claim.operands;
  if (claim.negated || claim.relation !== 'equal') return [claim];
  const mirrored = isData(value) ? [] : [{ ...claim, operands: [value, subject, ...options] }];
  const items = /^(\[|\(|listOf$)/.test(value[0] ?? '') ? itemsOf(value) : undefined;
  const about = (path: Tokens, part: Tokens): Claim => ({
    ...claim,
    word: '',
    operands: [[...subject, ...path], part],
  });
  const parts = [
    ...fieldClaims(claim, value),
    ...(items?.map((item, index) => about(['[', String(index), ']'], item)) ?? []),
    ...(items || textOf(value) === '' ? [about(['.', 'length'], [String(items?.length ?? 0)])] : []),
  ];
  // Rust's `unwrap` is respelled away, so `Ok(1)` has to stand for `1` too.
  const unwrapped = /^(Ok|Some)$/.test(value[0] ?? '') ? [about([], value.slice(2, -1))] : [];
  const isEmpty = subject.at(-1) === 'length' && value.join() === '0';
  const blanks = isEmpty
    ? [['""'], ['[', ']']].map((blank) => ({ ...claim, operands: [subject.slice(0, -2), blank] }))
    : [];
  return [claim, ...mirrored, ...blanks, ...[...parts, ...unwrapped].flatMap(exact).flatMap(consequencesOf)];
}

/** In normal form, in which to equal `true` is to be exactly that. */
function exact(part: Claim): Claim[] {
  const isWord = part.operands[1]?.length === 1 && !/^["\d]/.test(part.operands[1].join()) && isData(part.operands[1]);
  return isWord
    ? normalised(part).map((claim) => (claim.relation === 'truthy' ? { ...claim, word: 'exactly' } : claim))
    : [part];
}

function fieldClaims({ relation, operands: [subject = []] }: Claim, value: Tokens): Claim[] {
  return fieldsOf(value).map(([name, part]) => ({
    relation: relation === 'subset' && part[0] === '{' ? relation : 'equal',
    negated: false,
    word: '',
    operands: [[...subject, '.', name], part],
  }));
}
