import type { SyntaxNode } from '../../../syntax/node';
import { statementsOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';

/** Go gives a subtest's function to `t.Run`, or puts it in the row of a table. */
const HOLDERS = new Set(['argument_list', 'literal_element']);

/** Whether a line stands in a subtest most of whose other steps are new too. A new title alone makes none. */
export function isInNewSubtest({ after, added }: ChangedFile, line: number): boolean {
  const holdsLine = (node: SyntaxNode): boolean => node.line <= line && line <= node.endLine;
  const subtest = after.nodes('func_literal').findLast((node) => holdsLine(node) && isSubtest(node));
  if (!subtest || !added.has(subtest.line)) return false;
  const steps = statementsOf(subtest.field('body')).filter((step) => !holdsLine(step));
  return steps.filter((step) => added.has(step.line)).length > steps.length / 2;
}

function isSubtest(node: SyntaxNode): boolean {
  return !!node.parent?.is(HOLDERS) && !!node.field('parameters')?.text.includes('*testing.T');
}
