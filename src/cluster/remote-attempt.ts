import type { AttemptControl, AttemptJob, AttemptOutcome, AttemptResult, Progress } from '../attempt/job';
import { NO_PROGRESS } from '../attempt/progress';
import type { Seat } from '../engine/cluster';
import { explain, ReinsError } from '../i18n/errors';
import { joinPhrases, phrase, type Phrase } from '../i18n/phrase';
import type { Fault } from '../journal/records';
import type { Ending, Exchange } from './exchange';
import type { Answer, Report, Rest } from './protocol';
import { secondLook, takeIn } from './second-look';

const INTERRUPTED: AttemptOutcome = { kind: 'interrupted' };

/** An attempt that runs on a worker, as the coordinator sees it. */
export class RemoteAttempt {
  /** The last point to resume from whose commits are here. It is what is left if the worker is lost. */
  private saved: Promise<Progress>;

  constructor(
    private readonly exchange: Exchange,
    private readonly seat: Seat,
    private readonly job: AttemptJob,
    private readonly control: AttemptControl,
  ) {
    this.saved = Promise.resolve(job.progress ?? NO_PROGRESS);
  }

  async run(options: { isQueued: boolean }): Promise<AttemptResult> {
    const { job, control } = this;
    const ending = await this.exchange.follow(
      {
        id: job.id,
        work: { kind: 'attempt', job },
        signal: control.signal,
        allowanceUsd: () => control.allowanceUsd(),
        onReport: (report) => this.hear(report),
      },
      options,
    );
    const progress = await this.saved;
    if (ending.kind !== 'answered') return { outcome: this.unanswered(ending), progress };
    try {
      return await this.answered(ending.answer, progress);
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error;
      return { outcome: fault('fatal', explain(error)), progress };
    }
  }

  private hear({ event, bundle }: Report): void {
    // A path on a worker means nothing here.
    if (event.type === 'worktree') return;
    if (event.type !== 'progress') return this.control.emit(event);
    this.saved = this.saved.then(async (earlier) => {
      const progress = await takeIn(this.seat.repository, this.job, event.progress, bundle).catch(() => earlier);
      this.control.emit({ type: 'progress', progress });
      return progress;
    });
  }

  private async answered({ result, bundle, left, rest }: Answer, saved: Progress): Promise<AttemptResult> {
    const { seat, job, control } = this;
    const progress = result ? await takeIn(seat.repository, job, result.progress, bundle) : saved;
    if (left) return { outcome: await this.afterDeparture(left), progress };
    if (rest) return { outcome: await this.afterRest(rest), progress };
    return secondLook(seat.workshop, job, control, { outcome: result?.outcome ?? INTERRUPTED, progress });
  }

  /** One worker's bad key or want of trust ends the run only if it was the last. */
  private async afterDeparture(cause: Phrase): Promise<AttemptOutcome> {
    const { lookout } = this.exchange;
    await lookout.look();
    if (lookout.workers.length === 0) return fault('fatal', cause);
    this.seat.tell(cause);
    return INTERRUPTED;
  }

  /** One worker's limit or outage pauses the run only if all the others rest too. */
  private async afterRest(rest: Rest): Promise<AttemptOutcome> {
    const { lookout } = this.exchange;
    await lookout.look();
    const common = lookout.workers.length === 0 ? rest : lookout.commonRest;
    if (common) return { kind: 'fault', fault: common };
    this.seat.tell(joinPhrases([rest.message, phrase('The other workers go on.', '其他 worker 继续工作。')]));
    return INTERRUPTED;
  }

  private unanswered(ending: Exclude<Ending, { kind: 'answered' }>): AttemptOutcome {
    const { id } = this.job.task;
    if (this.control.signal.aborted || ending.kind === 'stopped') return INTERRUPTED;
    if (ending.kind === 'lost') {
      this.seat.tell(
        phrase(
          `${id} lost its worker, and goes on from its last finished stage.`,
          `${id} 的 worker 已失联，将从上一个完成的阶段继续。`,
        ),
      );
      return INTERRUPTED;
    }
    if (ending.kind === 'postponed') return { kind: 'fault', fault: ending.rest };
    if (ending.kind === 'unserved') return fault('outage', ending.message);
    return fault(
      'fatal',
      joinPhrases([phrase(`A worker failed on ${id}:`, `worker 处理 ${id} 时出错：`), ending.message]),
    );
  }
}

function fault(kind: Fault['kind'], message: Phrase): AttemptOutcome {
  return { kind: 'fault', fault: { kind, message } };
}
