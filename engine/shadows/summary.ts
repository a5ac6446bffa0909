import { SceneGraph } from '../scene/graph.ts';
import { submittedLights } from '../scene/lights.ts';
import type { MaterialType } from '../scene/material.ts';
import { poseScene } from '../scene/pose.ts';
import type { Scene } from '../scene/schema.ts';
import { lightLister } from './lightLists.ts';
import type { Admission } from './plan.ts';
import { drawnMaterialType } from './tiers.ts';

/** What `shadowscope plan --json` prints. */
export interface PlanSummary extends Omit<Admission, 'sources' | 'tier' | 'textures' | 'places'> {
  /** A group has no material and gets no lights, so it is not listed. */
  entities: { id: string; material: MaterialType; lights: string[] }[];
}

/** The plan with every entity's light list worked out, which costs entities × lights. */
export function summarizePlan(scene: Scene, plan: Admission): PlanSummary {
  const graph = new SceneGraph(scene);
  const submitted = submittedLights(scene);
  const listFor = lightLister(poseScene(scene), plan);
  const entities = scene.entities.flatMap((entity, index) => {
    if (entity.mesh === null) return [];
    const lights = listFor(graph.worldBounds(index)).sent.map((light) => submitted[light].id);
    return [{ id: entity.id, material: drawnMaterialType(entity.material, scene, plan.tier), lights }];
  });
  const { limits, budgetBytes, allocatedBytes, lights, diagnostics } = plan;
  return { limits, budgetBytes, allocatedBytes, lights, entities, diagnostics };
}
