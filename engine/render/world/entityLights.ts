import { distanceToBounds } from '../../math/bounds.ts';
import type { SceneGraph } from '../../scene/graph.ts';
import type { Light } from '../../scene/schema.ts';
import { type LightListRule, nearbyLights } from '../../shadows/lightLists.ts';

interface Known {
  rule: LightListRule;
  lights: Light[];
  /** By entity: the lights that reach it. They do not depend on the rule, which changes as an orbit ranks the sources anew. */
  nearby: (number[] | undefined)[];
  /** The entities that have moved or joined since. */
  stale: Set<number>;
}

/** Keeps track of which entities' light lists must be written again. */
export class EntityLights {
  private known: Known | null = null;

  markMoved(indices: readonly number[], { meshes }: SceneGraph): void {
    if (this.known) for (const index of indices) if (meshes[index]) this.known.stale.add(index);
  }

  /** `oldIndices` has the index that each entity had, or -1 for a new one. */
  rearrange(oldIndices: Int32Array): void {
    if (!this.known) return;
    const { nearby, stale } = this.known;
    this.known.nearby = Array.from(oldIndices, (old) => (old < 0 ? undefined : nearby[old]));
    this.known.stale = new Set();
    for (let index = 0; index < oldIndices.length; index++) {
      if (oldIndices[index] < 0 || stale.has(oldIndices[index])) this.known.stale.add(index);
    }
  }

  forget(): void {
    this.known = null;
  }

  /** Calls `write` for each entity whose list may have changed. With no rule, every entity gets every light. */
  update(
    graph: SceneGraph,
    lights: Light[],
    rule: LightListRule | null,
    write: (index: number, sent: number[]) => void,
  ): void {
    const known = this.known?.lights.length === lights.length ? this.known : null;
    const nearby = known?.nearby ?? [];
    this.known = rule && { rule, lights, nearby, stale: new Set() };
    if (!rule) return;
    const edited = known
      ? lights.flatMap((light, i) => (light === known.lights[i] ? [] : [light, known.lights[i]]))
      : [];
    const sameRule = known?.rule === rule;

    for (const index of known && sameRule && edited.length === 0 ? known.stale : graph.entities.keys()) {
      if (!graph.meshes[index]) continue;
      const box = graph.worldBounds(index);
      const reaches = (light: Light): boolean =>
        light.type === 'directional' || distanceToBounds(box, light.position) <= light.range;
      const kept = known?.stale.has(index) || edited.some(reaches) ? undefined : nearby[index];
      if (kept && sameRule) continue;
      const found = kept ?? nearbyLights(lights, box);
      nearby[index] = found;
      write(index, rule.arrange(found, rule));
    }
  }
}
