import { SceneGraph } from '../../../scene/graph.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { ANYWHERE, DEFAULT_ASPECT, type FittedView, type Framing, type ShadowScene } from '../../plan.ts';
import { withGlRows } from '../common/glRows.ts';
import { filterRadius } from './biases.ts';
import { fitCascades } from './cascades.ts';
import { fitBox, fitPerspective } from './fit.ts';
import { activeFilter, isCascaded } from './generator.ts';

/** A light's views, for maps of `mapSize` texels a side. */
export function fitViews(
  scene: ShadowScene,
  light: Light,
  mapSize: number,
  framing: Pick<Framing, 'aspect' | 'casters' | 'graph'>,
): FittedView[] {
  // PCSS searches for blockers across the whole width of the light.
  const search = activeFilter(light) === 'FILTER_PCSS' ? light.shadows.babylon.contactHardeningLightSizeUVRatio : 0;
  // A bias below 0 shades receivers that are nearer the light than the caster.
  const reach = light.shadows.babylon.bias < 0 ? ANYWHERE : Math.ceil(filterRadius(light) + search * mapSize) + 1;
  const views = isCascaded(light)
    ? fitCascades(scene, light, mapSize, framing)
    : light.type === 'directional'
      ? [fitBox(scene, light, framing.graph)]
      : fitPerspective(scene, light);
  return views.map((view) => withGlRows({ ...view, reach }));
}

/** The same, where no frame is at hand. */
export function viewsIn(scene: Scene, light: Light, aspect = DEFAULT_ASPECT): FittedView[] {
  const graph = new SceneGraph(scene);
  const casters = graph.meshBounds(undefined, (entity) => entity.castShadows);
  const framing = { aspect, casters, graph };
  return fitViews(poseScene(scene), light, light.shadows.babylon.mapSize, framing);
}
