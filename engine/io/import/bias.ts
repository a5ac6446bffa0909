import { isEmptyBounds } from '../../math/bounds.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { allRules } from '../../shadows/rules/registry.ts';
import type { ShadowRules } from '../../shadows/rules/shadowRules.ts';
import { sizeOf, subjectOf } from './framing.ts';

/** Gives a new light the shadow settings that an import of the scene would. */
export function withFittedBiases(light: Light, scene: Scene): Light {
  const graph = new SceneGraph(scene);
  const bounds = graph.meshBounds();
  const size = isEmptyBounds(bounds) ? 0 : sizeOf(subjectOf(graph, bounds));
  if (size === 0) return light;
  const stage = (now: Scene, rules: ShadowRules): Scene => rules.stage?.(now, { size, reach: size }) ?? now;
  return [...allRules().values()].reduce(stage, { ...scene, lights: [light] }).lights[0];
}
