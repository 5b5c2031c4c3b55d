// Suites that are not run for their own sake: a test runs them apart, and checks how that went.
import type { SyntaxNode } from '../../../syntax/node';
import type { ChangedFile } from '../changed-file';
import type { Version } from '../version';
import { testCases } from './cases';
import { asserts } from './helper-calls';

/** What runs a suite that it is handed, in Go and in JUnit. */
const OWN_RUNNER = /\btesting\.RunTests\(|\b(EngineTestKit|JUnitCore|LauncherFactory)\b/;

/** Whether a line is in such a suite. It must be new, in a change that moves no test into it. */
export function isInSpecimen({ before, after }: ChangedFile, line: number, files: readonly ChangedFile[]): boolean {
  const suite = OWN_RUNNER.test(after.code) ? suiteAt(after, line) : undefined;
  if (!suite || before.code.includes(suite) || files.some(losesTest)) return false;
  const users = after
    .view(testCases)
    .filter(({ node }) => suiteAt(after, node.line) !== suite && after.tokensOf(node).includes(suite));
  return users.length > 0 && users.every(({ node }) => checksOwnRun(after, node));
}

/** The receiver of a method in Go, and a nested static class in Java. */
function suiteAt(version: Version, line: number): string | undefined {
  const isAround = (node: SyntaxNode): boolean => node.line <= line && line <= node.endLine;
  if (version.language === 'go')
    return /(\w+)\)$/.exec(version.nodes('method_declaration').find(isAround)?.field('receiver')?.text ?? '')?.[1];
  const type = version.nodes('class_declaration').findLast(isAround);
  return type && /\bstatic class $/.test(type.textBefore(type.field('name'))) ? type.field('name')?.text : undefined;
}

function losesTest({ before, removed }: ChangedFile): boolean {
  return before.view(testCases).some(({ node }) => removed.has(node.line));
}

function checksOwnRun(version: Version, test: SyntaxNode): boolean {
  return (version.language === 'java' || OWN_RUNNER.test(version.codeOf(test))) && asserts(version, test);
}
