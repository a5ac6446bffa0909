import type { Vec3 } from '../../math/vectors.ts';
import { assetReference } from '../../scene/assets.ts';
import { encodeMesh } from '../../scene/mesh.ts';
import { createScene, type MaterialInput, type Scene } from '../../scene/schema.ts';
import { floor, standing } from '../parts.ts';
import {
  bulb,
  CLAY,
  DAY,
  NIGHT,
  OCHRE,
  PLASTER,
  ringOfPosts,
  SAND,
  SKY,
  SLATE,
  sun,
  TEAL,
  table,
  WARM,
} from './props.ts';

// Each of these has default biases and one remedy switched off.

export function leakingShed(): Scene {
  return createScene({
    name: 'Light in the corners',
    notes:
      'Sunlight lines the corners of a closed shed. Its walls are thinner than the filter, whose outer taps land outside. In Tune, turn on Contact hardening.',
    settings: { ...DAY, ambient: [0.05, 0.06, 0.09], contactHardening: false },
    camera: { position: [1.6, 1.6, 3.6], target: [-0.6, 1, -2], fov: 55 },
    lights: [
      { ...sun([0.5, -0.45, 0.7], { resolution: 256 }), intensity: 8 },
      { ...SKY, intensity: 0.3 },
    ],
    entities: [
      floor(60, SAND, 1),
      standing('Back wall', 'box', [0, 0, -3], [5, 2.6, 0.02], PLASTER),
      standing('Front wall', 'box', [0, 0, 4], [5, 2.6, 0.02], PLASTER),
      standing('Left wall', 'box', [-2.5, 0, 0.5], [0.02, 2.6, 7.02], PLASTER),
      standing('Right wall', 'box', [2.5, 0, 0.5], [0.02, 2.6, 7.02], PLASTER),
      standing('Roof', 'box', [0, 2.6, 0.5], [5.02, 0.02, 7.02], CLAY),
      ...table('Bench', [-0.3, 0, -1], [1.6, 0.8, 0.8], 15, TEAL),
    ],
  });
}

/** A unit square whose normals lean outward, as a box's do when a modeller smooths it. */
function bentSquare(): Uint8Array {
  const corners = [0, 1, 2, 3].map((i): Vec3 => [i & 1 ? 1 : -1, 1, i & 2 ? 1 : -1]);
  return encodeMesh({
    positions: Float32Array.from(corners.flatMap(([x, , z]) => [x / 2, 0, z / 2])),
    normals: Float32Array.from(corners.flat(), (value) => value / Math.sqrt(3)),
    indices: Uint32Array.of(0, 2, 1, 1, 2, 3),
  });
}

export function bentNormals(): Scene {
  const bytes = bentSquare();
  const mesh = assetReference(bytes);
  const slabs = [0, 1, 2, 3].map((i) => {
    const position: Vec3 = [i & 1 ? 1.1 : -1.1, 0, i & 2 ? 1.1 : -1.1];
    return standing(`Slab ${i + 1}`, mesh, position, [2, 2, 2], i % 3 ? PLASTER : OCHRE, { position });
  });
  return createScene({
    name: 'Bent normals',
    notes:
      'Acne darkens flat slabs that nothing shades. Their normals are smoothed, so the bias follows a surface that is not there. In Tune, turn on Face normals.',
    settings: { ...DAY, faceNormalBias: false, filter: '3x3' },
    camera: { position: [1, 4.6, 4.8], target: [0, 0, 0.2], fov: 40 },
    lights: [sun([1, -0.15, 0.2], { resolution: 256 })],
    entities: [{ ...floor(60, SLATE), position: [0, -0.05, 0], receiveShadows: false }, ...slabs],
    assets: { [mesh]: { type: 'mesh', name: 'Smoothed slab', bytes } },
  });
}

