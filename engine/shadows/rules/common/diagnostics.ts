import { cached } from '../../../cache/cached.ts';
import { normalized } from '../../../math/vectors.ts';
import { displayName } from '../../../scene/fields.ts';
import type { Material } from '../../../scene/material.ts';
import type { Entity, Light, Scene } from '../../../scene/schema.ts';
import { formatBytes, listNames } from '../../../text/format.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import type { Allocation } from '../../plan.ts';

/** What WebGL gives a fragment shader on most GPUs, and what a WebGPU device has unless it asks for more. */
export const MAX_TEXTURE_UNITS = 16;

export const materialsOf = (entity: Entity): Material[] =>
  entity.mesh ? [entity.material, ...entity.extraMaterials] : [];

/** Whether a light shines within an angle, in radians, of a world axis, and so squarely at floors or walls. */
export const shinesAlongAxis = ({ direction }: Light, angle: number): boolean =>
  normalized(direction).some((part) => Math.abs(part) > Math.cos(angle));

/** For rules under which the budget omits no light. */
export function budgetDiagnostics({ allocatedBytes, budgetBytes, sources }: Allocation): Diagnostic[] {
  if (allocatedBytes <= budgetBytes) return [];
  const message = `The shadow maps take ${formatBytes(allocatedBytes)}, and the budget is ${formatBytes(budgetBytes)}. Make some smaller, or let fewer lights cast.`;
  return [
    { code: 'over-budget', message, ids: sources.map(({ id }) => id), needed: allocatedBytes, present: budgetBytes },
  ];
}

/** Names the effects in a scene that only Shadowscope has. */
export function effectDiagnostics(engine: string, { fog }: Pick<Scene, 'fog'>, entities: Entity[]): Diagnostic[] {
  const message = `The volumetric fog is Shadowscope’s own, and follows no setting of ${engine}.`;
  return [
    ...(fog.enabled ? [{ code: 'fog-not-modelled', message, ids: [] }] : []),
    ...diagnose(
      'effects-not-modelled',
      cachedWithEffects(entities),
      (names) =>
        `Mirrors, particles and custom shaders are Shadowscope’s own, so ${engine} would draw ${names} differently.`,
    ),
  ];
}

const withEffects = (entities: Entity[]): Entity[] =>
  entities.filter(
    (entity) => entity.particles || materialsOf(entity).some(({ mirror, type }) => mirror > 0 || type === 'custom'),
  );
const cachedWithEffects = cached(withEffects);

/** A diagnostic about some lights or entities, or none if there are none. `say` gets their names as a list. */
export function diagnose(
  code: string,
  subjects: { id: string; name: string }[],
  say: (names: string) => string,
): Diagnostic[] {
  if (subjects.length === 0) return [];
  return [{ code, message: say(listNames(subjects.map(displayName), 8)), ids: subjects.map(({ id }) => id) }];
}
