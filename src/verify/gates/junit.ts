import { walkXml } from './xml';

const IN_A_CASE = /^(?:\/testsuites?)*\/testcase(?:\/(skipped|failure|error))?$/;

export interface TestCase {
  /** The class, module or file that the runner puts the test in; may be empty. */
  readonly group: string;
  readonly name: string;
  readonly state: 'passed' | 'failed' | 'skipped';
}

/** The tests of a JUnit report. The suites' own totals are not believed: runners disagree on what they count. */
export async function parseJunit(xml: string): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  await walkXml(xml, {
    element(path, { classname = '', name = '' }) {
      const [isPart, outcome] = IN_A_CASE.exec(path) ?? [];
      if (!isPart) return;
      const test = outcome && cases.pop();
      cases.push(test ? withOutcome(test, outcome) : { group: classname.trim(), name: name.trim(), state: 'passed' });
    },
  });
  return cases;
}

/** The name that a person is shown, and can copy into `knownFailures`. */
export function fullName({ group, name }: TestCase): string {
  return name.startsWith(group) ? name : `${group}.${name}`;
}

/** Node's runner gives a failing `todo` test both tags, and does not count it as a failure. */
function withOutcome(test: TestCase, tag: string): TestCase {
  return { ...test, state: tag === 'skipped' || test.state === 'skipped' ? 'skipped' : 'failed' };
}
