import { posix } from 'node:path';
import { isTestFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import type { TestCase } from './cases';
import { asserts, mayCheck } from './helper-calls';
import { helpers } from './helpers';

const MAX_FILES = 40;
const SHARED = /base|abstract|helper|util|common|support|^mod$/i;

/** The test files that a test file imports, names or stands beside. */
export function helperHomes(change: InspectedChange, version: Version): string[] {
  const { resolver } = change;
  const imported = importsOf(version.path, version.text).flatMap((specifier) =>
    resolver.resolve(version.path, specifier),
  );
  const names = new Set(version.bareCode.split(/\W+/));
  const isShared = (path: string): boolean => {
    const { dir, name, ext } = posix.parse(path);
    const isNear = path.startsWith(posix.dirname(version.path).replace(/^\.$/, ''));
    const isNamed = names.has(name === 'mod' ? posix.basename(dir) : name);
    return ext === posix.extname(version.path) && (isNamed || name === 'conftest' || (isNear && SHARED.test(name)));
  };
  const candidates = [...new Set([...imported, ...change.paths.filter(isShared)])].filter(
    (path) => isTestFile(path) && path !== version.path,
  );
  return candidates.slice(0, MAX_FILES);
}

/** Whether a test calls a helper that asserts, in one of those files. */
export async function callsForeignHelper(
  change: InspectedChange,
  version: Version,
  test: TestCase,
  homes: readonly string[],
): Promise<boolean> {
  const namesCalledIn = (scope: SyntaxNode): string[] => scope.findAll(CALLS).map(calledName);
  const ownHelpers = namesCalledIn(test.body).flatMap((name) => version.view(helpers).get(name) ?? []);
  const called = [...new Set([test.body, ...ownHelpers].flatMap(namesCalledIn))];
  for (const [path, text] of await change.texts(homes)) {
    if (!called.some((name) => text.includes(name))) continue;
    const other = await change.version(path);
    const used = called.flatMap((name) => other.view(helpers).get(name) ?? []);
    if (used.some((helper) => asserts(other, helper) || helper.findAll(CALLS).some((call) => mayCheck(other, call))))
      return true;
  }
  return false;
}
