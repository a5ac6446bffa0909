import { withShadows } from '../scene/lights.ts';
import type { Light, Scene, Settings } from '../scene/schema.ts';

/** An edit that removes a problem. */
export interface EditRemedy {
  /** What to do: "Raise the limit to 4". */
  label: string;
  /** What comes of it: "Lamp B loses its shadow." */
  effect: string;
  apply(scene: Scene): Scene;
}

/** An edit that changes which lights get maps. */
export interface Cure extends EditRemedy {
  /** The ids of the sources whose maps shrink or go. */
  losers: string[];
}

/** A tool to open where no single edit is sure to help. `inspector` only selects the subject. */
export interface ToolRemedy {
  label: string;
  tool: 'tune' | 'inspector' | 'lightLists' | 'shader';
  subject: { kind: 'light' | 'entity' | 'camera'; id: string };
}

export type Remedy = EditRemedy | ToolRemedy;

/** A distance with a margin that keeps it out of the fade at the end of a cascade or of a light's range. */
export const withHeadroom = (metres: number): number => Number((metres * 1.25).toPrecision(2));

export function settingsRemedy(label: string, effect: string, changes: Partial<Settings>): EditRemedy {
  return { label, effect, apply: (scene) => ({ ...scene, settings: { ...scene.settings, ...changes } }) };
}

export function shadowsRemedy(
  label: string,
  effect: string,
  id: string,
  changes: Partial<Light['shadows']>,
): EditRemedy {
  return { label, effect, apply: (scene) => withShadows(scene, id, changes) };
}

/** Only a sweep can say what a light's biases should be. */
export function tuneRemedy(id: string): ToolRemedy {
  return { label: 'Tune the biases', tool: 'tune', subject: { kind: 'light', id } };
}
