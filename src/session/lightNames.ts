import { dequal } from 'dequal';
import { displayName, type Light, type Scene, type ShadowTexture } from '../../engine/index.ts';
import { useDocument } from '../editor/document.ts';
import { usePaced } from '../editor/paced.ts';

let named = { lights: [] as Light[], names: new Map<string, string>() };

/** The same map for as long as the names are the same. */
function namesById({ lights }: Scene): ReadonlyMap<string, string> {
  if (lights !== named.lights) {
    const names = new Map(lights.map((light) => [light.id, displayName(light)]));
    named = { lights, names: dequal(names, named.names) ? named.names : names };
  }
  return named.names;
}

/** A retiring map may outlive its light, so the name falls back to the id. */
export function useLightNames(): (lightId: string) => string {
  const names = usePaced(useDocument, ({ scene }) => namesById(scene));
  return (id) => names.get(id) ?? id;
}

/** A texture goes by its light's name, unless several lights share it. */
export function textureName(
  { lightIds, holds }: Pick<ShadowTexture, 'lightIds' | 'holds'>,
  nameOf: (lightId: string) => string,
): string {
  return lightIds.length === 1 ? nameOf(lightIds[0]) : `${holds ? 'Maps' : 'Atlas'} of ${lightIds.length} lights`;
}
