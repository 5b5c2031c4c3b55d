// The seam between the coordinator and a cluster. Only a host brings one, so the plugin's bundle holds none of it.
import type { AttemptControl, AttemptJob, AttemptResult } from '../attempt/job';
import type { Runner } from '../attempt/runner';
import type { Workshop } from '../attempt/workshop';
import { phrase, type Phrase } from '../i18n/phrase';
import type { ModelCall, Precheck, Stage } from '../journal/records';
import type { DeviceSettings } from '../settings/device';
import type { ProjectSettings } from '../settings/project';
import type { Gatekeeper } from '../verify/gates/gatekeeper';
import type { Repository } from '../workspace/repository';

export interface ClusterModule {
  openCluster(seat: Seat): Cluster;
  checkCluster(site: Site): Promise<Precheck>;
}

export interface Cluster extends Runner {
  /** For landings. */
  readonly gatekeeper: Pick<Gatekeeper, 'run'>;
  /** Picks up an attempt that an earlier coordinator sent out. Rejects where the queue is out of reach. */
  resume(job: AttemptJob, control: AttemptControl): Promise<AttemptResult>;
  /** How many attempts the workers can run at once, and whether a subscription pays for any of them. */
  staff(): { readonly jobs: number; readonly onSubscription: boolean };
}

export interface Site {
  readonly repository: Repository;
  readonly device: DeviceSettings;
  readonly settings: ProjectSettings;
}

/** What a coordinator lends to its cluster. */
export interface Seat extends Site {
  readonly workshop: Workshop;
  readonly tell: (message: Phrase) => void;
  /** Whether the journal shows this attempt as under way. */
  isInFlight(attempt: string): boolean;
  dayLeftUsd(): number;
  /** Journals a call that no attempt is listening for, such as a late one. */
  countCall(task: string, call: ModelCall, stage?: Stage): void;
}

/** What a host that brings no cluster says where a queue is set. */
export const NEEDS_COMMAND_LINE: Precheck = {
  name: 'queue',
  state: 'failed',
  message: phrase(
    'A queue is set on this device, and a run on a cluster starts from the command line.',
    '本设备设置了队列，而集群运行需要从命令行启动。',
  ),
  cure: phrase(
    'Run "reins run" in a terminal; it shows here like any other run. To work on this machine instead, clear the queue (REINS_QUEUE).',
    '请在终端运行 "reins run"，这里会照常显示它的进度。若要在本机运行，请清空队列设置（REINS_QUEUE）。',
  ),
};
