import type { Batching } from './batches.ts';

/** When fewer than this share of the movers still change, the rest count as still again. */
const LEAST_ACTIVE_SHARE = 0.25;

/** The instances that have been changing. All others are as they were for as long as `still` is the same object. */
export class Movers {
  still: object = {};
  /** By instance: 1 for a mover. */
  readonly flags: Uint8Array;
  /** By batch: how many of its instances are movers. */
  readonly counts: Uint32Array;
  private entities = 0;
  private readonly batching: Batching;

  constructor(batching: Batching) {
    this.batching = batching;
    this.flags = new Uint8Array(batching.instances.length);
    this.counts = new Uint32Array(batching.batches.length);
  }

  /** Takes the indices of the entities that one update changed. */
  note(changed: readonly number[]): void {
    const { flags, counts } = this;
    const { instances, instancesStart, batchOfInstance } = this.batching;
    if (changed.length > 0 && changed.length < this.entities * LEAST_ACTIVE_SHARE) {
      flags.fill(0);
      counts.fill(0);
      this.entities = 0;
      this.still = {};
    }
    const before = this.entities;
    for (let i = 0; i < changed.length; i++) {
      const first = instancesStart[changed[i]];
      const end = instancesStart[changed[i] + 1];
      if (first === end || flags[instances[first]]) continue;
      this.entities++;
      for (let at = first; at < end; at++) {
        flags[instances[at]] = 1;
        counts[batchOfInstance[instances[at]]]++;
      }
    }
    if (this.entities > before) this.still = {};
  }
}
