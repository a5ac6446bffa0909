import { distanceToBounds } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, scaled, subtract } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { SurfaceDrawer } from '../../render/passes/surfacePass.ts';
import type { Light } from '../../scene/schema.ts';
import { isLegacy, type Pixel, type Receiver, readReceiver, xyz } from './receiver.ts';
import type { LightTerms, PixelRecord } from './terms.ts';

export const BLACK: Vec3 = [0, 0, 0];

/** What a material's own colour is made of, before any reflection. A light that is missing gives nothing. */
export interface ColorParts {
  emission: Vec3;
  ambient: Vec3;
  other: Vec3;
  lights: Map<Light, Vec3>;
}

/** For a surface that `beamTerms` lights. */
export function partsFromTerms(
  { sources }: DrawnFrame,
  receiver: Receiver,
  { ambient }: PixelRecord,
  terms: Map<Light, LightTerms>,
): ColorParts {
  const primary = isLegacy(receiver) && sources.length > 0 ? terms.get(sources[0].light) : undefined;
  const corrected = (color: Vec3): Vec3 => xyz(color.map((value, i) => value * (primary?.factor[i] ?? 1)));
  const listed = [...terms].filter(([, light]) => light.listed);
  return {
    emission: corrected(xyz(receiver.attributes.emission)),
    ambient: corrected(ambient),
    other: BLACK,
    lights: new Map(listed.map(([light, { contribution }]) => [light, corrected(contribution)])),
  };
}

/**
 * For a program with a light loop of its own: Original mode's, or a raw shader's.
 * It draws the pixel again in the dark, with the ambient alone, and with each light alone.
 */
export async function partsByIsolation(
  drawn: DrawnFrame,
  draw: SurfaceDrawer,
  pixel: Pixel,
  receiver: Receiver,
  terms: Map<Light, LightTerms>,
): Promise<ColorParts> {
  const { scene } = drawn;
  const dark = scene.lights.map((light) => ({ ...light, intensity: 0 }));
  const colorWith = async (ambient: Vec3, only?: Light): Promise<Vec3> => {
    const lights = scene.lights.map((light, index) => (light === only ? light : dark[index]));
    const variant = { ...scene, settings: { ...scene.settings, ambient }, lights };
    const alone = await drawn.relit(variant, (lighting) => readReceiver(drawn, draw, pixel, lighting));
    return alone?.instance === receiver.instance ? xyz(alone.attributes.shaded) : BLACK;
  };

  const nearby = [...terms].flatMap(([light, { listed }]) =>
    listed && (light.type === 'directional' || distanceToBounds(receiver.bounds, light.position) <= light.range)
      ? [light]
      : [],
  );
  const draws = [colorWith(BLACK), colorWith(scene.settings.ambient), ...nearby.map((each) => colorWith(BLACK, each))];
  const [emission, ...colors] = await Promise.all(draws);
  const [ambient, ...contributions] = colors.map((color) => subtract(color, emission));
  const rest = subtract(xyz(receiver.attributes.shaded), [ambient, ...contributions].reduce(add, emission));
  return {
    emission,
    ambient,
    other: receiver.manifest ? rest : BLACK,
    lights: new Map(nearby.map((light, i) => [light, contributions[i]])),
  };
}

/** A mirror keeps only a share of its own colour. */
export function scaleParts({ emission, ambient, other, lights }: ColorParts, share: number): ColorParts {
  return {
    emission: scaled(emission, share),
    ambient: scaled(ambient, share),
    other: scaled(other, share),
    lights: new Map([...lights].map(([light, color]) => [light, scaled(color, share)])),
  };
}
