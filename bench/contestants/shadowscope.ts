import {
  type Assets,
  assetReference,
  createEntity,
  createScene,
  type Entity,
  encodeMesh,
  type FrameTiming,
  type LightInput,
  placedEntity,
  Renderer,
  type RenderOptions,
  requestGpu,
  type Scene,
  type Vec3,
} from '../../engine/index.ts';
import { decodeImage } from '../../node/images.ts';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import {
  AMBIENT,
  boxAt,
  CAMERA,
  CASCADES,
  cameraAt,
  MATERIAL,
  SPOT_ANGLES,
  type Stage,
  type StageLight,
} from '../stage.ts';

function toLight({ mapSize, ...light }: StageLight): LightInput {
  const [x, y, z] = light.position;
  const shadows = { resolution: mapSize, cascades: light.type === 'directional' ? CASCADES.count : null };
  return { ...light, direction: [-x, -y, -z], innerAngle: SPOT_ANGLES.inner, outerAngle: SPOT_ANGLES.outer, shadows };
}

const positionOf = (positions: Float32Array, i: number): Vec3 => [
  positions[i * 3],
  positions[i * 3 + 1],
  positions[i * 3 + 2],
];

/** Its entities are the casters, then the box, then the floor. Each has a material object of its own, as after loading a file. */
function toScene(stage: Stage, setUp: string): Scene {
  const assets: Assets = {};
  const [floor, box, ...meshes] = [stage.floor, stage.box, ...stage.meshes].map((geometry, i) => {
    const bytes = encodeMesh(geometry);
    const reference = assetReference(bytes);
    assets[reference] = { type: 'mesh', name: `Mesh ${i}`, bytes };
    return reference;
  });
  const { color, ...finish } = MATERIAL;
  const entity = (id: string, mesh: string, position: Vec3): Entity =>
    createEntity({ id, mesh, position, material: { type: 'standard', color: [color, color, color], ...finish } });
  const casters = Array.from({ length: stage.count }, (_, i) =>
    entity(`caster-${i}`, meshes[i % meshes.length], positionOf(stage.positions, i)),
  );
  const scene = createScene({
    settings: {
      shadowLightLimit: 4,
      shadowDistance: CASCADES.distance,
      cascadeSplit: CASCADES.split,
      filter: '3x3',
      // No peer has it.
      contactHardening: setUp === 'contacts',
      toneMapping: 'none',
      ambient: [AMBIENT, AMBIENT, AMBIENT],
      background: [0, 0, 0],
    },
    camera: { ...CAMERA, position: cameraAt(0) },
    lights: stage.lights.map(toLight),
    assets,
  });
  return { ...scene, entities: [...casters, entity('box', box, boxAt(0)), entity('floor', floor, [0, 0, 0])] };
}

function passTimes({ passes }: FrameTiming): Record<string, number> {
  const times: Record<string, number> = {};
  for (const { name, lightId, ms } of passes) times[lightId ?? name] = (times[lightId ?? name] ?? 0) + ms;
  return times;
}

compete(async ({ gpu, canvas, stage, setUp }): Promise<Entrant> => {
  const context = await requestGpu(gpu);
  const timings: FrameTiming[] = [];
  const onTiming = setUp === 'timed' ? (timing: FrameTiming) => timings.push(timing) : undefined;
  const renderer = new Renderer(context, { decodeImage, onTiming });

  const surface = canvas.getContext('webgpu') as GPUCanvasContext;
  const format = gpu.getPreferredCanvasFormat();
  surface.configure({ device: context.device, format });
  const target = { format, view: () => surface.getCurrentTexture().createView() };
  let options: RenderOptions = { width: canvas.width, height: canvas.height, target };
  if (setUp === 'full') options.partialRedraw = false;
  let scene = toScene(stage, setUp);
  let settled = false;

  return {
    moveBox(position) {
      scene = { ...scene, entities: scene.entities.with(stage.count, { ...scene.entities[stage.count], position }) };
    },
    moveCamera(position) {
      scene = { ...scene, camera: { ...scene.camera, position } };
    },
    moveCasters(positions) {
      const move = (entity: Entity, i: number): Entity =>
        i < stage.count ? placedEntity(entity, positionOf(positions, i)) : entity;
      scene = { ...scene, entities: scene.entities.map(move) };
    },
    discardPicture() {
      // An equal view would keep the picture, so the far plane steps back and forth.
      const { far } = scene.camera;
      options = {
        ...options,
        viewCamera: { ...scene.camera, far: options.viewCamera?.far === far ? far * 1.001 : far },
      };
    },
    draw() {
      settled = renderer.render(scene, options).settled;
    },
    ready: () => settled,
    takePassTimes: () => timings.splice(0).map(passTimes),
  };
});
