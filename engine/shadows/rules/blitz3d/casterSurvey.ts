import { dequal } from 'dequal';
import { stable } from '../../../cache/cached.ts';
import { lookBasis, type Vec3 } from '../../../math/vectors.ts';
import type { Entity } from '../../../scene/schema.ts';
import type { EdgeOnWall, Framing } from '../../plan.ts';
import { type Footprint, vertexFootprint } from './cascadeFocus.ts';
import { grazedFaces } from './edgeOnWalls.ts';

/** What a directional light makes of the casters' meshes. None of it depends on the camera. */
export interface CasterSurvey {
  footprint: Footprint | null;
  /** Found when first asked for. */
  grazed(): EdgeOnWall[];
}

/** Most moves leave the footprint as it is, and then the cascades are not fitted again. */
const keepFootprint = stable<Footprint | null>(dequal);

const surveys = new WeakMap<readonly Entity[], WeakMap<Vec3, CasterSurvey & { meshes: unknown }>>();

/** It is made again only when the light turns, or an entity or a mesh changes. */
export function surveyCasters({ graph, entities }: Framing, direction: Vec3): CasterSurvey {
  const byDirection = surveys.get(entities) ?? new WeakMap();
  surveys.set(entities, byDirection);
  const known = byDirection.get(direction);
  if (known?.meshes === graph.meshes) return known;
  const basis = lookBasis(direction);
  let faces: EdgeOnWall[] | undefined;
  const grazed = (): EdgeOnWall[] => (faces ??= grazedFaces(graph, basis.forward));
  const survey = { footprint: keepFootprint(vertexFootprint(graph, basis)), grazed, meshes: graph.meshes };
  byDirection.set(direction, survey);
  return survey;
}
