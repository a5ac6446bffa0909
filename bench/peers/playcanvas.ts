import * as pc from 'playcanvas';
import { compete } from '../harness/compete.ts';
import type { Entrant, SceneEdits } from '../harness/entrant.ts';
import { looped } from '../stage/crowd/clip.ts';
import { boxAt, CAMERA, CASCADES, MATERIAL, SPOT_ANGLES, type StageLight } from '../stage/setting.ts';
import type { Stage } from '../stage.ts';
import { addModel, createMaterial, toMesh } from './playcanvas/content.ts';
import { addCrowd } from './playcanvas/crowd.ts';
import { addLevel } from './playcanvas/level.ts';
import { addSpheres } from './playcanvas/spheres.ts';

const GAMMA = 2.2;
/** Spot and point maps always share an atlas under WebGPU. A quarter each gives 2048 a spot, and 682 a cube face. */
const ATLAS = { shadowAtlasResolution: 4096, atlasSplit: [2] };

const toColor = (...linear: number[]): pc.Color => new pc.Color(linear.map((value) => value ** (1 / GAMMA)));

function addLight(
  app: pc.AppBase,
  { type, position, color, intensity, range, mapSize }: StageLight,
): pc.LightComponent {
  const sun = type === 'directional';
  // Its diffuse term has no 1/π, its inverse-square falloff a factor of 16, and an intensity below 1 is gamma-encoded.
  const linear = intensity / Math.PI / (sun ? 1 : 16);
  const entity = new pc.Entity();
  app.root.addChild(entity);
  entity.setPosition(...position);
  // A light shines down its own −Y.
  entity.lookAt(0, 0, 0);
  entity.rotateLocal(90, 0, 0);
  return entity.addComponent('light', {
    type: type === 'point' ? 'omni' : type,
    color: toColor(...color),
    intensity: linear < 1 ? linear ** (1 / GAMMA) : linear,
    range,
    falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED,
    innerConeAngle: SPOT_ANGLES.inner,
    outerConeAngle: SPOT_ANGLES.outer,
    castShadows: true,
    shadowType: pc.SHADOW_PCF3_32F,
    shadowBias: 0.2,
    normalOffsetBias: 0.05,
    // Each cascade takes a quadrant of the sun's map.
    shadowResolution: sun ? 2 * mapSize : mapSize,
    numCascades: sun ? CASCADES.count : 1,
    cascadeDistribution: CASCADES.split,
    shadowDistance: CASCADES.distance,
  }) as pc.LightComponent;
}

function addContent(app: pc.AppBase, stage: Stage, material: pc.Material, setUp: string): SceneEdits {
  if (stage.kind === 'level') return addLevel(app, stage, setUp);
  return stage.kind === 'crowd' ? addCrowd(app, stage, material, setUp) : addSpheres(app, stage, material, setUp);
}

compete(async ({ canvas, stage, setUp }): Promise<Entrant> => {
  const options = new pc.AppOptions();
  options.graphicsDevice = await pc.createGraphicsDevice(canvas, { deviceTypes: ['webgpu'], antialias: true });
  options.componentSystems = [
    pc.RenderComponentSystem,
    pc.CameraComponentSystem,
    pc.LightComponentSystem,
    pc.AnimComponentSystem,
  ];
  options.batchManager = pc.BatchManager;
  const app = new pc.AppBase(canvas);
  app.init(options);
  app.scene.ambientLight = toColor(stage.ambient, stage.ambient, stage.ambient);
  Object.assign(app.scene.lighting, ATLAS);
  const lights = stage.lights.map((light) => addLight(app, light));

  const material = createMaterial({ diffuse: toColor(MATERIAL.color, MATERIAL.color, MATERIAL.color) });
  const box = addModel(app, new pc.MeshInstance(toMesh(app.graphicsDevice, stage.box), material));
  box.setPosition(...boxAt(0));
  const tuned = setUp !== 'objects';
  const edits = addContent(app, stage, material, setUp);
  let [time, shownTime] = [0, 0];

  const camera = new pc.Entity();
  const { fov, near: nearClip, far: farClip } = CAMERA;
  camera.addComponent('camera', { fov, nearClip, farClip, clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_NONE });
  app.root.addChild(camera);
  const moveCamera: Entrant['moveCamera'] = ({ position, target }) => {
    camera.setPosition(...position);
    camera.lookAt(...target);
  };
  moveCamera(stage.viewAt(0));

  return {
    moveBox: (position) => box.setPosition(...position),
    moveCamera,
    ...edits,
    animate(seconds) {
      time = seconds;
    },
    keepMaps(kept) {
      for (const [i, light] of lights.entries())
        light.shadowUpdateMode = tuned && kept(stage.lights[i]) ? pc.SHADOWUPDATE_THISFRAME : pc.SHADOWUPDATE_REALTIME;
    },
    draw() {
      // The update plays the clips.
      app.update(looped(time - shownTime));
      shownTime = time;
      app.render();
    },
  };
});
