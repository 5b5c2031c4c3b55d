import type { ModelCall, Precheck } from '../journal/records';
import type { DeviceSettings } from '../settings/device';
import type { ProjectSettings } from '../settings/project';
import type { AgentRequest, AgentResult } from './agent';

export type Billing = ModelCall['billing'];

export interface Setup {
  readonly device: DeviceSettings;
  readonly settings: ProjectSettings;
}

/** Whether a back end can work on this device, and who pays if it does. */
export interface Readiness extends Omit<Precheck, 'name'> {
  readonly billing: Billing;
}

/** What a conversation is held with. */
export interface Assignment extends Setup {
  readonly billing: Billing;
  /** Unset, the back end's own choice for the request's tier. */
  readonly model?: string;
}

/** One back end. `crew.ts` lists them. */
export interface Driver {
  /** Spends no token. `isChosen` says that the user asked for this back end, so a slower look is worth it. */
  probe(device: DeviceSettings, isChosen: boolean): Promise<Readiness>;
  run<Report>(request: AgentRequest<Report>, assignment: Assignment): Promise<AgentResult<Report>>;
}
