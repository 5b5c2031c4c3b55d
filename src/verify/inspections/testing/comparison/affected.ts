// The parts of a test file that an edit can affect. The rest is not compared, which in a long file saves most of the time.
import { groupBy } from '../../../../common/group-by';
import type { SyntaxNode } from '../../../../syntax/node';
import { markersOf } from '../../../../syntax/statements';
import { namesAndNumbersIn } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import type { Version } from '../../version';
import { counterpartOf, isTestCode, lineNumbers, testAround, testCases, type TestCase } from '../cases';
import { helpers } from '../helpers';
import { assignments, isImport } from '../variables';

/** A helper, or a variable that several tests can read. */
interface Shared {
  readonly name: string;
  readonly node: SyntaxNode;
}

/** False within a test or a helper that is as it was, and uses nothing shared that is edited. Namesakes count together. */
export function affectedBy({ before, after, added, removed }: ChangedFile): (node: SyntaxNode) => boolean {
  const isEdited = (version: Version, node: SyntaxNode): boolean =>
    [node, ...markersOf(node)].flatMap(lineNumbers).some((line) => (version === before ? removed : added).has(line));
  const sides = [before, after].map((version) => ({ version, shared: sharedIn(version) }));
  const altered = new Set(
    sides.flatMap(({ version, shared }) =>
      shared.filter(({ node }) => isEdited(version, node)).map(({ name }) => name),
    ),
  );
  for (const { version, shared } of sides) addUsers(altered, version, shared);

  const isAffected = (version: Version, test: TestCase): boolean =>
    isEdited(version, test.node) ||
    !counterpartOf(version, test) ||
    (altered.size > 0 && wordsIn(version, test.node).some((word) => altered.has(word)));
  const affected = sides.flatMap(({ version }) => version.view(testCases).filter((test) => isAffected(version, test)));
  const names = new Set(affected.map(({ name }) => name));
  const settled = new Set(
    sides
      .flatMap(({ version }) => [
        ...version.view(testCases).filter(({ name }) => !names.has(name)),
        ...version.view(sharedHelpers).filter(({ name }) => !altered.has(name)),
      ])
      .map(({ node }) => node),
  );
  return (node) => !node.nearestIn(settled);
}

function sharedIn(version: Version): Shared[] {
  const suites = new Set(version.view(testCases).flatMap(({ node }) => node.ancestors()));
  const variables = [...version.view(assignments).values()]
    .flat()
    .filter(({ scope, value }) => (!scope || suites.has(scope)) && !isImport(value))
    .map(({ name, value }) => ({ name, node: value.parent ?? value }));
  return [...version.view(sharedHelpers), ...variables];
}

function sharedHelpers(version: Version): Shared[] {
  return [...version.view(helpers)]
    .flatMap(([name, nodes]) => nodes.map((node) => ({ name, node })))
    .filter(({ node }) => isTestCode(version, node.line) && !testAround(version, node));
}

/** Adds the names of all that is built on these, however indirectly. */
function addUsers(names: Set<string>, version: Version, shared: readonly Shared[]): void {
  if (names.size === 0) return;
  const users = groupBy(
    shared.flatMap(({ name, node }) => wordsIn(version, node).map((word) => ({ word, name }))),
    ({ word }) => word,
  );
  // A loop over a set also visits what is added to it meanwhile.
  for (const used of names) for (const { name } of users.get(used) ?? []) names.add(name);
}

function wordsIn(version: Version, node: SyntaxNode): string[] {
  return namesAndNumbersIn(version.codeOf(node));
}
