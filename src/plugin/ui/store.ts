/** A value that views can follow. */
export class Store<Value> {
  private readonly listeners = new Set<(value: Value, before: Value) => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    const before = this.current;
    if (value === before) return;
    this.current = value;
    for (const listener of this.listeners) listener(value, before);
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (value: Value, before: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}
