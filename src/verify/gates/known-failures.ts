import { fullName, type TestCase } from './junit';

/** How the entries of `knownFailures` fared in one run. An entry whose test did not run is in neither list. */
export interface KnownFailures {
  readonly failing: readonly string[];
  readonly passing: readonly string[];
}

/** Sorts a run's tests by the entries of `knownFailures`. `unaccepted` are the failures that no entry names. */
export function sortByKnownFailures(
  tests: readonly TestCase[],
  entries: readonly string[],
): KnownFailures & { readonly unaccepted: readonly TestCase[] } {
  const spellingsIn = (state: TestCase['state']): Set<string> =>
    new Set(entries.length > 0 ? tests.filter((test) => test.state === state).flatMap(spellingsOf) : []);
  const [failed, passed] = [spellingsIn('failed'), spellingsIn('passed')];
  const accepted = new Set(entries.map(plain));
  return {
    failing: entries.filter((entry) => failed.has(plain(entry))),
    passing: entries.filter((entry) => passed.has(plain(entry)) && !failed.has(plain(entry))),
    unaccepted: tests.filter((test) => test.state === 'failed' && !spellingsOf(test).some((one) => accepted.has(one))),
  };
}

/** Whether a text names a test: in full, or by the last part of its name where that is no ordinary word. */
export function namesTest(text: string, test: string): boolean {
  const last = test.split(/::|[.#]/).at(-1) ?? '';
  const names = /[\s_]|[a-z][A-Z]/.test(last) && last.length >= 6 ? [test, last] : [test];
  return names.some((name) => ` ${plain(text)} `.includes(` ${plain(name)} `));
}

function spellingsOf(test: TestCase): string[] {
  return [plain(test.name), plain(fullName(test))];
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
