import type { SkinBinding } from './palette.ts';

/** A skinned or morphed entity. */
export interface Rig {
  index: number;
  binding: SkinBinding | null;
}

/** Finds the rigs whose pose depends on an entity. Each entity has a linked list of them, in flat arrays. */
export class Rigs {
  private readonly rigs: readonly Rig[];
  /** By entity, its first link or -1. A link is a rig's place in `rigs`, and then the next link. */
  private readonly firstLinks: Int32Array;
  private readonly links: number[] = [];

  constructor(rigs: readonly Rig[], entityCount: number) {
    this.rigs = rigs;
    this.firstLinks = new Int32Array(rigs.length > 0 ? entityCount : 0).fill(-1);
    for (let place = rigs.length - 1; place >= 0; place--) {
      const { index, binding } = rigs[place];
      for (const source of new Set([index, ...(binding ? [binding.space, ...binding.joints] : [])]))
        if (source >= 0) this.firstLinks[source] = this.links.push(place, this.firstLinks[source]) - 2;
    }
  }

  get empty(): boolean {
    return this.rigs.length === 0;
  }

  /** The rigs that follow any of the `moved` entities. A rig is `listed` if its own entity is one of them. */
  following(moved: readonly number[]): { rig: Rig; listed: boolean }[] {
    const { rigs, firstLinks, links } = this;
    if (this.empty) return [];
    const found: { rig: Rig; listed: boolean }[] = [];
    const byPlace = new Array<(typeof found)[number] | undefined>(rigs.length);
    for (let i = 0; i < moved.length; i++) {
      for (let link = firstLinks[moved[i]]; link >= 0; link = links[link + 1]) {
        const place = links[link];
        let entry = byPlace[place];
        if (!entry) {
          entry = byPlace[place] = { rig: rigs[place], listed: false };
          found.push(entry);
        }
        if (entry.rig.index === moved[i]) entry.listed = true;
      }
    }
    return found;
  }
}
