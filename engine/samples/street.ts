import type { Vec3 } from '../math/vectors.ts';
import { createScene, type EntityInput, type LightInput, type Scene } from '../scene/schema.ts';
import { aimed, standing } from './parts.ts';

const PLOT = 7;
const WALLS: Vec3[] = [
  [0.75, 0.62, 0.5],
  [0.55, 0.62, 0.7],
  [0.72, 0.5, 0.45],
  [0.6, 0.68, 0.55],
  [0.78, 0.74, 0.62],
];

/** Two rows of houses, each with a lamp of its own and its own piece of ground, since a light list belongs to a whole entity. */
export function street(houses: number): Scene {
  const lights: LightInput[] = [];
  const entities: EntityInput[] = [];
  for (let i = 0; i < houses; i++) {
    const side = i % 2 ? 1 : -1;
    const z = -Math.floor(i / 2) * PLOT;
    const number = i + 1;
    const parent = `plot-${number}`;
    const height = 4.5 + ((i * 7) % 5) * 0.5;
    const lamp = aimed([side * 2.6, 4.4, z], [side * 4.4, 0, z]);
    lights.push({
      id: `lamp-${number}`,
      name: `Lamp ${number}`,
      type: 'spot',
      ...lamp,
      color: [1, 0.78, 0.5],
      intensity: 75,
      range: 9,
      innerAngle: 35,
      outerAngle: 62,
    });
    entities.push(
      { id: parent, name: `Plot ${number}`, position: [0, 0, z] },
      standing(
        `House ${number}`,
        'box',
        [side * 8, 0, 0],
        [5, height, 5.6],
        { color: WALLS[i % WALLS.length] },
        { parent },
      ),
      standing(`Door ${number}`, 'box', [side * 5.5, 0, 1.2], [0.2, 2.1, 1], { color: [0.25, 0.12, 0.08] }, { parent }),
      standing(
        `Bin ${number}`,
        'cylinder',
        [side * 4.3, 0, -1.2],
        [0.7, 1.1, 0.7],
        { color: [0.2, 0.35, 0.3] },
        { parent },
      ),
      standing(
        `Ground ${number}`,
        'box',
        [side * 5.5, -0.2, 0],
        [11, 0.2, PLOT],
        { color: [0.38, 0.38, 0.4] },
        { parent },
      ),
      standing(
        `Bulb ${number}`,
        'sphere',
        [side * 2.6, 4.3, 0],
        [0.3, 0.3, 0.3],
        { color: [0, 0, 0], emission: [1, 0.8, 0.5], emissionStrength: 3 },
        { parent, castShadows: false },
      ),
    );
  }
  return createScene({
    name: `Street at night, ${houses} lamps`,
    notes:
      'Each entity gets four lights, and the four shadow sources nearest the camera take them all, so distant houses are dark. Set the light policy to nearest-per-entity and they light up.',
    settings: {
      lightPolicy: 'nearest-camera-first',
      shadowLightLimit: 4,
      lightsPerEntity: 4,
      quality: 'medium',
      ambient: [0.09, 0.1, 0.16],
      background: [0.035, 0.04, 0.075],
    },
    camera: { position: [1, 7, 13], target: [0, 1, -12], fov: 50, far: 1000 },
    lights,
    entities,
  });
}
