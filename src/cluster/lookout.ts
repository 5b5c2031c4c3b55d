import type { Seat } from '../engine/cluster';
import { joinPhrases, phrase, type Phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import { wakingTimer, type WakingTimer } from '../workspace/clock';
import type { Rest } from './protocol';
import { isResting, judgeRoster, readRoster, type Member } from './roster';
import type { Server } from './server';
import { within } from './within';

const LONGEST_SILENCE_MS = 10_000;
const NO_ANSWER = phrase('no answer', '没有响应');

/** Keeps the coordinator's picture of the server and the workers, and tells a person when that changes. */
export class Lookout {
  /** A server that says nothing for this long is taken for lost. */
  readonly silenceMs: number;
  workers: readonly Member[] = [];
  /** Why no job can make headway now. */
  trouble?: Phrase;
  private silence?: WakingTimer;
  private hadWorkers = false;

  constructor(
    private readonly server: Server,
    private readonly seat: Pick<Seat, 'settings' | 'tell'>,
  ) {
    this.silenceMs = Math.min(server.address.leaseMs, LONGEST_SILENCE_MS);
    this.expectAnswer();
  }

  /** Where every worker rests: the rest that ends first. */
  get commonRest(): Rest | undefined {
    const rests = this.workers.map(({ rest }) => rest);
    return rests.every(isResting) ? rests.sort((a, b) => a.resetsAt.localeCompare(b.resetsAt))[0] : undefined;
  }

  async look(): Promise<Precheck> {
    const members = await within(this.silenceMs, readRoster(this.server));
    if (!members) return { name: 'queue', state: 'failed', message: this.lose(NO_ANSWER) };
    const { fit, precheck } = judgeRoster(this.server, members, this.seat.settings);
    const told = joinPhrases([precheck.message, ...(precheck.cure ? [precheck.cure] : [])]);
    const isNews = fit.length !== this.workers.length || (this.trouble !== undefined && fit.length > 0);
    if (isNews && this.hadWorkers) this.seat.tell(told);
    this.workers = fit;
    this.hadWorkers ||= fit.length > 0;
    this.trouble = fit.length > 0 ? undefined : told;
    if (this.silence) this.expectAnswer();
    return precheck;
  }

  /** The server is silent, or refuses commands, as it does when its memory is full. */
  lose(cause: Phrase): Phrase {
    const { shown } = this.server.address;
    const lost = phrase(`Lost the queue at ${shown} (${cause.en}).`, `与队列 ${shown} 失去联系（${cause.zh}）。`);
    if (!this.trouble) this.seat.tell(joinPhrases([lost, phrase('Waiting for it.', '正在等待它恢复。')]));
    return (this.trouble = lost);
  }

  close(): void {
    this.silence?.cancel();
    this.silence = undefined;
  }

  private expectAnswer(): void {
    this.silence?.cancel();
    this.silence = wakingTimer(this.silenceMs, () => this.lose(NO_ANSWER));
  }
}
