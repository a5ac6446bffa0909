import { useShallow } from 'zustand/shallow';
import {
  type Bounds,
  boundsCentre,
  cutsLists,
  type Light,
  lightLister,
  poseScene,
  type Scene,
  submittedLights,
  type Vec3,
} from '../../../engine/index.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { sceneGraph } from '../../editor/graph.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { getPlan } from '../../session/plan.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';

/** An entity's lists, as the renderer works them out. */
export interface EntityLights {
  /** False where every entity gets every light. */
  cuts: boolean;
  centre: Vec3;
  nearby: Light[];
  sent: Light[];
}

function boxOf(scene: Scene, entityId: string | undefined): Bounds | null {
  const graph = sceneGraph(scene);
  const index = entityId === undefined ? -1 : graph.indexOf(entityId);
  return index < 0 || scene.entities[index].mesh === null ? null : graph.worldBounds(index);
}

/** The lists of the selected entity; null without one, and for a group. Dragging another entity renders nothing again. */
export function useSelectedLights(): EntityLights | null {
  const entityId = useSelection(({ items }) => idsOf(items, 'entity').at(-1));
  useSteadyPlan();
  useScene(
    useShallow((scene) => {
      // A list of every light does not depend on where anything is.
      const box = cutsLists(scene) ? boxOf(scene, entityId) : null;
      return box && [poseScene(scene).lights, ...box.min, ...box.max];
    }),
  );
  const scene = poseScene(getScene());
  const box = boxOf(scene, entityId);
  if (!box) return null;
  const lights = submittedLights(scene);
  const { nearby, sent } = lightLister(scene, getPlan())(box);
  return {
    cuts: cutsLists(scene),
    centre: boundsCentre(box),
    nearby: nearby.map((i) => lights[i]),
    sent: sent.map((i) => lights[i]),
  };
}
