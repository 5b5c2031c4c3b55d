// What an assertion says, whichever framework it is written for.
import {
  isLiteral,
  linksOf,
  numberOf,
  splitAt,
  withoutParentheses,
  type Link,
  type Tokens,
} from '../../../syntax/tokens';
import { OPERATORS, readMatcher, type Matcher, type Relation } from './relations';

export interface Claim extends Matcher {
  /** The matcher's name, which alone tells `partial` and `other` claims apart. */
  readonly word: string;
  /** Without the failure message. */
  readonly operands: readonly Tokens[];
  /** The error that a `close` claim allows, where it is written as a number. */
  readonly tolerance?: number;
}

/** Calls that take the value under test, with the matchers chained after them. */
export const SUBJECT_CALL = /^(expect|Expect|expectTypeOf|soft|poll|assertThat\w*|assert_that|verify|Eventually|Ω)$/;
export const ASSERTING_CALL = /^_?(debug_|prop_)?(assert|Assert|expect[A-Z_])|^(raises|warns|fail)$/;

const DESCRIPTIONS = new Set(['as', 'describedAs', 'withFailMessage', 'withContext']);
const NESTING_MATCHERS = new Set(['To', 'ToNot', 'NotTo', 'Should', 'ShouldNot', 'is', 'not']);
const COMPARING_CALL = /^(equals|Equal|DeepEqual|Is|isclose|allclose)$/;
const OPPOSITE_BOUNDS: Partial<Record<Relation, Relation>> = {
  greater: 'atMost',
  atLeast: 'less',
  less: 'atLeast',
  atMost: 'greater',
};

/** Of a call such as `expect(a).toBe(b)`, `assertEquals(b, a)` or `require.Equal(t, b, a)`. None where a matcher is missing. */
export function claimsOfCall(tokens: Tokens): Claim[] {
  // Truth puts a message before its subject.
  const links = linksOf(tokens).flatMap((link) =>
    link.name === 'assertWithMessage' ? [] : link.name === 'that' ? { ...link, name: 'assertThat' } : link,
  );
  const should = tokens.indexOf('should');
  if (should > 0) return chainedClaims(tokens.slice(0, should - 1), linksOf(tokens.slice(should + 1)));
  const opener = links.findIndex(({ name, args }) => args && SUBJECT_CALL.test(name));
  const isChained = opener >= 0 && !links.slice(0, opener).some(({ args }) => args);
  if (!isChained) return links.flatMap((link, index) => (link.args ? plainClaims(link, links.slice(0, index)) : []));
  const [subject = [], matcher] = links[opener]?.args ?? [];
  const chain = links.slice(opener + 1);
  if (links[opener]?.name === 'verify') {
    // Mockito's second argument says how often.
    const word = `${matcher?.join('') ?? 'times(1)'} ${chain[0]?.name} `;
    return [{ relation: 'other', negated: false, word, operands: [subject, ...(chain[0]?.args ?? [])] }];
  }
  return chainedClaims(subject, chain.length === 0 && matcher ? [{ name: 'is', args: [matcher] }] : chain);
}

/** Of an expression that must be true or, with `negated`, false. */
export function claimsOfCondition(condition: Tokens, negated = false): Claim[] {
  const tokens = withoutParentheses(condition);
  const [all, any] = [splitAt(tokens, '&&', 'and'), splitAt(tokens, '||', 'or')];
  const [conjuncts, alternatives] = negated ? [any, all] : [all, any];
  if (conjuncts.length > 1 && (negated || any.length === 1)) {
    return conjuncts.flatMap((part) => claimsOfCondition(part, negated));
  }
  const whole: Claim = { relation: 'truthy', negated, word: '', operands: [tokens] };
  if (alternatives.length > 1 || splitAt(tokens, ',', 'for').length > 1) return [whole];
  if (tokens[0] === '!' || tokens[0] === 'not') return claimsOfCondition(tokens.slice(1), !negated);
  return [comparison(tokens, negated) ?? comparingCall(tokens, negated) ?? whole];
}

function comparison(tokens: Tokens, negated: boolean): Claim | undefined {
  for (const [word, matcher] of Object.entries(OPERATORS)) {
    const [left, right, ...more] = splitAt(tokens, word);
    if (!left || !right || more.length > 0) continue;
    const isDenied = left.at(-1) === 'not' || right[0] === 'not';
    const operands = [left.at(-1) === 'not' ? left.slice(0, -1) : left, right[0] === 'not' ? right.slice(1) : right];
    return simplified({ ...matcher, negated: (matcher.negated !== isDenied) !== negated, word, operands });
  }
  return undefined;
}

function comparingCall(tokens: Tokens, negated: boolean): Claim | undefined {
  const { name = '', args = [] } = linksOf(tokens).at(-1) ?? {};
  if (/^is_?empty$/i.test(name)) {
    return simplified({ relation: 'length', negated, word: 'empty', operands: [tokens.slice(0, -4)] });
  }
  if (!COMPARING_CALL.test(name)) return undefined;
  const operands = args.length > 1 ? args : [tokens.slice(0, tokens.lastIndexOf(name) - 1), ...args];
  return simplified({ ...readMatcher(name), negated, operands });
}

