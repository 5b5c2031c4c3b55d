/** The last few results of work that always gives the same for a key. A failure is not kept. */
export class Recent<Value> {
  private readonly results = new Map<string, Promise<Value>>();

  constructor(private readonly size: number) {}

  get(key: string, compute: () => Promise<Value>): Promise<Value> {
    const result = this.results.get(key) ?? compute();
    this.results.delete(key);
    this.results.set(key, result);
    result.catch(() => this.results.delete(key));
    const [oldest = key] = this.results.keys();
    if (this.results.size > this.size) this.results.delete(oldest);
    return result;
  }

  peek(key: string): Promise<Value> | undefined {
    return this.results.get(key);
  }

  get isEmpty(): boolean {
    return this.results.size === 0;
  }
}
