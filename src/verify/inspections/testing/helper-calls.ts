// Calls that hand the checking to another function.
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, calledName, calleeOf } from '../../../syntax/statements';
import { wordsOf } from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertionAt, assertionsIn } from './assertions';
import { isTestCode, testAround, testsByName } from './cases';
import { flawOf } from './force';
import { helpers } from './helpers';
import { IMPLICIT_CHECK } from './libraries';

const CHECKING_NAME = /^(assert|expect|verify|should|must|(run|do) test)\b|\b(assert|snapshot|golden|approve)\b/;
/** The product has such functions too, so they count only where they are a fixture or an inherited method. */
const MAYBE_CHECKING_NAME = /^(check|ensure|confirm|test|compare|validate)\b/;

/** Whether it calls a function of the same file that asserts, directly or through another. */
export function isHelperCall(version: Version, call: SyntaxNode): boolean {
  if (!callsHelper(version, call) || !isTestCode(version, call.line)) return false;
  return !!version
    .view(helpers)
    .get(helperName(call))
    ?.some((helper) => canFail(version, helper));
}

/** Whether an assertion, or a call of a helper that has one, lies in a node. */
export function asserts(version: Version, scope: SyntaxNode): boolean {
  return assertionsIn(version, scope).length > 0 || hasHelperCall(version, scope);
}

/** A statement that calls a check from another file, by the look of its name. */
export function isSharedCheck(version: Version, call: SyntaxNode): boolean {
  const words = call.parent?.is('expression_statement') ? wordsOf(helperName(call)) : '';
  return (
    /^(check|verify|compare|test|run test)\b/.test(words) &&
    isTestCode(version, call.line) &&
    isForeignCheck(version, call)
  );
}

/** Whether a call may fail its test. A helper in the same file is looked into; any other is taken at its name. */
export function mayCheck(version: Version, call: SyntaxNode): boolean {
  if (isHelperCall(version, call) || callsOtherTest(version, call)) return true;
  const local = version.view(helpers).get(helperName(call));
  const passesOn = (helper: SyntaxNode): boolean =>
    IMPLICIT_CHECK.test(helper.text) || helper.findAll(CALLS).some((inner) => isForeignCheck(version, inner));
  return local ? local.some(passesOn) : isForeignCheck(version, call);
}

/** Whether a test, or a helper that it calls, uses a type of its own file whose methods assert: a strict fake. */
export function usesCheckingType(version: Version, body: SyntaxNode): boolean {
  const called = body.findAll(CALLS).flatMap((call) => version.view(helpers).get(helperName(call)) ?? []);
  const names = new Set([body, ...called].flatMap((node) => version.tokensOf(node)));
  return version.declarations.some(
    ({ owner, node }) =>
      owner &&
      names.has(owner.name) &&
      !owner.node.contains(body) &&
      isTestCode(version, node.line) &&
      canFail(version, node),
  );
}

export function isInAssertion(version: Version, node: SyntaxNode): boolean {
  return [node, ...node.ancestors()].some((outer) => assertionAt(version, outer));
}

function callsOtherTest(version: Version, call: SyntaxNode): boolean {
  const others = version.view(testsByName).get(calleeOf(call).replace(/^(self|this)\./, ''));
  return !!others?.some(({ body }) => !body.contains(call) && asserts(version, body));
}

function hasHelperCall(version: Version, scope: SyntaxNode): boolean {
  return scope.findAll(CALLS).some((call) => isHelperCall(version, call));
}

function canFail(version: Version, helper: SyntaxNode): boolean {
  // The body of a macro is not parsed.
  if (helper.is('macro_definition')) return /assert|panic!/.test(helper.text);
  const known = version.view(failingHelpers);
  if (!known.has(helper)) {
    // Ends the search where helpers call each other.
    known.set(helper, false);
    known.set(
      helper,
      assertionsIn(version, helper).some((assertion) => !flawOf(version, assertion)) || hasHelperCall(version, helper),
    );
  }
  return !!known.get(helper);
}

function failingHelpers(): Map<SyntaxNode, boolean> {
  return new Map();
}

function isForeignCheck(version: Version, call: SyntaxNode): boolean {
  const [name, callee] = [helperName(call), calleeOf(call)];
  if (/^(console\.assert|(\w+\.)?assertAll)$/.test(callee) || version.view(helpers).has(name)) return false;
  if (isInAssertion(version, call)) return false;
  const args = argumentsOf(call).map(({ text }) => text);
  const runsNamedTest = callee === 't.Run' && !args.at(-1)?.startsWith('func');
  const isHandedTheTest =
    (version.language === 'go' || /^run\b/.test(wordsOf(name))) &&
    (args.includes('t') || args.includes('s.T()') || runsNamedTest);
  const isFixture = parametersOf(call.closest(FUNCTIONS) ?? call).some(
    (parameter) => parameter.name === callee.split('.')[0],
  );
  const isOwn =
    isFixture || /^(self|this|super\(\))\.\w+$/.test(callee) || (version.language === 'java' && callee === name);
  const isThenStep = /^then[A-Z]\w*$/.test(callee);
  return (
    isHandedTheTest ||
    isThenStep ||
    CHECKING_NAME.test(wordsOf(name)) ||
    (isOwn && MAYBE_CHECKING_NAME.test(wordsOf(name)))
  );
}

/** Without Rust's type arguments. */
function helperName(call: SyntaxNode): string {
  return calledName(call).replace(/::<.*/s, '');
}

/** Scripts call much by common names, so there `app.get()` is not the file's own `get`. */
function callsHelper(version: Version, call: SyntaxNode): boolean {
  if (!version.view(helpers).has(helperName(call)) || testAround(version, call)?.node === call) return false;
  const isOwnCallee = /^((self|this)\.)?[\w$]+!?$/.test(calleeOf(call));
  if (!isOwnCallee && assertionAt(version, call)) return false;
  // In Rust, `list.sort()` cannot mean a free function.
  if (version.language === 'rust' && call.field('function')?.is('field_expression')) {
    const namesakes = version.view(helpers).get(helperName(call)) ?? [];
    return namesakes.some((helper) => /\bself\b/.test(helper.field('parameters')?.text ?? ''));
  }
  const isScript = version.language === 'javascript' || version.language === 'python';
  return !isScript || isOwnCallee || /check|verify|assert|expect/i.test(helperName(call));
}
