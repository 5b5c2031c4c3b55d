import type { SyntaxNode } from '../../../../syntax/node';
import type { Version } from '../../version';
import { counterpartOf, testCases, type TestCase } from '../cases';
import { once } from '../once';

/** Whether a test declares and reads a field that it does not name at all on the other side of the change. */
export function isOwnColumn(version: Version, test: TestCase | undefined, name: string): boolean {
  const other = version.counterpart;
  if (!test || !other || !once(version, test.node, fieldsIn).has(name)) return false;
  const same = counterpartOf(version, test);
  // A test that was renamed is one of those that only the other side has.
  const candidates = same ? [same] : other.view(unpairedTests);
  return candidates.every(({ node }) => !once(other, node, namesIn).has(name));
}

function unpairedTests(version: Version): TestCase[] {
  return version.view(testCases).filter((test) => !counterpartOf(version, test));
}

function fieldsIn(version: Version, test: SyntaxNode): Set<string> {
  const tokens = version.tokensOf(test);
  const read = new Set(tokens.filter((_, index) => tokens[index - 1] === '.'));
  return new Set(tokens.filter((token, index) => tokens[index - 1] !== '.' && read.has(token)));
}

function namesIn(version: Version, test: SyntaxNode): Set<string> {
  return new Set(version.tokensOf(test));
}
