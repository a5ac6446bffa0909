import type { Light } from '../../../scene/schema.ts';
import { listNames } from '../../../text/format.ts';
import type { EditRemedy } from '../../remedy.ts';
import { type ShadowChanges, withShadow } from './setup.ts';

/** With a true minus sign. */
export const written = (value: unknown): string =>
  Array.isArray(value) ? value.join(' × ') : String(value).replace(/^-/, '−');

/** "shadow.camera.left to −13", for each value that would change. */
export function describeChanges({ shadows }: Light, { camera = {}, csm = {}, ...own }: ShadowChanges): string[] {
  const changed = (owner: string, values: object, now: Record<string, unknown>): string[] =>
    Object.entries(values).flatMap(([name, value]) =>
      written(value) === written(now[name]) ? [] : [`${owner}.${name} to ${written(value)}`],
    );
  return [
    ...changed('shadow.camera', camera, shadows.three.camera),
    ...changed('csm', csm, shadows.three.csm),
    ...changed('shadow', own, shadows.three),
  ];
}

/** A remedy that names the properties that it sets, or none if they already have those values. */
export function setShadow(light: Light, changes: ShadowChanges, effect: string): EditRemedy[] {
  const [first, ...others] = describeChanges(light, changes);
  if (!first) return [];
  const label = `Set ${listNames([first, ...others.map((text) => text.replace(/^(shadow\.camera|shadow|csm)\./, ''))], 6)}`;
  return [{ label, effect, apply: (scene) => withShadow(scene, light.id, changes) }];
}
