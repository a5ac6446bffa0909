import { type Bounds, isEmptyBounds, subjectBounds } from '../../engine/index.ts';
import { sceneGraph } from './graph.ts';
import { type Cutaway, getViewCamera, setView, useView } from './view.ts';

/** The box about the level, less a ground plane that dwarfs it. An empty scene gets a unit cube. */
export function levelBounds(): Bounds {
  const graph = sceneGraph();
  const whole = graph.meshBounds(undefined, ({ castShadows }) => castShadows);
  const bounds = isEmptyBounds(whole) ? graph.meshBounds() : whole;
  return isEmptyBounds(bounds) ? { min: [-1, -1, -1], max: [1, 1, 1] } : subjectBounds(graph, bounds);
}

/** Cuts the level in half across an axis. A level cut hides the top, and an upright one the camera's side. */
export function cutAcross(axis: Cutaway['axis']): void {
  const { min, max } = levelBounds();
  const step = cutawayStep(max[axis] - min[axis]);
  const position = Number((Math.round((min[axis] + max[axis]) / 2 / step) * step).toPrecision(12));
  setView({ cutaway: { axis, position, reversed: axis !== 1 && getViewCamera().position[axis] < position } });
}

/** A power of ten that divides a span into a few hundred steps. */
export const cutawayStep = (span: number): number => 10 ** Math.floor(Math.log10((span || 1) / 100));

export function toggleCutaway(): void {
  if (useView.getState().cutaway) setView({ cutaway: null });
  else cutAcross(1);
}
