/** The little that is kept of a finished task, since there may be very many. */
export interface FinishedTask {
  readonly title: string;
  readonly commit?: string;
  readonly branch?: string;
  readonly firstAt: string;
  readonly at: string;
}

/** By id. Few are ever asked for, so each stays one line of JSON until it is. */
export class FinishedTasks {
  readonly lines = new Map<string, string>();

  get size(): number {
    return this.lines.size;
  }

  has(id: string): boolean {
    return this.lines.has(id);
  }

  get(id: string): FinishedTask | undefined {
    const line = this.lines.get(id);
    return line === undefined ? undefined : (JSON.parse(line) as FinishedTask);
  }

  set(id: string, task: FinishedTask): void {
    this.lines.set(id, JSON.stringify(task));
  }

  delete(id: string): void {
    this.lines.delete(id);
  }

  *[Symbol.iterator](): Generator<[string, FinishedTask]> {
    for (const [id, line] of this.lines) yield [id, JSON.parse(line) as FinishedTask];
  }
}
