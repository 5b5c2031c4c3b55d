import type { LiveRun, RunNews } from '../../engine/live';
import { explain } from '../../i18n/errors';
import type { Engine, RunSummary, RunWishes } from '../port/engine';
import { Store } from '../ui/store';

export interface LogLine extends RunNews {
  readonly number: number;
  readonly at: number;
}

const LOG_LINES = 200;

/** Starts and stops this window's run, and keeps what it had to say. */
export class Dispatcher {
  /** Newest first. */
  readonly log = new Store<readonly LogLine[]>([]);
  readonly ending = new Store<RunSummary | undefined>(undefined);
  private current?: { readonly controller: AbortController; readonly ended: Promise<void> };

  constructor(
    private readonly engine: Pick<Engine, 'run' | 'stop'>,
    private readonly live: Store<LiveRun | undefined>,
    /** Ends the run, and lets no other start: nothing could stop that one. */
    private readonly unloaded: AbortSignal,
  ) {
    unloaded.addEventListener('abort', () => void this.abort());
  }

  get isRunning(): boolean {
    return this.current !== undefined;
  }

  start(wishes: RunWishes): void {
    if (this.current || this.unloaded.aborted) return;
    const controller = new AbortController();
    this.current = { controller, ended: this.run(wishes, controller.signal) };
  }

  /** Stops the run, whichever host owns it. Gives false where there is none. */
  readonly stop = async (): Promise<boolean> => {
    if (!this.current) return this.engine.stop();
    await this.abort();
    return true;
  };

  /** Stops this window's own run, and resolves once its agents have ended. */
  async abort(): Promise<void> {
    this.current?.controller.abort();
    await this.current?.ended;
  }

  private async run(wishes: RunWishes, signal: AbortSignal): Promise<void> {
    this.log.set([]);
    this.ending.set(undefined);
    const onLive = (run: LiveRun): void => this.live.set(run);
    const ending = await this.engine.run(wishes, signal, onLive, this.addToLog).catch((error: unknown) => ({
      landed: [],
      waiting: [],
      notReady: [],
      costUsd: 0,
      failed: true,
      stopped: explain(error),
    }));
    this.live.set(undefined);
    this.current = undefined;
    this.ending.set(ending);
  }

  private readonly addToLog = (news: RunNews): void => {
    const number = (this.log.value[0]?.number ?? 0) + 1;
    this.log.set([{ ...news, number, at: Date.now() }, ...this.log.value.slice(0, LOG_LINES - 1)]);
  };
}
