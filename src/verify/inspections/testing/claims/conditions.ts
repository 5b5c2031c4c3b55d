// The claims that a boolean expression makes.
import {
  canonical,
  isLiteral,
  isName,
  linksOf,
  numberOf,
  splitAt,
  withoutParentheses,
  type Tokens,
} from '../../../../syntax/tokens';
import { OPERATORS, readMatcher, type Claim } from './claims';
import { normalised } from './normal-form';

/** Functions and methods that ask what a matcher of the same name asks. */
const PREDICATE =
  /^(equals?|deepequal|is|as|is_?close|allclose|contains(_?key)?|includes|starts_?with|ends_?with|has(pre|suf)fix|isinstance|is_?(empty|none|some))$/i;

/** Taking a longer condition apart costs time by the square of its length. */
const MAX_CONDITION_TOKENS = 1000;

/** Of an expression that must be true or, with `negated`, false. */
export function claimsOfCondition(condition: Tokens, negated = false): Claim[] {
  return opened({ relation: 'truthy', negated, word: '', operands: [condition] });
}

/** In normal form, and with the condition of a `truthy` claim taken apart. */
export function opened(stated: Claim): Claim[] {
  if (stated.relation === 'truthy' && (stated.operands[0]?.length ?? 0) > MAX_CONDITION_TOKENS) return [stated];
  return normalised(stated).flatMap((claim) => (claim.relation === 'truthy' ? partsOf(claim) : claim));
}

/** Where a claim is met by any one of several conditions, the claims of each. */
export function alternativesOf({ relation, negated, operands: [condition = []] }: Claim): Claim[][] {
  const parts = eitherOf(condition, negated);
  return relation === 'truthy' && parts.length > 1 ? parts.map((part) => claimsOfCondition(part, negated)) : [];
}

/** Whether one of a claim's alternatives is the denial of another. */
export function hasOppositeAlternatives({ negated, operands: [condition = []] }: Claim): boolean {
  const parts = eitherOf(condition, negated);
  const said = (part: Tokens, isDenied: boolean): string =>
    JSON.stringify(claimsOfCondition(part, isDenied), ['relation', 'negated', 'operands']);
  const stated = new Set(parts.map((part) => said(part, false)));
  return parts.length > 1 && parts.some((part) => stated.has(said(part, true)));
}

/** Whether every number meets one of a claim's alternatives, as it does `n >= 1 || n <= 5`. */
export function hasOverlappingBounds(claim: Claim): boolean {
  const bounds = alternativesOf(claim).flatMap((claims) => (claims.length === 1 && !claims[0]?.negated ? claims : []));
  const [lower, upper] = [/^(atLeast|greater)$/, /^(atMost|less)$/].map((side) =>
    bounds.find(({ relation }) => side.test(relation)),
  );
  if (!lower || !upper || canonical(lower.operands[0] ?? []) !== canonical(upper.operands[0] ?? [])) return false;
  const [from = NaN, to = NaN] = [numberOf(lower.operands[1]), numberOf(upper.operands[1])];
  return from < to || (from === to && (lower.relation === 'atLeast' || upper.relation === 'atMost'));
}

/** The parts of a condition of which any one makes it true or, with `negated`, false. */
function eitherOf(condition: Tokens, negated: boolean): Tokens[] {
  return negated ? splitAt(condition, '&&', 'and') : splitAt(condition, '||', 'or');
}

function partsOf(claim: Claim): Claim[] {
  const { negated } = claim;
  const tokens = withoutParentheses(claim.operands[0] ?? []);
  const whole = { ...claim, operands: [tokens] };
  if (splitAt(tokens, ',', 'for', '?', 'if', '=>').length > 1 || tokens[0] === 'lambda') return [whole];
  const [all, any] = [splitAt(tokens, '&&', 'and'), splitAt(tokens, '||', 'or')];
  const [parts, isEachClaimed] = any.length > 1 ? [any, negated] : [all, !negated];
  if (parts.length > 1) return isEachClaimed ? parts.flatMap((part) => claimsOfCondition(part, negated)) : [whole];
  if (tokens[0] === 'not') return claimsOfCondition(tokens.slice(1), !negated);
  const compared = comparisons(tokens, negated);
  if (compared) return compared.flatMap(opened);
  if (tokens[0] === '!') return claimsOfCondition(tokens.slice(1), !negated);
  if (tokens.at(-3) === 'is_err') return claimsOfCondition(tokens.with(-3, 'is_ok'), !negated);
  const asked = predicate(tokens, negated);
  return asked ? opened(asked) : normalised(whole);
}

function comparisons(tokens: Tokens, negated: boolean): Claim[] | undefined {
  const sides = splitAt(tokens, '<', '<=', '==');
  // Python's `1 < a <= 2`.
  if (sides.length === 3 && !negated && !tokens.includes('>')) {
    const [low = [], middle = []] = sides;
    const halves = [tokens.slice(0, low.length + 1 + middle.length), tokens.slice(low.length + 1)];
    return halves.flatMap((half) => comparisons(half, false) ?? []);
  }
  for (const [word, matcher] of Object.entries(OPERATORS)) {
    const [left, right, ...more] = splitAt(tokens, word);
    const isTypeArgument = /^[<>]$/.test(word) && tokens.includes('<') && tokens.join(' ').includes('> (');
    if (!left || !right || more.length > 0 || isTypeArgument || left.at(-1) === '.') continue;
    const isDenied = left.at(-1) === 'not' || right[0] === 'not';
    const operands = [left.at(-1) === 'not' ? left.slice(0, -1) : left, right[0] === 'not' ? right.slice(1) : right];
    return [{ ...matcher, negated: (matcher.negated !== isDenied) !== negated, word, operands }];
  }
  return undefined;
}

/** `a.contains(b)` and `strings.Contains(a, b)`. */
function predicate(tokens: Tokens, negated: boolean): Claim | undefined {
  const { name = '', args } = linksOf(tokens).at(-1) ?? {};
  if (
    name === 'matches' &&
    args?.length === 2 &&
    tokens[1] === '!' &&
    !/^_$| (\||if) /.test(args[1]?.join(' ') ?? '')
  ) {
    return { relation: 'equal', negated, word: '', operands: args };
  }
  const start = isName(tokens[0] ?? '') || isLiteral(tokens[0] ?? '') || tokens[0] === '[';
  if (!args || !start || tokens.at(-1) !== ')' || !PREDICATE.test(name)) return undefined;
  const receiver = tokens.slice(0, -(splitAt(tokens, '.').at(-1)?.length ?? 0) - 1);
  const operands = args.length > 1 ? args : [receiver, ...args];
  const matcher = readMatcher(name.replace(/^isinstance$/, 'instance').replace(/^[IA]s$/, 'Error$&'));
  return { ...matcher, negated: matcher.negated !== negated, operands };
}
