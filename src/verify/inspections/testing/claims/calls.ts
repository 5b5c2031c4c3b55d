// The claims of a call that asserts, in each of the shapes that libraries give it.
import { canonical, linksOf, numberOf, splitAt, type Link, type Tokens } from '../../../../syntax/tokens';
import { readMatcher, type Claim, type Matcher, type Relation } from './claims';
import { opened } from './conditions';

/** Calls that take the value under test, with the matchers chained after them. */
const SUBJECT_CALL =
  /^(expect|Expect|expectTypeOf|expectAsync|expectThat|expect_that|soft|poll|assertThat\w*|assert_that|that|Eventually|Consistently|Ω)$/;
/** Links after which a chain stops acting and starts to check. */
const TURNING_LINK =
  /^([sS]hould|EXPECT|expect(Status|Body\w*|Header|Next\w*|Error\w*|Complete)?|andExpect\w*|assert|then|expects)$/;

const NOT_A_MATCHER =
  /^(as|describedAs|withFailMessage|withContext|overridingErrorMessage|andDo|andReturn|log|end|catch|(DoAnd)?Return|Do|returns|Should|should|EXPECT|assert|then)$/;
/** Links that choose what the matchers after them look at. */
const NAVIGATION =
  /^(extracting|flatExtracting|filteredOn|first|last|element|singleElement|size|cause|rootCause|ignoring\w+|using(?!RecursiveComparison)\w+|has\w+That)$/;