function chainedClaims(subject: Tokens, chain: readonly Link[]): Claim[] {
  const isDenied = chain.some(({ name }) => /^(not|ToNot|NotTo|ShouldNot)$/.test(name));
  // Chai ends a chain with a property; in Jest, a matcher that is not called checks nothing.
  const isMatcher = (link: Link): boolean =>
    !!link.args || (link === chain.at(-1) && !/^(to[A-Z]|resolves|rejects)/.test(link.name));
  return chain
    .filter((link) => isMatcher(link) && !DESCRIPTIONS.has(link.name))
    .flatMap(({ name, args = [] }) => {
      const inner = NESTING_MATCHERS.has(name) ? linksOf(args[0] ?? []) : [];
      if (inner.length === 1 && inner[0]?.args) {
        return chainedClaims(subject, isDenied ? [{ name: 'not' }, ...inner] : inner);
      }
      const matcher = readMatcher(name === 'not' ? 'is' : name);
      const isOfRejection = matcher.relation !== 'throws' && chain.some((link) => link.name === 'rejects');
      const operands = [isOfRejection ? ['rejection', '(', ...subject, ')'] : subject, ...args];
      return claims({ ...matcher, negated: matcher.negated !== isDenied, operands });
    });
}

function plainClaims({ name, args = [] }: Link, before: readonly Link[]): Claim[] {
  const matcher = readMatcher(name);
  const given = args.filter((argument, index) => index > 0 || !/^(t|tb|\w+ \. T \( \))$/.test(argument.join(' ')));
  // A mock or a request that asserts on itself is the subject.
  const subject = before
    .map((link) => link.name)
    .filter((part) => !/^(self|assert|require|Assert\w*|t|pytest|strict)$/.test(part));
  const arity = { truthy: 1, defined: 1, throws: Infinity, other: Infinity, close: 4 }[matcher.relation as string] ?? 2;
  const isText = (argument: Tokens | undefined): boolean => !!argument?.[0]?.startsWith('"');
  // JUnit 4 puts the message first.
  const hasMessageFirst =
    /^assert[A-Z]/.test(name) && given.length > arity && isText(given[0]) && !isText(given[arity]);
  const operands = given.slice(hasMessageFirst ? 1 : 0);
  const isApproximate = matcher.relation === 'equal' && numberOf(operands[2]) !== undefined;
  if (isApproximate) return claims({ ...matcher, relation: 'close', operands });
  const isAboutItself = subject.length > 0 && (name.startsWith('assert_') || matcher.relation === 'other');
  return claims({ ...matcher, operands: isAboutItself ? [subject, ...operands] : operands.slice(0, arity) });
}

function claims(claim: Claim): Claim[] {
  const [first, ...rest] = claim.operands;
  const isCondition = claim.relation === 'truthy' && first;
  if (isCondition) return claimsOfCondition(first, claim.negated);
  return [simplified(claim.relation === 'defined' && rest.length > 0 ? { ...claim, operands: [first ?? []] } : claim)];
}

/** One form for the many ways to say one thing. */
function simplified(claim: Claim): Claim {
  const { relation, negated, operands } = claim;
  if (relation === 'length') {
    return {
      ...claim,
      relation: 'equal',
      operands: [[...(operands[0] ?? []), '.', 'length'], claim.word === 'empty' ? ['0'] : (operands[1] ?? [])],
    };
  }
  const bound = OPPOSITE_BOUNDS[relation];
  if (bound && negated) return { ...claim, relation: bound, negated: false };
  if (relation === 'close') {
    return { ...claim, operands: operands.slice(0, 2), tolerance: toleranceOf(claim.word, operands.slice(2)) };
  }
  if (relation !== 'equal') return claim;
  for (const [index, operand] of operands.slice(0, 2).entries()) {
    const other = operands[1 - index] ?? [];
    const { name, args = [] } = linksOf(operand).at(-1) ?? {};
    const literal = operand.length === 1 && isLiteral(operand[0] ?? '') ? operand[0] : undefined;
    if (name === 'approx') return simplified({ ...claim, relation: 'close', word: name, operands: [other, ...args] });
    if (/^(true|false)$/i.test(literal ?? '')) {
      return { ...claim, relation: 'truthy', negated: negated !== /false/i.test(literal ?? ''), operands: [other] };
    }
    if (/^(null|nil|None|undefined)$/.test(literal ?? '')) {
      return { ...claim, relation: 'defined', negated: !negated, operands: [other] };
    }
  }
  return { ...claim, operands: operands.slice(0, 2).map(withLength) };
}

/** `len(a)`, `a.size()` and `a.len()` all become `a.length`. */
function withLength(tokens: Tokens): Tokens {
  const [call, ...more] = linksOf(tokens);
  if (call?.name === 'len' && more.length === 0 && tokens.at(-1) === ')') {
    return [...tokens.slice(2, -1), '.', 'length'];
  }
  return /^\. (size|len|length) \( \)$/.test(tokens.slice(-4).join(' ')) ? [...tokens.slice(0, -3), 'length'] : tokens;
}

function toleranceOf(word: string, args: readonly Tokens[]): number | undefined {
  const amounts = args.flatMap((argument) => {
    const inner = linksOf(argument).at(-1)?.args?.[0] ?? argument;
    const amount = numberOf(splitAt(inner, '=').at(-1));
    if (amount === undefined) return [];
    const countsDigits =
      /^(places|decimal)$/.test(argument[0] ?? '') ||
      (/^(closeto|almostequal)$/.test(word) && /^-?\d+$/.test(argument.join('')));
    return countsDigits ? 10 ** -amount / 2 : amount;
  });
  const byDefault: Record<string, number> = { closeto: 0.005, almostequal: 5e-8 };
  return args.length === 0 ? (byDefault[word] ?? 1e-6) : amounts.length > 0 ? Math.max(...amounts) : undefined;
}
