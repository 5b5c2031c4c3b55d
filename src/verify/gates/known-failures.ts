import { groupBy } from '../../common/group-by';
import { paced } from '../../common/pace';
import { fullName, type TestCase } from './junit';

/** How the entries of `knownFailures` fared in one run. An entry whose test did not run is in neither list. */
export interface KnownFailures {
  readonly failing: readonly string[];
  readonly passing: readonly string[];
}

/** Sorts a run's tests by the entries of `knownFailures`. `unaccepted` are the failures that no entry names. */
export async function sortByKnownFailures(
  tests: readonly TestCase[],
  entries: readonly string[],
): Promise<KnownFailures & { readonly unaccepted: readonly TestCase[] }> {
  const entriesBySpelling = groupBy(entries, plain);
  const named = { failed: new Set<string>(), passed: new Set<string>(), skipped: new Set<string>() };
  const unaccepted: TestCase[] = [];
  await paced(tests, (test) => {
    const naming = entries.length > 0 ? spellingsOf(test).flatMap((one) => entriesBySpelling.get(one) ?? []) : [];
    for (const entry of naming) named[test.state].add(entry);
    if (test.state === 'failed' && naming.length === 0) unaccepted.push(test);
  });
  return {
    failing: entries.filter((entry) => named.failed.has(entry)),
    passing: entries.filter((entry) => named.passed.has(entry) && !named.failed.has(entry)),
    unaccepted,
  };
}

/** Whether a text names a test: in full, or by the last part of its name where that is no ordinary word. */
export function namesTest(text: string, test: string): boolean {
  const last = test.split(/::|[.#]/).at(-1) ?? '';
  const names = /[\s_]|[a-z][A-Z]/.test(last) && last.length >= 6 ? [test, last] : [test];
  return names.some((name) => ` ${plain(text)} `.includes(` ${plain(name)} `));
}

/** `test_half` stands for all of its cases, such as `test_half[4-2]`. */
function spellingsOf(test: TestCase): string[] {
  const names = [test.name, fullName(test), [...(test.suites ?? []), test.name].join(' ')];
  return names.flatMap((name) => [name, name.replace(/\[.*\]$/, '')]).map(plain);
}

/** Runners print one test in many ways: `tests/test_a.py::test_b`, `tests.test_a.test_b`, `cart › adds`. */
function plain(name: string): string {
  return name
    .replace(/\.py(?=::)/, '')
    .replace(/\p{Script=Han}/gu, ' $& ')
    .replace(/[\s.,:;/#›"'`()，。、；：（）“”「」]+|(?<=\s)>(?=\s)/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}
