/** Lets a loop sleep until something happens. A call to `wake` while it is busy is kept for its next sleep. */
export class Wakeup {
  private pending = false;
  private end?: () => void;

  readonly wake = (): void => {
    this.pending = true;
    this.end?.();
  };

  /** Whether anything has happened since the last sleep ended. */
  get isPending(): boolean {
    return this.pending;
  }

  async sleep(longestMs: number): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, this.pending ? 0 : longestMs);
      this.end = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.pending = false;
    this.end = undefined;
  }
}
