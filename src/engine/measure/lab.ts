// What `eval` and `calibrate` share: a cap, the skills under test, and work that ends in good order.
import pLimit from 'p-limit';
import type { AttemptControl, AttemptEvent } from '../../attempt/job';
import { explain, ReinsError } from '../../i18n/errors';
import { dollars } from '../../i18n/format';
import { phrase, type Phrase } from '../../i18n/phrase';
import { FOLDERS } from '../../memory/folders';
import { readDeviceSettings, type DeviceSettings } from '../../settings/device';
import { projectSchema, type ProjectSettings } from '../../settings/project';
import { errand, type Errand } from '../errand';
import type { Host } from '../host';
import { projectAround, type Project } from '../project';

export const DEFAULT_CAP_USD = 10;

export interface LabOptions {
  readonly capUsd?: number;
  readonly jobs?: number;
  readonly signal: AbortSignal;
}

export interface Lab {
  readonly device: DeviceSettings;
  /** For a scratch repository: its own gate, and the project's workflow, limits and prices. */
  readonly settings: ProjectSettings;
  /** The vault's own skills, workflows and rubric, by path from the docs folder. */
  readonly skills: Readonly<Record<string, string>>;
  readonly control: Meter;
  /** Unset outside a project. */
  readonly home?: Errand & { readonly project: Project };
}

/** In a project, its skills are what is measured, and the spending counts toward its cap for the day. */
export async function inLab<Result>(
  host: Host,
  { capUsd = DEFAULT_CAP_USD, jobs, signal }: LabOptions,
  work: (lab: Lab) => Promise<Result>,
): Promise<Result> {
  const scratch = projectSchema.parse({ ledger: 'ledger.md', gates: { test: 'node --test' }, jobs });
  const project = await projectAround(host);
  if (!project) {
    const control = new Meter({ signal, allowanceUsd: () => Infinity, emit: () => undefined }, capUsd);
    return work({ device: await readDeviceSettings(host.env), settings: scratch, skills: {}, control });
  }

  const { workflow, budget, limits, prices } = project.settings;
  const settings = { ...scratch, workflow, budget, limits, prices };
  const inProject = (scene: Errand): Promise<Result> => {
    const own = Object.entries(scene.notes.notes).filter(([file]) => file.startsWith(`${FOLDERS.skills}/`));
    const control = new Meter(scene.control, capUsd);
    return work({
      device: project.device,
      settings,
      skills: Object.fromEntries(own),
      control,
      home: { ...scene, project },
    });
  };
  return errand(project, signal, inProject, capUsd);
}

/** A cap within a wider one. */
export class Meter implements AttemptControl {
  spentUsd = 0;

  constructor(
    private readonly outer: AttemptControl,
    readonly capUsd: number,
    readonly signal: AbortSignal = outer.signal,
  ) {}

  allowanceUsd(): number {
    return Math.min(this.capUsd - this.spentUsd, this.outer.allowanceUsd());
  }

  readonly refreshAllowance = async (): Promise<void> => this.outer.refreshAllowance?.();

  emit(event: AttemptEvent): void {
    if (event.type === 'call') this.spentUsd += event.call.costUsd;
    this.outer.emit(event);
  }
}

export interface Measured<Result> {
  readonly results: Result[];
  /** Why some items were not measured. */
  readonly stopped?: Phrase;
}

/** The cap, a fault of the back end or a stop ends the work early. What was paid for until then is kept. */
export async function measureEach<Item, Result>(
  { settings, control }: Lab,
  items: readonly Item[],
  measure: (item: Item) => Promise<Result>,
): Promise<Measured<Result>> {
  const limit = pLimit(settings.jobs);
  let failure: Error | undefined;
  const unlessFailed = async (item: Item): Promise<Result[]> => {
    try {
      control.signal.throwIfAborted();
      return failure ? [] : [await measure(item)];
    } catch (error) {
      failure ??= error as Error;
      return [];
    }
  };
  const results = (await Promise.all(items.map((item) => limit(unlessFailed, item)))).flat();
  if (!failure) return { results };
  if (control.signal.aborted) return { results, stopped: phrase('Stopped.', '已停止。') };
  if (!(failure instanceof ReinsError)) throw failure;
  return { results, stopped: control.allowanceUsd() > 0 ? explain(failure) : capReached(control) };
}

function capReached({ spentUsd, capUsd }: Meter): Phrase {
  if (spentUsd < capUsd) return phrase("The project's cap for the day is spent.", '项目当天的预算已用完。');
  const cap = dollars(capUsd);
  return phrase(`The cap of ${cap} is spent. Raise it with --cap.`, `${cap} 的上限已用完。可用 --cap 提高。`);
}
