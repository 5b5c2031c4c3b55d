import { walkXml } from './xml';

const IN_A_CASE = /^(?:\/testsuites?)*\/testcase(?:\/(skipped|failure|error))?$/;
const WHY_CHARS = 1000;

export interface TestCase {
  /** The class, module or file that the runner puts the test in; may be empty. */
  readonly group: string;
  readonly name: string;
  readonly state: 'passed' | 'failed' | 'skipped';
  /** The names of the suites around it, which is all that Node's runner keeps of `describe`. */
  readonly suites?: readonly string[];
  /** The start of what the runner says of a failure. */
  readonly why?: string;
}

/** The tests of a JUnit report. The suites' own totals are not believed: runners disagree on what they count. */
export async function parseJunit(xml: string): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  let suites: string[] = [];
  await walkXml(xml, {
    element(path, { classname = '', name = '', message = '' }) {
      const around = (): string[] => suites.slice(0, path.match(/\/testsuite(?=\/)/g)?.length ?? 0);
      if (path.endsWith('/testsuite')) suites = [...around(), name];
      const [isPart, outcome] = IN_A_CASE.exec(path) ?? [];
      if (!isPart) return;
      const test = outcome && cases.pop();
      if (test) cases.push(withOutcome(test, outcome, message));
      else cases.push({ group: classname.trim(), name: name.trim(), state: 'passed', suites: around() });
    },
  });
  return cases;
}

/** The name that a person is shown, and can copy into `knownFailures`. */
export function fullName({ group, name }: TestCase): string {
  return name.startsWith(group) ? name : `${group}.${name}`;
}

/** Node's runner gives a failing `todo` test both tags, and does not count it as a failure. */
function withOutcome(test: TestCase, tag: string, message: string): TestCase {
  const state = tag === 'skipped' || test.state === 'skipped' ? 'skipped' : 'failed';
  return { ...test, state, why: message.slice(0, WHY_CHARS) };
}
