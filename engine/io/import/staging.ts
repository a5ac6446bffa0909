import { type Bounds, boundsCentre, boundsCorners } from '../../scene/bounds.ts';
import { MAX_COORDINATE, type Vec3 } from '../../scene/fields.ts';
import { add, clamp, distance, dot, lookBasis, normalized, RADIANS, scaled, subtract } from '../../scene/math.ts';
import {
  type Camera,
  createMaterial,
  createScene,
  type Light,
  maxShadowLights,
  type Scene,
} from '../../scene/schema.ts';
import { describeContent } from '../content.ts';
import type { ModelBuilder } from './builder.ts';
import { fitExposure } from './exposure.ts';
import { toVec3 } from './values.ts';

const SUN_DIRECTION: Vec3 = [0.55, -0.7, -0.45];
const TOWARD_CAMERA = normalized([0.5, 0.5, 1]);
const FOV = 45;
/** The narrowest picture, as width over height, that still shows the whole model. */
const FRAMED_ASPECT = 1.2;
const AMBIENT: Vec3 = [0.2, 0.22, 0.26];
/** A light with no range of its own ends where it adds less than this many lux, after exposure. */
const FAINTEST_LUX = 0.002;

/** Three significant digits: these are starting points for a person to edit. */
const tidy = (length: number): number => clamp(Number(length.toPrecision(3)), 1e-12, MAX_COORDINATE);

/**
 * Makes a scene of an imported model. The model keeps its own units, so every length that the file does not give is
 * worked out from its size. One with no lights gets a sun and a floor.
 */
export function stageModel(builder: ModelBuilder, name: string): { scene: Scene; added: string[] } {
  const { entities, lights, assets } = builder;
  const blank = createScene({ name });
  const content = { ...blank, entities, lights, assets };
  const bounds = extentOf(content);
  const size = distance(bounds.min, bounds.max);
  const exposure = fitExposure(content, size, builder.unranged);
  const added = lights.length === 0 ? addSunAndFloor(builder, bounds, size) : [];

  const camera = framingCamera(blank.camera, bounds, size);
  const reach = tidy(distance(camera.position, camera.target) + size * 1.5);
  const fitLight = (light: Light): Light => ({
    ...light,
    range: builder.unranged.has(light.id) ? fitRange(light, bounds, exposure) : light.range,
    cookieTransform: { ...light.cookieTransform, tileSize: tidy(size / 2) },
    // The default suits a scene about ten metres across.
    shadows: { ...light.shadows, depthBias: Math.min(tidy((light.shadows.depthBias * size) / 10), 1e6) },
  });
  const scene: Scene = {
    ...content,
    settings: {
      ...blank.settings,
      shadowLightLimit: Math.min(lights.length, maxShadowLights(blank.settings.lightPolicy)),
      shadowDistance: reach,
      ambient: AMBIENT,
      exposure,
    },
    fog: { ...blank.fog, density: Math.min(tidy(0.2 / size), 1000), distance: reach },
    camera,
    cameras: builder.cameras.map((own) => fitOwnCamera(own, bounds, size)),
    lights: lights.map(fitLight),
  };
  return { scene, added };
}

/** The box about the meshes; failing that, one that holds the lights. It is never a single point. */
function extentOf(scene: Scene): Bounds {
  const { bounds } = describeContent({ scene });
  const box = { min: toVec3(bounds.min), max: toVec3(bounds.max) };
  if (distance(box.min, box.max) > 0) return box;
  const radius = Math.max(1, ...scene.lights.map(({ position }) => distance(position, box.min)));
  return { min: toVec3(box.min, (value) => value - radius), max: toVec3(box.min, (value) => value + radius) };
}

function addSunAndFloor(builder: ModelBuilder, bounds: Bounds, size: number): string[] {
  const centre = boundsCentre(bounds);
  const height = bounds.max[1] - bounds.min[1];
  // A flat model floats, so that it has a shadow. Any other is only kept from fighting with a floor of its own.
  const gap = height < size / 1000 ? size / 5 : height / 1000;
  const width = tidy(size * 3);
  return [
    builder.addLight({
      name: 'Sun',
      type: 'directional',
      position: toVec3(add(centre, scaled(SUN_DIRECTION, -0.6 * size))),
      direction: SUN_DIRECTION,
      color: [1, 0.96, 0.9],
      intensity: 3,
    }),
    builder.addEntity({
      name: 'Floor',
      mesh: 'plane',
      position: toVec3([centre[0], bounds.min[1] - gap, centre[2]]),
      scale: [width, 1, width],
      material: createMaterial({ color: [0.4, 0.4, 0.4] }),
      castShadows: false,
    }),
  ];
}

function framingCamera(defaults: Camera, bounds: Bounds, size: number): Camera {
  const target = boundsCentre(bounds);
  const { right, up } = lookBasis(scaled(TOWARD_CAMERA, -1));
  const slope = Math.tan((FOV * RADIANS) / 2) * 0.85;
  const standOff = (corner: Vec3): number => {
    const offset = subtract(corner, target);
    const across = Math.max(Math.abs(dot(offset, right)) / FRAMED_ASPECT, Math.abs(dot(offset, up)));
    return dot(offset, TOWARD_CAMERA) + across / slope;
  };
  const position = toVec3(add(target, scaled(TOWARD_CAMERA, Math.max(...boundsCorners(bounds).map(standOff)))));
  return { ...defaults, name: 'Overview', position, target, fov: FOV, near: tidy(size / 1000), far: tidy(size * 50) };
}

/** A file's camera has a direction but no target, and may see without end. It is aimed as deep as the model's centre. */
function fitOwnCamera(camera: Camera, bounds: Bounds, size: number): Camera {
  const forward = normalized(subtract(camera.target, camera.position), [0, 0, -1]);
  const toCentre = subtract(boundsCentre(bounds), camera.position);
  const target = toVec3(add(camera.position, scaled(forward, Math.max(dot(toCentre, forward), size / 4))));
  return { ...camera, target, far: Math.min(camera.far, tidy(Math.hypot(...toCentre) + size * 50)) };
}

/** glTF's falloff takes 6% off at half the range, so twice the furthest corner leaves the model as bright as it was. */
function fitRange(light: Light, bounds: Bounds, exposure: number): number {
  const wholeModel = 2 * Math.max(...boundsCorners(bounds).map((corner) => distance(corner, light.position)));
  const fadedOut = Math.sqrt((light.intensity * exposure) / FAINTEST_LUX);
  return tidy(light.type === 'directional' ? wholeModel : clamp(fadedOut, wholeModel / 20, wholeModel));
}
