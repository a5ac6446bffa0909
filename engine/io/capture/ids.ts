import { idStem } from '../import/values.ts';

/** Ids made from names, in the order that things arrive. A page that loads again therefore gets the same ones. */
export class Ids {
  private readonly used = new Set<string>();
  /** By stem, the lowest number that may be free. */
  private readonly next = new Map<string, number>();

  take(name: string, fallback: string): string {
    const stem = idStem(name || fallback, 'node');
    const idAt = (count: number): string => (count === 1 ? stem : `${stem}_${count}`);
    let count = this.next.get(stem) ?? 1;
    while (this.used.has(idAt(count))) count++;
    this.next.set(stem, count + 1);
    this.used.add(idAt(count));
    return idAt(count);
  }

  free(id: string): void {
    this.used.delete(id);
    this.next.delete(id.split('_')[0]);
  }
}
