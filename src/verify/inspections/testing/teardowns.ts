// What runs after each test, and may do the checking for it.
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { Version } from '../version';
import { assertionsIn } from './assertions';
import { markerText, type TestCase } from './cases';
import { flawOf } from './force';

const TEARDOWN_NAME = /^((async)?tear_?down(_method|_function|test)?|(\w+\.)?afterEach)$/i;
const TEARDOWN_MARKER = /@([\w.]+\.)?After(Each|Method)?\b/;
const SUITES = new Set(['class_definition', 'class_declaration', ...FUNCTIONS]);

/** Whether a teardown of the test's own class, suite or file has an assertion that can fail. */
export function isCheckedAfterwards(version: Version, test: TestCase): boolean {
  const suites = version.view(checkedSuites);
  return suites.has(undefined) || !!test.node.nearestIn(suites);
}

/** Undefined stands for the whole file. */
function checkedSuites(version: Version): Set<SyntaxNode | undefined> {
  const checks = (hook: SyntaxNode): boolean =>
    assertionsIn(version, hook).some((assertion) => !flawOf(version, assertion));
  const hooks = version.nodes(FUNCTIONS).filter((hook) => isTeardown(hook) && checks(hook));
  return new Set(hooks.map((hook) => hook.parent?.closest(SUITES)));
}

function isTeardown(hook: SyntaxNode): boolean {
  const call = hook.parent?.is('arguments') ? hook.parent.parent : undefined;
  const name = call ? calleeOf(call) : (hook.field('name')?.text ?? '');
  return TEARDOWN_NAME.test(name) || TEARDOWN_MARKER.test(markerText(hook));
}
