import { getScene } from './document.ts';
import { onSceneSwitch } from './sceneStore.ts';

/** Distinct from each other, and readable as text on the dark theme. */
const PALETTE = ['#f5b84d', '#5cb8ff', '#ff86b6', '#5fd6a0', '#b79bff', '#ff9166', '#59d8e0', '#c3d95c'];

const assigned = new Map<string, string>();

/** The colour that stands for a light in every panel. It survives renaming, reordering and a change of rank. */
export function lightColor(id: string): string {
  if (!assigned.has(id)) {
    for (const each of [...getScene().lights.map((light) => light.id), id]) {
      if (!assigned.has(each)) assigned.set(each, PALETTE[assigned.size % PALETTE.length]);
    }
  }
  return assigned.get(id) as string;
}

const ATLAS_COLOR = '#aebbd1';

/** A texture has its light's colour, unless several lights share it. */
export function textureColor({ lightIds }: { lightIds: string[] }): string {
  return lightIds.length === 1 ? lightColor(lightIds[0]) : ATLAS_COLOR;
}

onSceneSwitch(() => assigned.clear());
