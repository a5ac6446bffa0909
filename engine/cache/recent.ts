/** A least-recently-used (LRU) cache. A value that has dropped out is still found for as long as anything else holds it. */
export class RecentCache<Value extends object> {
  /** From the least recently used. */
  private readonly recent = new Map<string, Value>();
  private readonly older = new Map<string, WeakRef<Value>>();
  private readonly collected = new FinalizationRegistry<string>((key) => {
    if (!this.older.get(key)?.deref()) this.older.delete(key);
  });
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: string, create: () => Value): Value {
    const value = this.recent.get(key) ?? this.older.get(key)?.deref() ?? create();
    this.delete(key);
    this.recent.set(key, value);
    if (this.recent.size > this.capacity) {
      const [[oldestKey, oldest]] = this.recent;
      this.recent.delete(oldestKey);
      this.older.set(oldestKey, new WeakRef(oldest));
      this.collected.register(oldest, oldestKey);
    }
    return value;
  }

  delete(key: string): void {
    this.recent.delete(key);
    this.older.delete(key);
  }
}
