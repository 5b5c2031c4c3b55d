import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { Phrase } from '../../i18n/phrase';
import { totalCost } from '../../review/period';
import type { Repository } from '../../workspace/repository';
import { writeWhole } from '../files';
import type { LiveRun, LiveTask, RunNews } from '../live';
import type { RunFacts } from './lock';

const SHOW_EVERY_MS = 150;

export interface RunListeners {
  readonly onLive?: (run: LiveRun) => void;
  readonly onNews?: (news: RunNews) => void;
}

export function liveFile({ stateDir }: Repository): string {
  return path.join(stateDir, 'live.json');
}

/** Shows a run as it goes: to its own host, and through a file to the others. Nothing here outlives the run. */
export class LiveBoard {
  private readonly tasks = new Map<string, LiveTask>();
  private readonly landed: string[] = [];
  private readonly waiting = new Set<string>();
  private costUsd = 0;
  private state?: Phrase;
  private timer?: ReturnType<typeof setTimeout>;
  private written: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly facts: RunFacts,
    private readonly listeners: RunListeners,
  ) {
    this.changed();
  }

  get run(): LiveRun {
    const { facts, landed, costUsd, state } = this;
    return {
      ...facts,
      tasks: [...this.tasks.values()],
      landed: [...landed],
      waiting: [...this.waiting],
      costUsd,
      state,
    };
  }

  begin(task: Pick<LiveTask, 'id' | 'title' | 'attempt' | 'stage' | 'costUsd'>): void {
    this.tasks.set(task.id, { tokens: 0, startedAt: new Date().toISOString(), ...task });
    this.waiting.delete(task.id);
    this.changed();
  }

  update(id: string, fields: Partial<LiveTask>): void {
    const task = this.tasks.get(id);
    if (task) this.tasks.set(id, { ...task, ...fields });
    this.changed();
  }

  spend(id: string, tokens: number, costUsd: number): void {
    const task = this.tasks.get(id);
    this.costUsd = totalCost([{ costUsd: this.costUsd }, { costUsd }]);
    this.update(id, task ? { tokens: task.tokens + tokens, costUsd: task.costUsd + costUsd } : {});
  }

  end(id: string): void {
    if (this.tasks.delete(id)) this.changed();
  }

  setState(state: Phrase | undefined): void {
    if (state?.en === this.state?.en) return;
    this.state = state;
    this.changed();
  }

  tell(news: RunNews): void {
    if (news.task && news.kind === 'landed') {
      this.landed.push(news.task);
      this.waiting.delete(news.task);
    }
    if (news.task && news.kind === 'needs-person') this.waiting.add(news.task);
    this.listeners.onNews?.(news);
    this.changed();
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.written;
    await rm(liveFile(this.repository), { force: true });
  }

  private changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { run } = this;
      this.listeners.onLive?.(run);
      const write = (): Promise<void> => writeWhole(liveFile(this.repository), JSON.stringify(run), { fsync: false });
      // A view that lags is no reason to stop a run.
      this.written = this.written.then(write).catch(() => undefined);
    }, SHOW_EVERY_MS);
  }
}
