import { explain, InputError, ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { delay } from '../../workspace/clock';
import { Inbox, type Reply, type Request } from '../inbox';
import { applyDecision, interruptsWork } from './decisions';
import type { Dispatcher } from './dispatcher';
import type { Occupancy } from './occupancy';
import type { Session } from './session';

const LOOK_EVERY_MS = 100;

/** Serves the inbox beside the run loop, so that a stop or a decision never waits behind a precheck. */
export class InboxClerk {
  private readonly inbox: Inbox;
  private readonly serving = new Map<string, Promise<void>>();
  private readonly closing = new AbortController();
  private loop?: Promise<void>;

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
    private readonly dispatcher: Pick<Dispatcher, 'leaveAside' | 'takeBack'>,
  ) {
    this.inbox = new Inbox(session.project.repository);
  }

  get isBusy(): boolean {
    return this.serving.size > 0;
  }

  /** Takes up what is there already, and then keeps looking. */
  async open(): Promise<void> {
    await this.takeUp();
    this.loop = this.keepLooking().catch((error: unknown) => this.occupancy.fail(error));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.loop;
    // A cost must not wait for the next run. A decision may: its sender takes the lock once it is free.
    await this.takeUp('record');
    await Promise.all(this.serving.values());
  }

  private async keepLooking(): Promise<void> {
    const { signal } = this.closing;
    for (;;) {
      await delay(LOOK_EVERY_MS, signal);
      if (signal.aborted) return;
      await this.takeUp();
    }
  }

  private async takeUp(only?: Request['type']): Promise<void> {
    for (const name of await this.inbox.pending()) {
      const request = this.serving.has(name) ? undefined : await this.inbox.read(name);
      if (!request || (only && request.type !== only)) continue;
      const served = this.serve(request)
        .then((reply) => this.inbox.close(name, reply))
        .catch((error: unknown) => this.occupancy.fail(error))
        .finally(() => {
          this.serving.delete(name);
          this.occupancy.onChange();
        });
      this.serving.set(name, served);
    }
  }

  private async serve(request: Request): Promise<Reply | undefined> {
    if (request.type === 'decision') return this.decide(request);
    if (request.type === 'record') this.session.journal.append(request.event);
    else if (request.run === this.session.board.run.startedAt) this.stop(request.task);
    return undefined;
  }

  private stop(task: string | undefined): void {
    if (task === undefined) return this.occupancy.stopAll();
    this.dispatcher.leaveAside(task);
    this.occupancy.stop(task);
    const message = phrase('is stopped, until you retry it or run again.', '已停止，重试它或再次运行后才会继续。');
    this.session.board.tell({ kind: 'info', task, message });
  }

  private async decide({ decision, seen }: Extract<Request, { type: 'decision' }>): Promise<Reply> {
    const { id, action } = decision;
    const applies = (): boolean => interruptsWork(action) || this.session.journal.state.open.get(id)?.since === seen;
    let reply: Reply = {
      message: phrase(`${id} has moved on since you looked. Look again.`, `${id} 的状态已经变了，请重新查看。`),
      refusal: 'input',
    };
    if (!applies()) return reply;
    if (interruptsWork(action)) this.occupancy.stop(id);

    await this.occupancy.occupyNext(id, async (signal) => {
      if (!applies()) return;
      try {
        reply = { message: await applyDecision(this.session, decision, signal) };
        this.dispatcher.takeBack(id);
      } catch (error) {
        reply = { message: explain(error), refusal: error instanceof InputError ? 'input' : 'failed' };
        if (!(error instanceof ReinsError)) throw error;
      }
    });
    return reply;
  }
}
