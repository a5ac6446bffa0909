import { clipFromWorld, type Frustum } from '../math/frustum.ts';
import { add, type Vec3 } from '../math/vectors.ts';
import { readTexture } from '../render/device/readback.ts';
import type { DrawnFrame, DrawnInstance } from '../render/frame/drawnFrame.ts';
import type { ViewSetup } from '../render/frame/viewBuffer.ts';
import type { Surfaces } from '../render/passes/surfacePass.ts';
import { displayName } from '../scene/fields.ts';

export interface Named {
  id: string;
  name: string;
}

export const named = (item: { id: string; name: string }): Named => ({ id: item.id, name: displayName(item) });

/** What one pixel of a surface pass shows. */
export interface Sighting extends DrawnInstance {
  instance: number;
  /** In the world. */
  position: Vec3;
}

const SURFACE_BYTES = 16;

/** A view for a surface pass. */
export function surfaceView({ origin }: DrawnFrame, frustum: Frustum, width: number, height: number): ViewSetup {
  return { frustum, clipFromWorld: clipFromWorld(frustum, origin, true), width, height };
}

/** Reads a surface pass row by row, and destroys it. */
export async function readSurfaces(
  { gpu, origin, instances }: DrawnFrame,
  { place, values }: Surfaces,
): Promise<{ sightings: (Sighting | null)[]; values: Float32Array }> {
  const copies = [place, values].map((texture) => readTexture(gpu.device, texture, SURFACE_BYTES));
  place.destroy();
  values.destroy();
  const [places, attributes] = await Promise.all(copies);
  const [words, floats] = [new Uint32Array(places.buffer), new Float32Array(places.buffer)];
  const sightings = Array.from({ length: words.length / 4 }, (_, i): Sighting | null => {
    const instance = words[i * 4 + 3] - 1;
    if (instance < 0) return null;
    const position = add([...floats.subarray(i * 4, i * 4 + 3)] as Vec3, origin);
    return { ...instances.at(instance), instance, position };
  });
  return { sightings, values: new Float32Array(attributes.buffer) };
}
