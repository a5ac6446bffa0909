import { createScene, type Scene } from '../../scene/schema.ts';
import { floor, standing } from '../parts.ts';
import { bulb, CLAY, DAY, fence, NIGHT, OCHRE, PLASTER, SAND, SKY, SLATE, sun, TEAL, table, WARM } from './props.ts';

export function acne(): Scene {
  return createScene({
    name: 'Acne',
    notes:
      'Stripes cover surfaces that nothing shades: the Sun has no bias, so each one shadows itself. In Truth, press Trace, then Tune the biases beside Acne, then Apply.',
    settings: { ...DAY, quality: 'medium', filter: '2x2' },
    camera: { position: [3.2, 4.6, 6.4], target: [0.3, 0.9, 0], fov: 36 },
    lights: [sun([0.65, -0.6, -0.45], { normalBias: 0, depthBias: 0, resolution: 512 })],
    entities: [
      floor(80, SAND),
      standing('Dome', 'sphere', [-1.2, -1.4, -0.6], [3.4, 3.4, 3.4], PLASTER),
      standing('Tower', 'cylinder', [1.5, 0, -1.6], [1.2, 1.9, 1.2], PLASTER),
      standing('Roof', 'cone', [1.5, 1.9, -1.6], [1.5, 0.9, 1.5], CLAY),
      standing('Block', 'box', [1.3, 0, 1.6], [1, 0.8, 1], TEAL, { rotation: [0, 35, 0] }),
    ],
  });
}

export function floatingShadows(): Scene {
  return createScene({
    name: 'Floating shadows',
    notes:
      'Look at the feet: each shadow starts well away from its leg, so the furniture seems to hover. The Sun’s depth bias is 70 cm. In Truth, press Trace, then Tune the biases beside Detached contact, then Apply.',
    settings: { ...DAY, quality: 'medium', shadowDistance: 16 },
    camera: { position: [2.4, 3.2, 5.2], target: [0.2, 0.3, 0.2], fov: 36 },
    lights: [sun([0.75, -0.62, -0.05], { depthBias: 0.7 })],
    entities: [
      floor(80, SAND, 1),
      ...table('Table', [-0.4, 0, -0.6], [1.7, 1.1, 1], 0, CLAY),
      ...table('Stool', [-1.5, 0, 0.9], [0.6, 0.7, 0.6], 20, TEAL),
      standing('Cone', 'cone', [0.5, 0, 1.3], [0.45, 0.9, 0.45], OCHRE),
      standing('Ball', 'sphere', [2, 0, -1], [0.6, 0.6, 0.6], TEAL),
    ],
  });
}

export function leakUnderWall(): Scene {
  return createScene({
    name: 'A leak under a wall',
    notes:
      'Sunlight runs along the foot of a solid wall. Only back faces cast, so the map holds the wall’s shaded side, and the bias steps right past it. In Truth, press Trace, then Cast from both sides.',
    settings: { ...DAY, quality: 'medium', shadowDistance: 20, casterSide: 'back', ambient: [0.07, 0.09, 0.14] },
    camera: { position: [3.6, 2.8, 6], target: [0, 0.7, 0], fov: 40 },
    lights: [sun([0.3, -0.5, 0.8], { depthBias: 0.2 }), SKY],
    entities: [
      floor(80, SAND, 1),
      standing('Left wall', 'box', [-2.6, -0.5, -1], [6, 3, 0.5], PLASTER),
      standing('Right wall', 'box', [3.6, -0.5, -1], [4, 3, 0.5], PLASTER),
      standing('Lintel', 'box', [1, 2, -1], [1.2, 0.5, 0.5], PLASTER),
      standing('Coping', 'box', [0, 2.5, -1], [11.4, 0.14, 0.7], CLAY),
      standing('Urn', 'sphere', [-2, 0, 0.9], [0.8, 0.8, 0.8], TEAL),
    ],
  });
}

export function shimmer(): Scene {
  return createScene({
    name: 'Shimmer',
    notes:
      'Orbit slowly, and the edges of the fence’s shadow crawl: the cascades slide with the camera by parts of a texel. In Tune, measure the shimmer, turn on Snapping, and measure it again.',
    settings: { ...DAY, quality: 'low', shadowDistance: 18, cascadeSplit: 0.3, cascadeSnapping: false },
    camera: { position: [2.5, 3.6, 6], target: [0, 0.3, 0], fov: 38 },
    lights: [sun([0.45, -0.55, 0.75])],
    entities: [
      floor(80, SAND),
      ...fence('Fence', [-0.5, 0, -1], 17, 0.5, 0),
      standing('Ball', 'sphere', [-2, 0, 1.5], [0.7, 0.7, 0.7], CLAY),
    ],
  });
}

export function cascadeStep(): Scene {
  const posts = Array.from({ length: 6 }, (_, i) =>
    standing(`Post ${i + 1}`, 'box', [-2.2, 0, 5 - i * 7], [0.25, 1.9, 0.25], CLAY),
  );
  return createScene({
    name: 'A cascade step',
    notes:
      'Follow the beam’s shadow along the path: at one line it turns from sharp to blurred, where the first cascade ends. Zoom, and the line moves with you. In Tune, turn on Blending.',
    settings: { ...DAY, quality: 'low', filter: '5x5', shadowDistance: 30, cascadeSplit: 0.6, cascadeBlending: false },
    camera: { position: [1.4, 3.2, 6.4], target: [-0.2, 0.2, 0], fov: 40 },
    lights: [sun([0.8, -0.8, 0])],
    entities: [
      floor(120, SAND),
      standing('Beam', 'box', [-2.2, 1.9, -12.5], [0.6, 0.3, 40], PLASTER),
      ...posts,
      standing('Ball', 'sphere', [2, 0, -0.8], [0.9, 0.9, 0.9], TEAL),
    ],
  });
}

export function cubeSeams(): Scene {
  return createScene({
    name: 'Cube seams',
    notes:
      'Bright lines cross the table’s shadow. They are the edges of the point light’s cube faces, where filter taps fall off the map. In Truth, press Trace, then Turn on the seam margin.',
    settings: { ...NIGHT, seamMargin: false },
    camera: { position: [4.6, 3.2, 5.4], target: [0.3, 0.4, 0.3], fov: 40 },
    lights: [
      {
        id: 'bulb',
        name: 'Bulb',
        type: 'point',
        position: [0, 1.9, 0],
        color: WARM,
        intensity: 90,
        shadows: { resolution: 256 },
      },
    ],
    entities: [
      floor(60, SLATE),
      ...table('Table', [0, 0, 0], [2.4, 1.1, 2.4], 20, { color: [0.05, 0.02, 0.01] }),
      bulb('Glow', [0, 1.9, 0], 0.25),
    ],
  });
}
