import type { Seat } from '../engine/cluster';
import { joinPhrases, phrase, verbatim, type Phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import { wakingTimer, type WakingTimer } from '../workspace/clock';
import { judgeRoster, readRoster, type Member } from './roster';
import type { Server } from './server';

const LONGEST_SILENCE_MS = 10_000;

/** Keeps the coordinator's picture of the server and the workers, and tells a person when that changes. */
export class Lookout {
  workers: readonly Member[] = [];
  /** Why no job can make headway now. */
  trouble?: Phrase;
  private silence?: WakingTimer;
  private hadWorkers = false;
  private isClosed = false;

  constructor(
    private readonly server: Server,
    private readonly seat: Pick<Seat, 'settings' | 'tell'>,
  ) {}

  async look(): Promise<Precheck> {
    const { fit, precheck } = judgeRoster(this.server, await readRoster(this.server), this.seat.settings);
    const { message, cure = verbatim('') } = precheck;
    const isNews = fit.length !== this.workers.length || (this.trouble !== undefined && fit.length > 0);
    if (isNews && this.hadWorkers) this.seat.tell(joinPhrases([message, cure]));
    this.workers = fit;
    this.hadWorkers ||= fit.length > 0;
    this.trouble = fit.length > 0 ? undefined : joinPhrases([message, cure]);

    this.silence?.cancel();
    const silenceMs = Math.min(this.server.address.leaseMs, LONGEST_SILENCE_MS);
    if (!this.isClosed) this.silence = wakingTimer(silenceMs, () => this.lose(phrase('no answer', '没有响应')));
    return precheck;
  }

  /** The server is silent, or refuses commands, as it does when its memory is full. */
  lose(cause: Phrase): void {
    const { shown } = this.server.address;
    const lost = phrase(`Lost the queue at ${shown} (${cause.en}).`, `与队列 ${shown} 失去联系（${cause.zh}）。`);
    if (!this.trouble) this.seat.tell(joinPhrases([lost, phrase('Waiting for it.', '正在等待它恢复。')]));
    this.trouble = lost;
  }

  close(): void {
    this.isClosed = true;
    this.silence?.cancel();
  }
}
