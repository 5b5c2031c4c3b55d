interface Occupant {
  readonly controller: AbortController;
  readonly ended: Promise<void>;
}

/** What is under way in a run. One thing at a time happens to a task, and each can be stopped. */
export class Occupancy {
  /** The first error that any work threw. It stops all the rest. */
  failure?: Error;
  private readonly occupants = new Map<string, Occupant>();
  private readonly all = new AbortController();

  /** `onChange` is called whenever some work ends. */
  constructor(readonly onChange: () => void) {
    this.all.signal.addEventListener('abort', () => {
      for (const { controller } of this.occupants.values()) controller.abort();
      onChange();
    });
  }

  /** Aborts when the whole run is to stop. */
  get signal(): AbortSignal {
    return this.all.signal;
  }

  get ids(): string[] {
    return [...this.occupants.keys()];
  }

  has(id: string): boolean {
    return this.occupants.has(id);
  }

  /** Starts work on a task that has none under way. The promise never rejects. */
  occupy(id: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    if (this.signal.aborted) controller.abort();
    const ended = Promise.resolve()
      .then(() => work(controller.signal))
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.occupants.delete(id);
        this.onChange();
      });
    this.occupants.set(id, { controller, ended });
    return ended;
  }

  /** The same, as soon as what is under way for the task has ended. */
  async occupyNext(id: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    for (let now = this.occupants.get(id); now; now = this.occupants.get(id)) await now.ended;
    await this.occupy(id, work);
  }

  stop(id: string): void {
    this.occupants.get(id)?.controller.abort();
  }

  stopAll(): void {
    this.all.abort();
  }

  fail(error: unknown): void {
    this.failure ??= error as Error;
    this.stopAll();
  }
}
