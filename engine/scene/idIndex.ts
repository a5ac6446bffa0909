import type { Entity } from './schema.ts';

/** How one list of entities became the next. -1 stands for an entity that the other list lacks. */
export interface Renumbering {
  /** By index now. */
  oldIndices: Int32Array;
  /** By index before. It is all -1 if either list repeats an id. */
  newIndices: Int32Array;
}

/**
 * Finds entities by id; of several with one id, the last. The map gives each id a slot that it keeps, and an array gives
 * each slot's index. So an insertion shifts numbers in that array, and hashes none of the ids after it.
 */
export class IdIndex {
  /** Several entities have one id. */
  repeats = false;
  private readonly slots = new Map<string, number>();
  /** By slot. -1 for an id that has left. */
  private indices: number[] = [];

  /** -1 if there is no such entity. */
  indexOf(id: string): number {
    const slot = this.slots.get(id);
    return slot === undefined ? -1 : this.indices[slot];
  }

  /** `previous` is the list of the last call. */
  update(previous: readonly Entity[], entities: readonly Entity[]): Renumbering {
    const oldIndices = new Int32Array(entities.length);
    const newIndices = new Int32Array(previous.length).fill(-1);
    const repeated = this.repeats;
    // Only what lies between the lists' common start and common end is looked up.
    const common = repeated ? 0 : Math.min(entities.length, previous.length);
    const shift = previous.length - entities.length;
    let [first, end] = [0, entities.length];
    for (; first < common && sameId(previous[first], entities[first]); first++)
      oldIndices[first] = newIndices[first] = first;
    for (; entities.length - end < common - first && sameId(previous[end - 1 + shift], entities[end - 1]); end--) {
      oldIndices[end - 1] = end - 1 + shift;
      newIndices[end - 1 + shift] = end - 1;
    }
    for (let index = first; index < end; index++) oldIndices[index] = this.indexOf(entities[index].id);

    this.repeats = false;
    if (this.slots.size > entities.length * 2) {
      this.slots.clear();
      this.indices = [];
      this.enter(entities, 0, entities.length);
    } else {
      const { indices } = this;
      for (let slot = 0; slot < indices.length; slot++)
        if (indices[slot] >= 0) indices[slot] = newIndices[indices[slot]];
      this.enter(entities, first, end);
    }
    for (let index = first; index < end; index++) if (oldIndices[index] >= 0) newIndices[oldIndices[index]] = index;
    return { oldIndices, newIndices: repeated || this.repeats ? newIndices.fill(-1) : newIndices };
  }

  /** For lists of which one is the start of the other. Returns false, with nothing changed, if an old id repeats. */
  updateEnd(previous: readonly Entity[], entities: readonly Entity[]): boolean {
    if (this.repeats || entities.slice(previous.length).some(({ id }) => this.indexOf(id) >= 0)) return false;
    for (const { id } of previous.slice(entities.length)) this.indices[this.slots.get(id) as number] = -1;
    this.enter(entities, previous.length, entities.length);
    return true;
  }

  private enter(entities: readonly Entity[], first: number, end: number): void {
    const { slots, indices } = this;
    for (let index = first; index < end; index++) {
      const { id } = entities[index];
      const slot = slots.get(id);
      if (slot === undefined) slots.set(id, indices.push(index) - 1);
      else {
        this.repeats ||= indices[slot] >= 0;
        indices[slot] = Math.max(indices[slot], index);
      }
    }
  }
}

const sameId = (a: Entity, b: Entity): boolean => Object.is(a, b) || a.id === b.id;
