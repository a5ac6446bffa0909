import type { Vec3 } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { Lighting } from '../../render/frame/lighting.ts';
import { manifestOf } from '../../render/materials/materials.ts';
import type { SurfaceDrawer } from '../../render/passes/surfacePass.ts';
import type { Manifest } from '../../shaders/custom/manifest.ts';
import { SURFACE_ATTRIBUTES } from '../../shaders/mesh/meshProgram.ts';
import { readSurfaces, type Sighting } from '../sightings.ts';

export interface Pixel {
  x: number;
  y: number;
}

/** The surface at a pixel's centre, as its own material's program gives it. */
export interface Receiver extends Sighting {
  attributes: Record<(typeof SURFACE_ATTRIBUTES)[number], number[]>;
  /** If a custom shader draws it. */
  manifest: Manifest | null;
}

export const xyz = ([x, y, z]: number[]): Vec3 => [x, y, z];

/** A shader without the opt-in takes only the primary source, as a correction of its final colour. */
export const isLegacy = ({ manifest }: Receiver): boolean => manifest?.multiLightShadows === false;

/** `draw` is a `pixel` pass. It is submitted before this returns. */
export async function readReceiver(
  drawn: DrawnFrame,
  draw: SurfaceDrawer,
  pixel: Pixel,
  lighting?: Lighting,
): Promise<Receiver | null> {
  const { sightings, values } = await readSurfaces(
    drawn,
    draw({ view: drawn.view, rect: { ...pixel, width: 1, height: 1 }, lighting }),
  );
  const [sighting] = sightings;
  if (!sighting) return null;
  const attributes = SURFACE_ATTRIBUTES.map((name, i) => [name, [...values.subarray(i * 4, i * 4 + 4)]]);
  return {
    ...sighting,
    attributes: Object.fromEntries(attributes),
    manifest: manifestOf(sighting.drawn),
  };
}