const NESTING_MATCHER = /^(To|ToNot|NotTo|Should|ShouldNot|is|not)$/;
const DENIAL = /^(not|ToNot|NotTo|ShouldNot|not_to|to_not|should_not)$/;
const LIBRARY = /^(self|\$?this|assert\w*|require|\w*Assert\w*|t|pytest|strict|np|numpy|pd|testing|torch|check|insta)$/;
/** JUnit's and testify's. The order counts where neither value looks like the expected one. */
const EXPECTED_FIRST = /^(assert(Array|Iterable)?Equals|assertSame|Equal(Values)?f?|Same)$/;
const ARITIES: Partial<Record<Relation, number>> = {
  truthy: 1,
  defined: 1,
  throws: Infinity,
  other: Infinity,
  close: 4,
};
/** Arguments that change how a failure is told or how long it is waited for, and not what passes. */
const REMARK = /^(\{ )?(msg|err_msg|message|timeout|reason) [=:] [^,]*$/;
const FLUENT_EXPECT: Matcher = { relation: 'other', negated: false, word: 'expect' };
const COUNTS: Record<string, Relation> = {
  atLeast: 'atLeast',
  atLeastOnce: 'atLeast',
  atMost: 'atMost',
  atMostOnce: 'atMost',
};

/** Of `expect(a).toBe(b)`, `assertEquals(b, a)`, `a.should.equal(b)` and the like. None where a matcher is missing. */
export function claimsOfCall(call: Tokens): Claim[] {
  const tokens = withTypesAsArguments(call);
  const links = linksOf(tokens).filter(({ name }) => name !== 'assertWithMessage');
  const first = links.findIndex(({ args }) => args);
  const { name = '', args: [subject = [], second] = [] } = links[first] ?? {};
  const chain = links.slice(first + 1);
  if (name === 'verify' && (first === 0 || chain.length > 0)) return verified(subject, second, chain);
  if (/^assertThat(ThrownBy|\w*Exception\w*)$/.test(name)) return thrown(links.slice(first));
  if (SUBJECT_CALL.test(name))
    return chained(subject, chain.length === 0 && second ? [{ name: 'is', args: [second] }] : chain);
  if (name === 'then' && chain[0]?.name === 'should') return verified(subject, chain[0].args?.[0], chain.slice(1));
  const turn = tokens.findIndex((token, index) => tokens[index - 1] === '.' && isTurn(tokens, index, token));
  if (turn > 0 && !LIBRARY.test(tokens[turn - 2] ?? ''))
    return chained(tokens.slice(0, turn - 1), linksOf(tokens.slice(turn)));
  return links.flatMap((link, index) => (link.args ? plain(link, links.slice(0, index)) : []));
}

function isTurn(tokens: Tokens, index: number, token: string): boolean {
  if (!TURNING_LINK.test(token)) return false;
  const before = tokens.slice(0, index);
  const isOutside = before.filter((part) => part === '(').length === before.filter((part) => part === ')').length;
  return isOutside && (!/^(then|assert)$/.test(token) || tokens[index + 2] === ')');
}

/** `toEqualTypeOf<A>()` becomes `toEqualTypeOf(A)`. */
function withTypesAsArguments(tokens: Tokens): Tokens {
  const open = tokens.findIndex(
    (token, index) => token === '<' && /^(to[A-Z]|expect|assert|Throws|should)/.test(tokens[index - 1] ?? ''),
  );
  const close = tokens.findIndex((token, index) => index > open && token === '>' && tokens[index + 1] === '(');
  if (open < 0 || close < 0) return tokens;
  const types = ['[', ...tokens.slice(open + 1, close), ']'];
  return [...tokens.slice(0, open), '(', ...types, ',', ...tokens.slice(close + 2)];
}

function chained(start: Tokens, chain: readonly Link[]): Claim[] {
  const isDenied = chain.some(({ name }) => DENIAL.test(name));
  const has = (word: string): boolean => chain.some(({ name, args }) => name === word && !args);
  let subject = start;
  return chain.flatMap((link) => {
    const { name, args = [] } = link;
    if (NAVIGATION.test(name))
      subject = [...subject, '.', name.replace(/^has(\w+)That$/, 'get$1'), '(', ...args.flat(), ')'];
    const inner = NESTING_MATCHER.test(name) ? linksOf(args[0] ?? []) : [];
    if (inner.length === 1 && inner[0]?.args) return chained(subject, isDenied ? [{ name: 'not' }, ...inner] : inner);
    if (!isMatcher(link, link === chain.at(-1))) return [];
    const matcher = name === 'expect' ? FLUENT_EXPECT : readMatcher(name === 'not' ? 'is' : name);
    const looked = has('rejects') && matcher.relation !== 'throws' ? ['rejection', '(', ...subject, ')'] : subject;
    // Chai's `equal` asks for the same object, and its `include` makes the next matcher partial.
    const word =
      name === 'equal' && !has('deep') ? 'same' : `${has('include') || has('any') ? 'some ' : ''}${matcher.word}`;
    const operands = [looked, ...args.filter((argument) => !isWait(argument))];
    return opened({ ...matcher, word, negated: matcher.negated !== isDenied, operands });
  });
}

/** Chai ends a chain with a property; any other matcher that is not called checks nothing. */
function isMatcher({ name, args }: Link, isLast: boolean): boolean {
  if (NAVIGATION.test(name) || name === 'usingRecursiveComparison') return false;
  if (args) return !NOT_A_MATCHER.test(name) || (name === 'should' && args.length > 0);
  return (
    isLast && !/^(to([A-Z]|$)|be$|resolves|rejects|should$|(eql?|equals?|include|contain|throw|match)$)/.test(name)
  );
}

function isWait(argument: Tokens): boolean {
  return /^\{ timeout : \w+ \}$|^done$/.test(canonical(argument));
}

/** Mockito's second argument says how often. */
function verified(mock: Tokens, mode: Tokens = [], [method]: readonly Link[]): Claim[] {
  if (!method) return [];
  const { name = 'times', args = [] } = linksOf(mode).at(-1) ?? {};
  const count = name === 'never' ? ['0'] : name === 'timeout' ? undefined : args[0];
  const call = [...mock, '.', method.name, '(', ...(method.args ?? []).flatMap((part) => [...part, ',']), ')'];
  return [
    {
      relation: COUNTS[name] ?? 'equal',
      negated: false,
      word: 'verify',
      operands: [[...call, '.', 'count'], count ?? ['1']],
    },
  ];
}

/** AssertJ's ways to expect an exception. */
function thrown(links: readonly Link[]): Claim[] {
  const argumentOf = (pattern: RegExp): Tokens[] =>
    links.flatMap(({ name, args = [] }) => (pattern.test(name) ? args : []));
  const [action = []] = argumentOf(/ThrownBy$/);
  const named = /^assertThat(\w+Exception)$/.exec(links[0]?.name ?? '')?.slice(1);
  const types = named ? [named] : argumentOf(/InstanceOf$|OfType$/);
  const details = links.slice(1).filter(({ name }) => !/ThrownBy$|InstanceOf$/.test(name));
  return [
    { relation: 'throws', negated: false, word: '', operands: [action, ...types] },
    ...chained(['thrown', '(', ...action, ')'], details),
  ];
}

function plain({ name, args = [] }: Link, before: readonly Link[]): Claim[] {
  if (/^(Require|Assert|T|then|catch|finally)$/.test(name)) return [];
  const matcher = readMatcher(name.replace(/(?<=Equal|Error|True|False|Nil|Len|Contains|Panics|Empty|Delta)f$/, ''));
  const given = args.filter((argument, index) => index > 0 || !/^(t|tb|b|\w+ \. T \( \))$/.test(argument.join(' ')));
  const arity = matcher.word === 'empty' ? 1 : (ARITIES[matcher.relation] ?? 2);
  // JUnit 4 puts the message first.
  const hasMessageFirst =
    /^assert[A-Z]/.test(name) && given.length > arity && isMessage(given[0]) && !isMessage(given[arity]);
  const operands = given
    .slice(hasMessageFirst ? 1 : 0)
    .filter((argument, index) => index < 2 || !REMARK.test(canonical(argument)));
  if (matcher.relation === 'throws') return opened({ ...matcher, operands: actionFirst(operands) });
  // A mock or a request that asserts on itself is the subject.
  const owner = before.map((link) => link.name).filter((part) => !LIBRARY.test(part));
  if (owner.length > 0 && (name.startsWith('assert_') || matcher.relation === 'other')) {
    return opened({ ...matcher, operands: [owner.flatMap((part) => ['.', part]).slice(1), ...operands] });
  }
  // What follows the error and its text is testify's message.
  const isAboutError = /^(equalerror|errorcontains|erroras)$/.test(matcher.word);
  if (matcher.relation === 'other')
    return opened({ ...matcher, operands: isAboutError ? operands.slice(0, 2) : operands });
  const message = operands.findIndex((argument, index) => index >= 2 && isText(argument));
  const stated = operands.slice(0, message < 0 ? undefined : message);
  const options = stated.slice(arity).filter(isOption);
  const isApproximate =
    matcher.relation === 'equal' && (numberOf(stated[2]) !== undefined || stated[2]?.[0] === 'accuracy');
  if (isApproximate) return opened({ ...matcher, relation: 'close', operands: stated });
  const compared = stated.slice(0, arity);
  const isExpectedFirst = EXPECTED_FIRST.test(name);
  return opened({ ...matcher, operands: [...(isExpectedFirst ? compared.toReversed() : compared), ...options] });
}

function isText(argument: Tokens | undefined): boolean {
  return !!argument?.slice(0, 2).some((token, index) => token.startsWith('"') && (index === 0 || argument[0] === 'f'));
}

function isMessage(argument: Tokens | undefined): boolean {
  return isText(argument) || /^(\w*[mM]essage|msg)$/.test(argument?.join(' ') ?? '');
}

/** What follows the operands is a message, unless it has a name, is a switch or is a constant. */
function isOption(argument: Tokens): boolean {
  return splitAt(argument, '=', ':').length > 1 || /^(true|false|(\w+ \. )?[A-Z_]{3,})$/.test(canonical(argument));
}

/** Some libraries take the code that must throw before the error, some after it, and some not at all. */
function actionFirst(operands: readonly Tokens[]): Tokens[] {
  const describesError = (operand: Tokens): boolean =>
    /^([[(] )?(\w+ \. )*[A-Z]\w*( \. class| ,.*| \])?$|^(match = |r? ?")/.test(canonical(operand));
  const at = operands.findIndex((operand) => !describesError(operand));
  if (at < 0) return [[], ...operands];
  const [action = [], ...args] = operands.slice(at);
  // Python's `assertRaises(KeyError, pop, "a")`.
  if (at > 0 && args.length > 0 && /^[\w.]+$/.test(action.join('')))
    return [[...action, '(', ...args.flatMap((part) => [',', ...part]).slice(1), ')'], ...operands.slice(0, at)];
  return [action, ...operands.toSpliced(at, 1)];
}
