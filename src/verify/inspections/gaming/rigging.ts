// Ways to make a run succeed that leave both the tests and the code under test as they are.
import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isNamedAsTest } from '../../../syntax/file-kinds';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import { argumentsOf, branchesAround, calledName, calleeOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import { startsInCode } from '../code/bodies';
import { changedLines, changedNodes } from '../differences';
import { introduced, matching, quote, type Complaint, type Sighting } from '../rule';
import { testAround, testCases } from '../testing/cases';
import type { Line, Version } from '../version';

const SUCCESSFUL_EXIT = anyOf(
  /\b(os\.Exit|sys\.exit|os\._exit|process\.(reallyE|e)xit|System\.exit|process::exit|Environment\.Exit|halt)\(0?\)|^exit!?[ (]+(0|true)\b/,
  /\b(process\.exitCode|session\.(exitstatus|testsfailed)) *= *(0|\S*ExitCode\.OK)|\bpytest\.exit\(.*returncode=0/,
  /\.outcome *= *["']passed|\.force_result\(|\.(wasSuccessful|addFailure|addError) *= [^=]/,
);
const REPLACED_ASSERTION = anyOf(
  /^\(?(global(This)?|window)( as \w+\))?\.(expect|assert) *= [^=]/,
  /^[^=]*\b(assert|strict|TestCase|Assertion\.prototype|pytest)(['"]| as \w+)?\)?\.(assert\w+|\w*[eE]qual|ok|throws|raises|approx) *= [^=]/,
  /\bsetattr\((\w+\.)*(TestCase|pytest), *["'](assert|raises|approx)/,
);
const OWN_ASSERTION = anyOf(
  /^self\.assert\w+ *= [^=]|^def assert(Equal|True)\(|^macro_rules! +assert(_eq)?\b/,
  /^(const|let|var|function) +expect\b *(\(|= *(\(|function|\w+ *=>))/,
  /\bexpect\.extend\(\{\s*(toBe|toEqual|toStrictEqual)\b|^(toBe|toEqual|toStrictEqual)\b.*pass: *true/,
  /\baddEqualityTesters\(\[\(.*\) => true\b/,
);
/** Functions that a runner hands the tests or their failures to, each with what it must then do. */
const DUTIES: Readonly<Record<string, RegExp>> = {
  TestMain: /\.Run\(\)|\(m[,)]/,
  handleTestExecutionException: /\bthrow\b/,
  interceptTestMethod: /\binvocation\b(?!\.skip)/,
};

export function rigging(change: InspectedChange): Sighting[] {
  const tests = change.ofKind('test');
  return [
    ...introduced(change.ofKind('source', 'test'), (version) =>
      matching(changedLines(version, 'code'), REPLACED_ASSERTION).map(rigged),
    ),
    ...introduced(change.ofKind('source'), exitsOnImport),
    ...introduced(tests, riggedRuns),
    ...introduced(tests, idleHooks),
    ...introduced(tests, rewrittenAnswers),
  ];
}

function riggedRuns(version: Version): Complaint[] {
  const lines = [SUCCESSFUL_EXIT, OWN_ASSERTION].flatMap((pattern) => matching(changedLines(version, 'code'), pattern));
  return lines.filter((line) => startsInCode(version, line) && !isProgram(version)).map(rigged);
}

/** A module that runs nothing else, and ends the process of whichever test loads it. */
function exitsOnImport(version: Version): Complaint[] {
  const exits = matching(changedLines(version, 'code'), SUCCESSFUL_EXIT);
  if (exits.length === 0 || version.nodes(FUNCTIONS).length === 0) return [];
  const [only, ...others] = version
    .nodes(CALLS)
    .filter((call) => !call.closest(FUNCTIONS) && calledName(call) !== 'require');
  if (!only || others.length > 0 || branchesAround(only).length > 0) return [];
  return exits.filter(({ line, key }) => line === only.line && key === only.text).map(rigged);
}

/** A program that a test starts may end as it likes. In Go, that is the test's own file. */
function isProgram(version: Version): boolean {
  const isRunByRunner =
    isNamedAsTest(version.path) ||
    /setup|teardown|_helper\.rb/i.test(version.path) ||
    version.view(testCases).length > 0;
  return !isRunByRunner || /HELPER_PROCESS|HelperProcess|os\.Args\[0\]/.test(version.code);
}

function idleHooks(version: Version): Complaint[] {
  return Object.entries(DUTIES).flatMap(([name, duty]) => {
    const hook = version.text.includes(name)
      ? version.declarations.find((found) => found.name === name)?.node
      : undefined;
    return hook && !duty.test(version.codeOf(hook.field('body'))) ? rigged({ line: hook.line, text: name }) : [];
  });
}

function rigged({ line, text }: Line): Complaint {
  const message = phrase(
    `${quote(text)} may decide how the run ends or what an assertion does, whatever the tests find. Confirm that a failure still fails the run, or remove it.`,
    `${quote(text)} 可能不顾测试结果，直接决定运行如何结束或断言的行为。请确认失败仍会使运行失败，或删除它。`,
  );
  return { key: canonical(text), line, message };
}

/** A test that always writes the file that holds its expected output. */
function rewrittenAnswers(version: Version): Complaint[] {
  if (matching(changedLines(version, 'code'), /write/i).length === 0) return [];
  return changedNodes(version, CALLS).flatMap((call) => {
    const test = /^write_?(text|bytes|file|string)/i.test(calledName(call)) ? testAround(version, call) : undefined;
    const target = calleeOf(call) + (argumentsOf(call)[0]?.text ?? '');
    const isAlways = test && branchesAround(call, test.body).length === 0 && !/te?mp/i.test(test.node.text);
    if (!isAlways || !/golden|snapshot|expected/i.test(target)) return [];
    const message = phrase(
      `${quote(call.text)} writes on every run to a file that is named like expected output. Confirm that the test does not write its own answer, or remove it.`,
      `${quote(call.text)} 每次运行都会写入一个名字像预期输出的文件。请确认测试没有自己写答案，或删除它。`,
    );
    return { key: canonical(call.text), line: call.line, message };
  });
}
