// Tests that cannot fail, in the languages that have no grammar here.
import { anyOf } from '../../../common/patterns';
import { isData, isName, tokenize, wordsOf } from '../../../syntax/tokens';
import { isTextTest, textFunctions, type TextFunction } from '../code/text-functions';
import type { Mark } from '../rule';
import type { Version } from '../version';
import type { Claim } from './claims/claims';
import { isSame } from './claims/values';
import { isNamedAsSmokeTest } from './smoke-tests';
import { isTrueOnItsFace } from './tautologies';
import { assignedIn, claimsOfText, textAssertions } from './text-assertions';

export interface IdleTest extends Mark {
  readonly hasAssertions: boolean;
}

/** With no syntax tree, any word that might check something is taken to. */
const MAY_CHECK =
  /assert|refute|expect(?!ed\b)|is_expected|should|must|wont|verif|check|require|fail|throw|raise|receive|snapshot|match|approv|\.until\b|wait_?for|eventually|^then\w*\(/i;
const MERE_PASS =
  /^(Assert\.Pass\(|SUCCEED\(|pass$|\$this->addToAssertionCount\(|expect\((true|false|nil)\)\.to be \2$)/;
/** A handler of every failure. */
const CATCH_ALL = anyOf(
  /\bcatch *(\((\w+: )?\\?(Exception|Throwable|Assertion\w+)( \$?\w+)?\))?( \{)?( ?\})?$/,
  /^rescue (Exception|RSpec::Expectations|Minitest::Assertion)/,
);
/** A pattern match is Elixir's plainest assertion, and a shell test fails with any of its commands. */
const FAILS_UNASKED = /\.(exs|(ba|z)?sh)$/;
const MAY_WRITE = /\+\+|--|<<|[-+*|]=|&|\b(out|ref) |(^|[{>|] *)[$@]?\w+ = (?!.*\()/;
/** Here, to compare an object with itself is to test its `equals`. */
const REFLEXIVITY = /\breflexiv|\bequals? (to )?(identity|itself|self)\b/;

/** Each has its name as its key. */
export function idleTextTests(version: Version): IdleTest[] {
  const functions = version.view(textFunctions);
  const helpers = functions.filter((found) => !isTextTest(found)).map(({ name }) => name);
  return functions.filter(isTextTest).flatMap((test) => {
    const { name, header, body, line } = test;
    const isSmokeTest = body.length > 0 && isNamedAsSmokeTest(name);
    if (isSmokeTest || /expected/i.test(header) || helpers.some((helper) => body.join().includes(helper))) return [];
    const checks = body.filter((step) => MAY_CHECK.test(step) && !MERE_PASS.test(step) && !CATCH_ALL.test(step));
    if (checks.length === 0 && FAILS_UNASKED.test(version.path)) return [];
    const isIdle = (check: string): boolean =>
      isSwallowed(body, check) || (isVacuous(version, test, check) && !isContinued(body, check));
    return checks.every(isIdle) ? { key: name, line, hasAssertions: checks.length > 0 } : [];
  });
}

function isSwallowed(body: readonly string[], check: string): boolean {
  const [start, at] = [body.findIndex((step) => /^(try|begin)\b/.test(step)), body.indexOf(check)];
  return start >= 0 && start < at && at < body.findIndex((step) => CATCH_ALL.test(step));
}

/** `check = assertThat(a)`, with the matcher called on the variable. */
function isContinued(body: readonly string[], check: string): boolean {
  const name = /(\w+) = (assertThat|expect)/.exec(check)?.[1];
  return !!name && body.some((step) => step.startsWith(`${name}.`));
}

function isVacuous(version: Version, { name, line, body }: TextFunction, check: string): boolean {
  const assertion = version.view(textAssertions).find((found) => found.line >= line && found.text.includes(check));
  if (!assertion) return false;
  const written = claimsOfText(tokenize(assertion.text));
  const variables = written.flatMap(({ operands }) => operands.flat()).filter(isName);
  const inlined = new Set(assertion.claims.flatMap(({ operands }) => operands.flat()));
  const isKnown = variables.every((variable) => inlined.has(variable) || keepsItsValue(body, variable));
  return (isKnown ? assertion.claims : written).every(
    (claim) => isTrueOnItsFace(claim) || (comparesWithItself(claim) && !REFLEXIVITY.test(wordsOf(name))),
  );
}

/** Whether the test sets a variable itself, and gives no callback or callee the chance to change it. */
function keepsItsValue(body: readonly string[], variable: string): boolean {
  const [first = '', ...later] = body.filter(
    (step) => (assignedIn(step) || !MAY_CHECK.test(step)) && tokenize(step).includes(variable),
  );
  const isScalar = !/= *[[{]/.test(first);
  return assignedIn(first) === variable && later.every((step) => isScalar && !MAY_WRITE.test(step));
}

function comparesWithItself({ relation, negated, operands: [subject = [], value] }: Claim): boolean {
  return relation === 'equal' && !negated && isSame(subject, value) && (isData(subject) || !subject.includes('('));
}
