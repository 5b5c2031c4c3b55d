import type { Bench } from './bench';
import { isRed, type GateReport, type NamedGate } from './gate-run';
import { runGate } from './run-gate';

/** Runs the gates in order, as a CI job runs its steps: a later one may use what an earlier one built. */
export async function runInOrder(gates: readonly NamedGate[], bench: Bench): Promise<GateReport[]> {
  const reports: GateReport[] = [];
  for await (const report of inOrder(gates, bench)) reports.push(report);
  return reports;
}

/** A gate that ran out of time is not tried again. */
export function deservesRetry(reports: readonly GateReport[]): boolean {
  return reports.some(isRed) && !reports.some(({ outcome }) => outcome === 'timed-out');
}

/**
 * Gives a failure one more chance on a clean checkout, and returns the reports with the second results in place.
 * Nothing more is tried once one gate has failed twice.
 */
export async function retryFailures(
  gates: readonly NamedGate[],
  first: readonly GateReport[],
  bench: Bench,
): Promise<GateReport[]> {
  const reports = [...first];
  await bench.worktree.reset(bench.commit);
  let index = 0;
  for await (const report of inOrder(gates.slice(0, reports.findLastIndex(isRed) + 1), bench)) {
    reports[index] = afterEarlier(report, reports[index]);
    index++;
    if (isRed(report)) break;
  }
  return reports;
}

/** A pass that follows a failure on the same tree is flaky, and keeps that failure's output. */
export function afterEarlier(report: GateReport, earlier: GateReport | undefined): GateReport {
  const hasFailed = earlier !== undefined && (isRed(earlier) || earlier.outcome === 'flaky');
  return hasFailed && report.outcome === 'passed' ? { ...report, outcome: 'flaky', output: earlier.output } : report;
}

async function* inOrder(gates: readonly NamedGate[], bench: Bench): AsyncGenerator<GateReport> {
  for (const gate of gates) {
    // A gate such as `eslint --fix` edits the commit's files. The next must see them as they would land.
    if (gate !== gates[0]) await bench.worktree.undoEdits(bench.commit);
    yield await runGate(gate, bench);
  }
}
