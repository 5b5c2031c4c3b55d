import type { Precheck } from '../journal/records';
import type { AttemptControl, AttemptJob, AttemptResult } from './job';

/** Where attempts run: on this machine, or on a cluster's workers. */
export interface Runner {
  /** Every way of stopping is an outcome: this rejects only on a bug. */
  attempt(job: AttemptJob, control: AttemptControl): Promise<AttemptResult>;
  /** Whether attempts can run at all: the back end, the sandbox, the workers. */
  precheck(): Promise<Precheck[]>;
  close(): Promise<void>;
}
