import { posix } from 'node:path';
import { isTestFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import { CALLS } from '../../../syntax/languages';
import { calledName } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { assertions, helpers } from './assertions';
import type { TestCase } from './cases';
import { helperCalls } from './expectations';

const MAX_FILES = 40;

/** The names that a test calls which are helpers that assert, in the test files that it imports or stands beside. */
export async function foreignHelpers(change: InspectedChange, version: Version, test: TestCase): Promise<string[]> {
  const called = [...new Set(test.body.findAll(CALLS).map(calledName))];
  const { resolver } = change;
  const imported = importsOf(version.path, version.text).flatMap((specifier) =>
    resolver.resolve(version.path, specifier),
  );
  const isNear = (path: string): boolean =>
    posix.extname(path) === posix.extname(version.path) &&
    path.startsWith(posix.dirname(version.path).replace(/^\.$/, ''));
  const shared = change.paths.filter(
    (path) =>
      path.endsWith('conftest.py') ||
      (isNear(path) && /base|abstract|helper|util|common|support|mod\./i.test(posix.basename(path))),
  );
  const candidates = [...new Set([...imported, ...shared])].filter((path) => isTestFile(path) && path !== version.path);
  const found: string[] = [];
  for (const [path, text] of await change.texts(candidates.slice(0, MAX_FILES))) {
    if (!called.some((name) => text.includes(name))) continue;
    const other = await change.version(path);
    const checks = [...other.view(assertions).map(({ node }) => node), ...other.view(helperCalls)];
    found.push(
      ...called.filter((name) =>
        other
          .view(helpers)
          .get(name)
          ?.some((helper) => checks.some((check) => helper.contains(check))),
      ),
    );
  }
  return found;
}
