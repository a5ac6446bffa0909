import { type LightType, poseScene, type Scene, type Vec3 } from '../../../engine/index.ts';
import { emitterIndices, sceneGraph } from '../../editor/graph.ts';
import type { Selected } from '../../editor/selection.ts';

/** An icon in the picture, for something that has no surface to click. */
export interface Marker extends Selected {
  symbol: LightType | 'particles';
  position: Vec3;
  on: boolean;
}

export function sceneMarkers(scene: Scene): Marker[] {
  const { entities } = scene;
  const graph = sceneGraph(scene);
  return [
    ...poseScene(scene).lights.map(
      ({ id, type, position, enabled }): Marker => ({ kind: 'light', id, symbol: type, position, on: enabled }),
    ),
    ...emitterIndices(scene).map((index): Marker => {
      const position = [...graph.worldMatrix(index).subarray(12, 15)] as Vec3;
      return { kind: 'entity', id: entities[index].id, symbol: 'particles', position, on: !!graph.shown[index] };
    }),
  ];
}

/** Everything that the markers are made from, to tell cheaply whether they have changed. */
export function markerInputs(scene: Scene): unknown[] {
  const emitters = sceneMarkers({ ...scene, lights: [] });
  return [poseScene(scene).lights, ...emitters.flatMap(({ id, position, on }) => [id, ...position, on])];
}
