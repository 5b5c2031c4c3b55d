// Suites that are not run for their own sake: a test runs them apart, and checks how that went.
import type { SyntaxNode } from '../../../syntax/node';
import type { ChangedFile } from '../changed-file';
import type { Version } from '../version';
import { testCases } from './cases';
import { asserts } from './helper-calls';

const OWN_RUNNER = 'testing.RunTests(';

/** Whether a line is in a method of such a suite. It must be new, in a change that moves no test into it. */
export function isInSpecimen({ before, after }: ChangedFile, line: number, files: readonly ChangedFile[]): boolean {
  if (after.language !== 'go' || !after.code.includes(OWN_RUNNER)) return false;
  const method = after.nodes('method_declaration').find((node) => node.line <= line && line <= node.endLine);
  const suite = /(\w+)\)$/.exec(method?.field('receiver')?.text ?? '')?.[1];
  if (!suite || before.code.includes(suite) || files.some(losesTest)) return false;
  const users = after.nodes('function_declaration').filter((node) => after.tokensOf(node).includes(suite));
  return users.length > 0 && users.every((user) => checksOwnRun(after, user));
}

function losesTest({ before, removed }: ChangedFile): boolean {
  return before.view(testCases).some(({ node }) => removed.has(node.line));
}

function checksOwnRun(version: Version, test: SyntaxNode): boolean {
  return version.codeOf(test).includes(OWN_RUNNER) && asserts(version, test);
}
