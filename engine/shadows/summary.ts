import { SceneGraph } from '../scene/graph.ts';
import { submittedLights } from '../scene/lights.ts';
import type { MaterialType } from '../scene/material.ts';
import { poseScene } from '../scene/pose.ts';
import type { Scene } from '../scene/schema.ts';
import { formatViewSizes } from '../text/format.ts';
import { lightLister } from './lightLists.ts';
import type { Admission, LightVerdict } from './plan.ts';
import { rulesOf } from './rules/registry.ts';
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

/** "2 of 4" under rules that limit the sources, and otherwise "2". */
export function countSources(scene: Pick<Scene, 'settings'>, count: number): string {
  const limit = rulesOf(scene).presentation.sourceLimit?.(scene.settings);
  return limit === undefined ? String(count) : `${count} of ${limit}`;
}

/** The rules and their main settings, in one line. */
export function describeRules(scene: Pick<Scene, 'settings'>): string {
  const { title, summary } = rulesOf(scene).presentation;
  return `${title} rules: ${summary(scene.settings)}`;
}

/** The size of a light's maps, or undefined if it has none. */
export function describeMaps({ sources, places }: Admission, verdict: LightVerdict): string | undefined {
  const own = places[sources.indexOf(verdict)];
  return own && formatViewSizes(own);
}
