import { createScene, type EntityInput, type Scene } from '../../engine/index.ts';

/** A crate among small boxes. The maps and the picture are cheap, since the GPU is not what is measured. */
export function field(entities: number): Scene {
  const side = Math.ceil(Math.sqrt(entities - 2));
  const boxes = Array.from({ length: entities - 2 }, (_, i): EntityInput => {
    const [x, z] = [i % side, Math.floor(i / side)].map((place) => (place / side - 0.5) * 60);
    return { id: `box-${i}`, mesh: 'box', position: [x, 0.1, z], scale: [0.2, 0.2, 0.2] };
  });
  return createScene({
    settings: { quality: 'low', shadowLightLimit: 3, antialias: false, shadowDistance: 20 },
    camera: { position: [0, 9, 6], target: [0, 0.5, 0] },
    lights: [
      { id: 'sun', type: 'directional', position: [-4, 3, 0], direction: [1, -2, 0] },
      { id: 'left', type: 'spot', position: [-3, 4, -2], direction: [3, -4, 2], intensity: 20, range: 10 },
      { id: 'right', type: 'spot', position: [3, 4, -2], direction: [-3, -4, 2], intensity: 20, range: 10 },
      { id: 'bulb', type: 'point', position: [3, 1, 2], intensity: 5, range: 6 },
    ],
    entities: [
      { id: 'floor', mesh: 'plane', scale: [80, 1, 80] },
      { id: 'crate', mesh: 'box', position: [0, 0.5, 0] },
      ...boxes,
    ],
  });
}