export function dissolvingFence(): Scene {
  const wire: MaterialInput = {
    ...{ name: 'Wire', color: [0.1, 0.22, 0.12], alphaMode: 'mask', twoSided: true },
    layers: [{ image: 'builtin:lattice', scale: [14, 280] }],
  };
  const posts = Array.from({ length: 11 }, (_, i) =>
    standing(`Post ${i + 1}`, 'box', [-1, 0, 4 - i * 4], [0.12, 2.1, 0.12], CLAY),
  );
  return createScene({
    name: 'A dissolving fence',
    notes:
      'The wire and its shadow vanish with distance, and leave the posts. Small mip levels average its opacity to less than the cut-off. In Tune, turn on Cut-out coverage.',
    settings: { ...DAY, shadowDistance: 60, cutOutCoverage: false },
    camera: { position: [2.6, 2, 5.6], target: [-0.6, 0.7, -1], fov: 45 },
    lights: [sun([0.8, -0.7, -0.1], { resolution: 512 })],
    entities: [
      floor(120, SAND),
      {
        id: 'wire',
        name: 'Wire',
        mesh: 'plane',
        position: [-1, 1, -16],
        rotation: [0, 0, -90],
        scale: [2, 1, 40],
        material: wire,
      },
      ...posts,
    ],
  });
}

export function bulbAtWall(): Scene {
  const position: Vec3 = [-0.015, 1, 0];
  return createScene({
    name: 'A bulb at a wall',
    notes:
      'The Bulb hangs on the left of the screen, yet lights the ball on its right. The screen is 1 cm away, inside the near plane of the Bulb’s maps. In Tune, turn on Near clamping.',
    settings: { ...NIGHT, ambient: [0.1, 0.11, 0.15], nearClamping: false },
    camera: { position: [-0.8, 3.6, 6.4], target: [0, 0.6, 0], fov: 42 },
    lights: [{ id: 'bulb', name: 'Bulb', type: 'point', position, color: WARM, intensity: 14 }],
    entities: [
      floor(40, SLATE),
      standing('Screen', 'box', [0, 0, 0], [0.01, 2, 4], PLASTER),
      standing('Ball', 'sphere', [1.8, 0, 0.2], [0.9, 0.9, 0.9], TEAL),
      standing('Cone', 'cone', [-1.7, 0, 0.6], [0.5, 0.8, 0.5], CLAY),
      bulb('Glow', [-0.06, 1, 0], 0.1),
    ],
  });
}

export function wideSpot(): Scene {
  return createScene({
    name: 'A wide spot',
    notes:
      'The posts’ shadows are faint smears. One map spans the Flood’s 89°, so its texels are wider than the posts. In Tune, turn on Spot hemicube.',
    settings: { ...NIGHT, spotHemicube: false },
    camera: { position: [1.6, 4, 5.4], target: [0, 0.2, 0], fov: 42 },
    lights: [
      {
        ...{ id: 'flood', name: 'Flood', type: 'spot', position: [0, 2.6, 0], color: WARM, intensity: 45 },
        ...{ innerAngle: 80, outerAngle: 89, shadows: { resolution: 1024 } },
      },
    ],
    entities: [floor(40, SLATE), ...ringOfPosts(8, 1.2, [0.06, 1.2, 0.06], 10)],
  });
}

export function wastedCascades(): Scene {
  return createScene({
    name: 'Wasted cascades',
    notes:
      'The shadows are blurred to stains. The cascades are spread over 2 km, and there is nothing past this terrace. In Tune, turn on Cascade fitting.',
    settings: { ...DAY, shadowDistance: 2000, cascadeFitting: false },
    camera: { position: [3, 3.4, 5.4], target: [0, 0.3, 0], fov: 38, far: 2000 },
    lights: [sun([0.7, -0.6, 0.25])],
    entities: [
      standing('Terrace', 'box', [0, -0.3, 0], [7, 0.3, 5], { color: SAND }),
      ...table('Table', [-1, 0, -0.6], [1.7, 1.1, 1], 0, CLAY),
      ...table('Stool', [-1.2, 0, 1.1], [0.6, 0.7, 0.6], 20, TEAL),
    ],
  });
}
