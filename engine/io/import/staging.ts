import { type Bounds, boundsCentre, boundsCorners } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, clamp, distance, scaled } from '../../math/vectors.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { poseCamera, poseScene } from '../../scene/pose.ts';
import { type Camera, createMaterial, createScene, type Light, type Scene } from '../../scene/schema.ts';
import { allRules } from '../../shadows/rules/registry.ts';
import { measureMeshes } from '../content.ts';
import type { ModelBuilder } from './builder.ts';
import { fitExposure } from './exposure.ts';
import { facesAway, fitOwnCamera, framingPose, rotateHalfTurn, sizeOf, subjectOf } from './framing.ts';
import { sampleTriangles } from './samples.ts';
import { guessMetresPerUnit } from './unit.ts';
import { roundLength, toVec3 } from './values.ts';

const SUN_DIRECTION: Vec3 = [0.55, -0.7, -0.45];
const AMBIENT: Vec3 = [0.2, 0.22, 0.26];
/** Shadows reach this much past the model, which keeps it and the shadow behind it out of the last cascade's fade. */
const SHADOW_HEADROOM = 1.3;
/** A light with no range of its own ends where it adds less than this many lux, after exposure. */
const MIN_LUX = 0.002;
const NEAR_METRES = 0.1;

/**
 * Makes a scene of an imported model. The model keeps its own units, so every length that the file does not give is
 * worked out from its size. One with no lights gets a sun and a floor.
 */
export function stageModel(
  builder: ModelBuilder,
  name: string,
  claimsMetres: boolean,
): { scene: Scene; added: string[] } {
  const { entities, lights, assets } = builder;
  const blank = createScene({ name });
  const content = { ...blank, entities, lights, assets };
  const graph = new SceneGraph(content);
  const posed = poseScene({ ...content, lights: [...lights] });
  const bounds = extentOf(graph, posed.lights);
  const subject = subjectOf(graph, bounds);
  const size = sizeOf(subject);
  const samples = sampleTriangles(graph);
  const fromBehind = facesAway(samples);
  const exposure = fitExposure({ lights: posed.lights, unranged: builder.unranged }, samples, size);
  const added = lights.length === 0 ? [addSun(builder, subject, fromBehind), addFloor(builder, bounds)] : [];

  const metresPerUnit = builder.metresPerUnit ?? guessMetresPerUnit(subject, samples, claimsMetres);
  // In a large level, the near plane must still let a walker stand by a wall.
  const near = clamp(NEAR_METRES / metresPerUnit, size / 100_000, size / 1000);
  const depths = { near: roundLength(near), far: roundLength(sizeOf(bounds) * 50) };
  const camera = { ...blank.camera, name: 'Overview', ...framingPose(subject, fromBehind), ...depths };
  const farthest = Math.max(...boundsCorners(subject).map((corner) => distance(corner, camera.position)));
  const reach = roundLength(farthest * SHADOW_HEADROOM);
  const fitLight = (light: Light, index: number): Light => ({
    ...light,
    range: builder.unranged.has(light.id) ? fitRange(posed.lights[index] ?? light, bounds, exposure) : light.range,
    cookieTransform: { ...light.cookieTransform, tileSize: roundLength(size / 2) },
  });
  const scene: Scene = {
    ...content,
    settings: {
      ...blank.settings,
      metresPerUnit,
      ambient: AMBIENT,
      exposure,
      // The added sun never exceeds white, and the tone curve would crush dark textures to black.
      toneMapping: added.length > 0 ? 'none' : blank.settings.toneMapping,
    },
    fog: { ...blank.fog, density: Math.min(roundLength(0.2 / size), 1000), distance: reach },
    camera,
    cameras: builder.cameras.map((own) => fitOwnCamera(own, poseCamera(content, own), bounds)),
    lights: lights.map(fitLight),
  };
  return {
    scene: [...allRules().values()].reduce((now, rules) => rules.stage?.(now, { size, reach }) ?? now, scene),
    added,
  };
}

/** Makes a scene of our own export, adding nothing. Its first camera was the active one. */
export function restoreExport(
  builder: ModelBuilder,
  { settings, fog, notes }: NonNullable<ModelBuilder['saved']>,
  name: string,
): { scene: Scene; added: string[] } {
  const { entities, assets } = builder;
  const blank = createScene({ name });
  const place = (item: Light | Camera): number => builder.savedOrder.get(item) ?? Number.MAX_SAFE_INTEGER;
  const inOrder = <Item extends Light | Camera>(items: Item[]): Item[] => items.toSorted((a, b) => place(a) - place(b));
  const own = inOrder(builder.lights);
  const posed = poseScene({ ...blank, entities, lights: own });
  const bounds = extentOf(new SceneGraph({ entities, assets }), posed.lights);
  // Another program may have added lamps since.
  const lights = own.map((light, index) =>
    light.type !== 'directional' && builder.unranged.has(light.id)
      ? { ...light, range: fitRange(posed.lights[index], bounds, settings.exposure) }
      : light,
  );
  const [camera = blank.camera, ...cameras] = inOrder(builder.cameras);
  const scene = { ...blank, settings, fog, notes, camera, cameras, lights, entities, assets };
  return { scene, added: [] };
}

/** The bounding box of the meshes, or of the lights if there are none. It is never a single point. */
function extentOf(graph: SceneGraph, lights: readonly Light[]): Bounds {
  const { bounds } = measureMeshes(graph);
  const box = { min: toVec3(bounds.min), max: toVec3(bounds.max) };
  if (sizeOf(box) > 0) return box;
  const radius = Math.max(1, ...lights.map(({ position }) => distance(position, box.min)));
  return { min: toVec3(box.min, (value) => value - radius), max: toVec3(box.min, (value) => value + radius) };
}

function addSun(builder: ModelBuilder, subject: Bounds, fromBehind: boolean): string {
  const direction = fromBehind ? rotateHalfTurn(SUN_DIRECTION) : SUN_DIRECTION;
  const position = toVec3(add(boundsCentre(subject), scaled(direction, -0.6 * sizeOf(subject))));
  return builder.addLight({
    name: 'Sun',
    type: 'directional',
    position,
    direction,
    color: [1, 0.96, 0.9],
    intensity: 2.5,
  });
}

function addFloor(builder: ModelBuilder, bounds: Bounds): string {
  const size = sizeOf(bounds);
  const [x, , z] = boundsCentre(bounds);
  const height = bounds.max[1] - bounds.min[1];
  // A flat model floats, so that it has a shadow. Any other gets a small gap, to avoid z-fighting with its own floor.
  const gap = height < size / 1000 ? size / 5 : height / 1000;
  const width = roundLength(size * 3);
  return builder.addEntity({
    name: 'Floor',
    mesh: 'plane',
    position: toVec3([x, bounds.min[1] - gap, z]),
    scale: [width, 1, width],
    material: createMaterial({ color: [0.27, 0.29, 0.32] }),
    castShadows: false,
  });
}

/** glTF's falloff takes 6% off at half the range, so twice the furthest corner leaves the model as bright as it was. */
function fitRange(light: Light, bounds: Bounds, exposure: number): number {
  const wholeModel = 2 * Math.max(...boundsCorners(bounds).map((corner) => distance(corner, light.position)));
  const fadedOut = Math.sqrt((light.intensity * exposure) / MIN_LUX);
  return roundLength(light.type === 'directional' ? wholeModel : clamp(fadedOut, wholeModel / 20, wholeModel));
}
