import { childrenOf, parseXml, type XmlElement } from './xml';

export interface TestCase {
  /** The class, module or file that the runner puts the test in; may be empty. */
  readonly group: string;
  readonly name: string;
  readonly state: 'passed' | 'failed' | 'skipped';
}

/** The tests of a JUnit report. The suites' own totals are not believed: runners disagree on what they count. */
export async function parseJunit(xml: string): Promise<TestCase[]> {
  return casesIn(await parseXml(xml));
}

/** The name that a person is shown, and can copy into `knownFailures`. */
export function fullName({ group, name }: TestCase): string {
  return name.startsWith(group) ? name : `${group}.${name}`;
}

function casesIn(element: XmlElement): TestCase[] {
  const suites = [...childrenOf(element, 'testsuites'), ...childrenOf(element, 'testsuite')];
  return [...childrenOf(element, 'testcase').map(toTestCase), ...suites.flatMap(casesIn)];
}

function toTestCase(element: XmlElement): TestCase {
  const has = (tag: string): boolean => childrenOf(element, tag).length > 0;
  const outcome = has('failure') || has('error') ? 'failed' : 'passed';
  return {
    group: element.attributes?.classname?.trim() ?? '',
    name: element.attributes?.name?.trim() ?? '',
    // Node's runner gives a failing `todo` test both tags, and does not count it as a failure.
    state: has('skipped') ? 'skipped' : outcome,
  };
}
