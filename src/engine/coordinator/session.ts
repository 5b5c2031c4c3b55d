import type { Runner } from '../../attempt/runner';
import type { Journal } from '../../journal/journal';
import type { Branch } from '../../landing/branch';
import type { LandingQueue } from '../../landing/queue';
import type { Cluster } from '../cluster';
import type { LedgerFile } from '../ledger/file';
import type { Project } from '../project';
import type { TrustGuard } from '../setup/trust';
import type { OpenWorkshop } from '../workshop';
import type { LiveBoard } from './live-board';
import type { ModuleSummaries } from './summaries';

/** What the holder of the coordinator's lock works with, for as long as it holds it. */
export interface Session {
  readonly project: Project;
  readonly journal: Journal;
  readonly ledger: LedgerFile;
  readonly branch: Branch;
  readonly workshop: OpenWorkshop;
  readonly runner: Runner;
  /** The runner again, where it is a cluster. */
  readonly cluster?: Cluster;
  readonly landing: LandingQueue;
  readonly board: LiveBoard;
  readonly summaries: ModuleSummaries;
  readonly requireTrust: TrustGuard;
}
