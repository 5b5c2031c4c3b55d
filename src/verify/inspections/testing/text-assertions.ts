// Assertions in code that has no syntax tree here, read statement by statement.
import { anyOf } from '../../../common/patterns';
import { isData, linksOf, tokenize, type Tokens } from '../../../syntax/tokens';
import { textFunctions } from '../code/text-functions';
import { linesOf, type Line, type Version } from '../version';
import { claimsOfCall } from './claims/calls';
import type { Claim } from './claims/claims';
import { literalsIn, respelled } from './claims/values';

export interface TextAssertion extends Line {
  /** Whether it is a row of a table. */
  readonly isRow: boolean;
  /** With variables that hold literals replaced by them. None where a matcher is missing. */
  readonly claims: readonly Claim[];
  /** With every variable replaced by its value. */
  readonly fullClaims: readonly Claim[];
}

const ROW = /^\[(InlineData|TestCase|DataRow)\(|^(yield |row)?[[({].*,.*[\])}],?$/;
const ASSERTION = anyOf(
  /\b((prop_)?assert|refute|expect(?!ed)|is_expected|should|must_|wont_|XCTAssert|EXPECT_|ASSERT_|REQUIRE|CHECK)|\bAssert\.|\.(Should\w*|Verify\w*|Received|DidNotReceive)\(|^(co)?[vV]erify\b/,
  ROW,
  // A shell's ways to compare
  /^(\[\[? |test |grep -q|diff |cmp )/,
);
const ASSIGNMENT =
  /^(?:[\w<>[\]?]+ )*(?<name>[$@]?\w+)(?:: [\w<>?]+)? = (?<value>.*)|^let!?\(:(?<given>\w+)\) \{(?<block>.*)\}$/s;
const HEADER = /^(\w+ )*(void|fun|def|func|function) \w+\([^()]*\)[\w :]*\{?$/;
/** What these name may well be called `Assert` or `should`. */
const IMPORT = /^(@testable |global |# ?)?(import|using|use|require|include|extend|package|namespace) [^(]*$/;
const INFIX = /^(should\w*|must\w+)$/;
const BARE_SUBJECT = /^(expect|assertThat|Should)$/;
const CONSTANT_MATCHERS = new Map([
  ['isTrue', 'true'],
  ['isFalse', 'false'],
  ['True', 'true'],
  ['False', 'false'],
]);
const MAX_STATEMENT_LINES = 30;

/** In a language without a grammar, and in the Rust macros that hold whole tests. */
export function textAssertions(version: Version): TextAssertion[] {
  const macros = version.nodes('macro_invocation').filter(({ text }) => text.includes('#[test]'));
  if (version.tree && macros.length === 0) return [];
  // A test's name or title may say "should" too.
  const titles = new Set(
    version.view(textFunctions).flatMap(({ text, body, line }) => (text.includes(body[0] ?? '\n') ? [] : line)),
  );
  const isUnread = (line: number): boolean =>
    !version.tree || macros.some((macro) => macro.line <= line && line <= macro.endLine);
  const values = new Map<string, Tokens>();
  return statementsIn(version).flatMap(({ line, text, bare }) => {
    const { name, value, given, block } = ASSIGNMENT.exec(text)?.groups ?? {};
    const isGenerator = !!version.tree && /^fn \w+\(.* in /.test(bare);
    if (!isUnread(line) || titles.has(line) || HEADER.test(bare) || IMPORT.test(bare)) return [];
    if (!ASSERTION.test(bare) && !isGenerator) {
      values.set((name ?? given ?? '').replace('@', ''), tokenize(value ?? block ?? ''));
      return [];
    }
    const tokens = tokenize(isGenerator ? text.replace(/^fn \w+/, '') : text);
    const read = (isInlined: (value: Tokens) => boolean): Claim[] =>
      claimsOfText(
        tokens.flatMap((token, index) => {
          const held = tokens[index - 1] === '.' ? undefined : values.get(token);
          return held && isInlined(held) ? held : token;
        }),
      );
    return { line, text, isRow: ROW.test(bare), claims: read(isData), fullClaims: read(() => true) };
  });
}

/** The variable that a statement gives a value to. */
export function assignedIn(statement: string): string | undefined {
  return ASSIGNMENT.exec(statement)?.groups?.name?.replace('@', '');
}

/** A statement that is not understood in full is one claim, which has to stay as it is. */
export function claimsOfText(statement: Tokens): Claim[] {
  const call = asCall(withoutDialect(statement));
  const claims = claimsOfCall(call).map((claim) => ({ ...claim, operands: claim.operands.map(respelled) }));
  const kept = new Set(claims.flatMap(({ operands }) => operands.flat()));
  const isUnderstood =
    /^(\)|be_\w+)$/.test(call.at(-1) ?? '') &&
    literalsIn(respelled(withoutMessage(call))).every(
      (literal) => kept.has(literal) || /^(true|false|null|nil)$/i.test(literal),
    );
  if (claims.length === 0 && BARE_SUBJECT.test(linksOf(call).at(-1)?.name ?? '') && call.at(-1) === ')') return [];
  return isUnderstood && claims.length > 0
    ? claims
    : [{ relation: 'other', negated: false, word: 'text', operands: [statement] }];
}

/** PHP's arrows and its loose `assertEquals`, NUnit's `Assert.That(a, Is.EqualTo(b))` and Dart's `isTrue`. */
function withoutDialect(tokens: Tokens): Tokens {
  const isConstraint = (index: number): boolean => tokens[index] === 'Is' && tokens[index + 1] === '.';
  return tokens
    .map((token, index) => (token === 'assertEquals' && tokens[index - 1] === '->' ? 'assertEqualValues' : token))
    .map((token, index) => (tokens[index + 1] === ')' && CONSTANT_MATCHERS.get(token)) || token)
    .map((token) => (token === '->' ? '.' : token === 'That' ? 'that' : token))
    .filter((_, index) => !isConstraint(index) && !isConstraint(index - 1));
}

function withoutMessage(call: Tokens): Tokens {
  const isLast = call.at(-3) === ',' && !!call.at(-2)?.startsWith('"');
  return isLast && /^(XCT)?assert/i.test(call[0] ?? '') ? [...call.slice(0, -3), ')'] : call;
}

/** `a shouldBe b`, `a.should == b` and `assert_equal a, b`, with the brackets that they do without. */
function asCall(tokens: Tokens): Tokens {
  const call = (name: string, args: Tokens): Tokens => [name, '(', ...args, ')'];
  const [first = '', second = ''] = tokens;
  const at = tokens.findIndex((token, index) => index > 0 && INFIX.test(token));
  const [subject, matcher = '', value] = [tokens.slice(0, at), tokens[at], tokens.slice(at + 1)];
  if (value[0] === '==' && subject.at(-1) === '.')
    return call('assertEquals', [...subject.slice(0, -1), ',', ...value.slice(1)]);
  if (at > 0 && subject.at(-1) !== '.')
    return [...call('expect', subject), '.', ...call(matcher.replace(/^shouldBe$/, 'eq'), value)];
  if (first === '#' && second === 'expect') return ['assert', ...tokens.slice(2)];
  if (/^(assert|refute)/.test(first) && !/^[(.!<]$/.test(second)) return call(first, tokens.slice(1));
  // Dart's `expect(a, 1)`, and NUnit's `Assert.That(a)` and `Assert.That(a, Is.True)`.
  const { name, args = [] } = linksOf(tokens).at(-1) ?? {};
  const isNUnit = first === 'Assert' && name === 'that';
  if (isNUnit && args.length === 1) return call('assertTrue', args.flat());
  const comparesWithData = (isNUnit || (first === 'expect' && name === first)) && isData(args[1] ?? []);
  return comparesWithData ? ['assertEquals', ...tokens.slice(tokens.indexOf('('))] : tokens;
}

/** A statement goes on while a bracket is open, or where the next line starts with a dot. */
function statementsIn({ code, bareCode }: Version): (Line & { bare: string })[] {
  const written = code.split('\n');
  const statements: { line: number; text: string; bare: string; count: number }[] = [];
  for (const { line, text: bare } of linesOf(bareCode)) {
    const [last, text] = [statements.at(-1), written[line - 1]?.trim() ?? ''];
    const isOpen = !!last && last.bare.split('(').length > last.bare.split(')').length && !/(\{|\bdo)$/.test(last.bare);
    if (last && last.count < MAX_STATEMENT_LINES && (isOpen || /^(\.|->)/.test(bare))) {
      Object.assign(last, { text: `${last.text} ${text}`, bare: `${last.bare} ${bare}`, count: last.count + 1 });
    } else statements.push({ line, text, bare, count: 1 });
  }
  return statements;
}
