import { MathUtils } from 'three';
import { assetReference } from '../../../scene/assets.ts';
import { encodeMesh } from '../../../scene/mesh.ts';
import { createScene } from '../../../scene/schema.ts';
import { addImage } from '../../../testing/scenes.ts';

/** The share of a striped card that is solid. */
export const STRIPE_COVERAGE = 3 / 8;

/** A floor whose normals lean outward, as they do where a door's edges have been smoothed into its face. */
function bentFloor(assets) {
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x, z]));
  const bytes = encodeMesh({
    positions: Float32Array.from(corners.flatMap(([x, z]) => [x / 2, 0, z / 2])),
    normals: Float32Array.from(
      corners.flatMap(([x, z]) => [x, 0.25, z].map((value) => value / Math.hypot(1, 0.25, 1))),
    ),
    indices: Uint32Array.of(0, 1, 2, 2, 1, 3),
  });
  assets[assetReference(bytes)] = { type: 'mesh', name: 'floor', bytes };
  return assetReference(bytes);
}

/** Each changes a sound scene. `around` gives the point at a distance toward the light, and a height. */
const FAULTS = {
  acne({ settings, light }) {
    settings.receiverPlaneBias = false;
    Object.assign(light.shadows, { normalBias: 0, depthBias: 0 });
  },
  detached({ light, between }) {
    light.shadows.depthBias = between(2, 3);
  },
  leak({ settings, light, entities, camera, around, turn, between }) {
    settings.contactHardening = false;
    settings.cascadeFitting = false;
    if (light.type !== 'directional') light.shadows.resolution = 256;
    entities.push({
      id: 'wall',
      mesh: 'box',
      position: around(1.5, 1.4),
      rotation: [0, turn, 0],
      scale: [30, 3, between(0.005, 0.02)],
    });
    camera.position = around(-3, 4);
    camera.target = around(0.5, 0);
  },
  texels({ settings, light }) {
    Object.assign(settings, { filter: 'hard', shadowDistance: 90, cascadeFitting: false });
    Object.assign(light.shadows, { resolution: 256, cascades: 1, normalBias: 1 });
  },
  range({ settings, between }) {
    settings.shadowDistance = between(5, 7);
  },
  near({ settings, light, entities, between }) {
    settings.nearClamping = false;
    const [x, y, z] = light.position;
    entities.push({ id: 'lid', mesh: 'box', position: [x, y - between(0.002, 0.004), z], scale: [0.02, 0.001, 0.03] });
  },
  side({ settings, entities, around, between }) {
    settings.casterSide = 'front';
    entities.push({
      id: 'awning',
      mesh: 'plane',
      position: around(1.5, between(1.8, 2.2)),
      rotation: [180, 0, 0],
      scale: [2, 1, 2],
    });
  },
  'cut-out'({ settings, entities, assets, around, between }) {
    settings.cutOutCoverage = false;
    const image = addImage(assets, [
      Array.from({ length: 8 }, (_, i) => [99, 99, 99, i < 8 * STRIPE_COVERAGE ? 255 : 0]),
    ]);
    const material = { alphaMode: 'mask', layers: [{ image, scale: [between(500, 900), 1] }] };
    entities.push({ id: 'card', mesh: 'plane', position: around(1.5, between(1.8, 2.2)), scale: [2, 1, 2], material });
  },
  normals({ settings, light, entities, assets, around }) {
    settings.faceNormalBias = false;
    light.direction = around(-1, -0.3);
    Object.assign(entities[0], { mesh: bentFloor(assets), scale: [6, 6, 6] });
  },
  step({ settings, light, entities, camera }) {
    Object.assign(settings, { cascadeBlending: false, cascadeFitting: false, cascadeSplit: 0.9, shadowDistance: 60 });
    Object.assign(light.shadows, { resolution: 512, cascades: 2 });
    light.direction = [0.7, -1, 0.1];
    Object.assign(camera, { position: [0, 4, 4], target: [0, 0, -3] });
    entities.splice(1, Infinity, { id: 'rail', mesh: 'box', position: [-0.6, 1, 0], scale: [0.3, 0.3, 30] });
  },
};

/** Boxes and a ball on a floor, under one light, with a fault planted if one is named. The same seed gives the same scene. */
export function plantedScene(seed, type, fault) {
  MathUtils.seededRandom(seed);
  const between = (min, max) => min + (max - min) * MathUtils.seededRandom();
  const turn = between(0, 360);
  const at = (degrees, radius, y) => [
    radius * Math.sin(MathUtils.degToRad(degrees)),
    y,
    radius * Math.cos(MathUtils.degToRad(degrees)),
  ];
  const around = (radius, y) => at(turn, radius, y);

  const position = around(between(4, 5), between(5, 7));
  const light = {
    ...{ id: 'light', type, position, direction: position.map((value) => -value) },
    ...{ innerAngle: 40, outerAngle: 45, intensity: type === 'directional' ? 2.5 : 60 },
    shadows: { resolution: 512, cascades: 2 },
  };
  const entities = [{ id: 'floor', mesh: 'plane', scale: [20, 1, 20] }];
  for (let i = 0; i < 5; i++) {
    const mesh = i === 4 ? 'sphere' : 'box';
    const scale = mesh === 'sphere' ? [1.1, 1.1, 1.1] : [between(0.4, 1.1), between(0.5, 1.5), between(0.4, 1.1)];
    const lift = i === 3 ? between(0.1, 0.5) : 0;
    const place = at(i * 72 + between(-10, 10), between(1.8, 2.4), scale[1] / 2 + lift);
    entities.push({ id: `prop ${i}`, mesh, position: place, rotation: [0, between(0, 90), 0], scale });
  }
  const camera = { position: at(turn + between(60, 300), between(4, 6), between(4, 6)), target: [0, 0, 0] };
  const settings = { toneMapping: 'none', antialias: false, ambient: [0, 0, 0], shadowDistance: 20 };
  const assets = {};
  FAULTS[fault]?.({ settings, light, entities, camera, assets, around, turn, between });
  return createScene({ settings, camera, lights: [light], entities, assets });
}
