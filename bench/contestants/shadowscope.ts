import {
  createScene,
  type FrameTiming,
  type LightInput,
  Renderer,
  type RenderOptions,
  requestGpu,
  type Scene,
  sceneAtTime,
} from '../../engine/index.ts';
import { decodeImage } from '../../node/images.ts';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import { boxAt, CAMERA, CASCADES, SPOT_ANGLES, type StageLight } from '../stage/setting.ts';
import type { Stage } from '../stage.ts';
import { addMesh, type Content, plainEntity } from './shadowscope/content.ts';
import { crowdContent } from './shadowscope/crowd.ts';
import { levelContent } from './shadowscope/level.ts';
import { movedCasters, spheresContent } from './shadowscope/spheres.ts';

function toLight({ mapSize, ...light }: StageLight): LightInput {
  const [x, y, z] = light.position;
  const shadows = { resolution: mapSize, cascades: light.type === 'directional' ? CASCADES.count : null };
  return { ...light, direction: [-x, -y, -z], innerAngle: SPOT_ANGLES.inner, outerAngle: SPOT_ANGLES.outer, shadows };
}

async function contentOf(stage: Stage): Promise<Content> {
  if (stage.kind === 'level') return levelContent(stage);
  return stage.kind === 'crowd' ? crowdContent(stage) : spheresContent(stage);
}

/** The box is its last entity. */
async function toScene(stage: Stage, setUp: string): Promise<Scene> {
  const { entities, assets, animation } = await contentOf(stage);
  const box = plainEntity('box', addMesh(assets, stage.box), boxAt(0));
  const scene = createScene({
    settings: {
      shadowLightLimit: 4,
      shadowDistance: CASCADES.distance,
      cascadeSplit: CASCADES.split,
      filter: '3x3',
      // No peer has it.
      contactHardening: setUp === 'contacts',
      toneMapping: 'none',
      ambient: [stage.ambient, stage.ambient, stage.ambient],
      background: [0, 0, 0],
    },
    camera: { ...CAMERA, ...stage.viewAt(0) },
    lights: stage.lights.map(toLight),
    assets,
    animation,
  });
  return { ...scene, entities: [...entities, box] };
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
  let scene = await toScene(stage, setUp);
  const box = scene.entities.length - 1;
  let settled = false;

  return {
    moveBox(position) {
      scene = { ...scene, entities: scene.entities.with(box, { ...scene.entities[box], position }) };
    },
    moveCamera(view) {
      scene = { ...scene, camera: { ...scene.camera, ...view } };
    },
    moveCasters(positions) {
      scene = { ...scene, entities: movedCasters(scene.entities, positions) };
    },
    animate(seconds) {
      scene = sceneAtTime(scene, seconds);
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
