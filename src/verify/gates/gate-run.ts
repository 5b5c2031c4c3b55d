import type { Phrase } from '../../i18n/phrase';
import type { GateResult } from '../../journal/records';
import type { Gate } from '../../settings/project';
import type { ChangedLines, FileShare } from './coverage';
import type { KnownFailures } from './known-failures';

export interface NamedGate extends Gate {
  readonly name: string;
}

/** A gate's result, with what is needed to judge it. */
export interface GateReport extends GateResult {
  /** Why the gate failed or was flaky, where its exit code and output do not say. */
  readonly problem?: Phrase;
  readonly known?: KnownFailures;
  /** The changed lines that no test ran. */
  readonly missed?: ChangedLines;
  /** The changed files that its coverage report says nothing of. */
  readonly unmeasured?: readonly string[];
  readonly leastCovered?: readonly FileShare[];
}

export interface GateRun {
  /** No gate is red. That is also so where none ran, which `judgeGates` holds. */
  readonly passed: boolean;
  readonly results: readonly GateReport[];
  /** No gate could run. The one red result is that of `setup`. */
  readonly setupFailed?: boolean;
}

export function isRed({ outcome }: GateResult): boolean {
  return outcome === 'failed' || outcome === 'timed-out';
}

export function toGateRun(results: readonly GateReport[]): GateRun {
  return { passed: !results.some(isRed), results };
}
