/** A list of 32-bit numbers that grows. A plain array would take twice the memory, all of it from the JavaScript heap. */
export class NumberList<Values extends Float32Array | Int32Array> {
  length = 0;
  /** Longer than the list. Pushing may replace it. */
  values: Values;
  private readonly Storage: new (
    length: number,
  ) => Values;

  constructor(Storage: new (length: number) => Values) {
    this.Storage = Storage;
    this.values = new Storage(16);
  }

  /** Makes it longer, and returns where the new numbers go. */
  extend(count: number): number {
    this.length += count;
    if (this.length > this.values.length) {
      const larger = new this.Storage(this.length * 2);
      larger.set(this.values);
      this.values = larger;
    }
    return this.length - count;
  }

  add(number: number): void {
    const at = this.extend(1);
    this.values[at] = number;
  }

  push(...numbers: number[]): void {
    for (const number of numbers) this.add(number);
  }
}
