import * as pc from 'playcanvas';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import {
  AMBIENT,
  boxAt,
  CAMERA,
  CASCADES,
  cameraAt,
  type Geometry,
  instanceMatrices,
  MATERIAL,
  SPOT_ANGLES,
  type Stage,
  type StageLight,
  writeTranslations,
} from '../stage.ts';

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

function toMesh(device: pc.GraphicsDevice, { positions, normals, indices }: Geometry): pc.Mesh {
  const mesh = new pc.Mesh(device);
  mesh.setPositions(positions);
  mesh.setNormals(normals);
  mesh.setIndices(indices);
  mesh.update();
  return mesh;
}

function addModel(app: pc.AppBase, instance: pc.MeshInstance, batchGroupId = -1): pc.Entity {
  const entity = new pc.Entity();
  entity.addComponent('render', { meshInstances: [instance], castShadows: true, receiveShadows: true, batchGroupId });
  app.root.addChild(entity);
  return entity;
}

function separate(app: pc.AppBase, stage: Stage, material: pc.Material, batched: boolean): Entrant['moveCasters'] {
  const meshes = stage.meshes.map((geometry) => toMesh(app.graphicsDevice, geometry));
  const group = batched ? app.batcher.addGroup('Casters', true, 1000).id : undefined;
  const entities = Array.from({ length: stage.count }, (_, i) =>
    addModel(app, new pc.MeshInstance(meshes[i % meshes.length], material), group),
  );
  return (positions) => {
    for (let i = 0; i < entities.length; i++)
      entities[i].setLocalPosition(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]);
  };
}

function instanced(app: pc.AppBase, stage: Stage, material: pc.Material): Entrant['moveCasters'] {
  const device = app.graphicsDevice;
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  const buffer = new pc.VertexBuffer(device, format, stage.count, { usage: pc.BUFFER_DYNAMIC });
  const instance = new pc.MeshInstance(toMesh(device, stage.meshes[0]), material);
  addModel(app, instance);
  instance.setInstancing(buffer);
  const matrices = instanceMatrices(stage);
  return (positions) => {
    writeTranslations(matrices, positions);
    buffer.setData(matrices.buffer);
  };
}

compete(async ({ canvas, stage, setUp }): Promise<Entrant> => {
  const options = new pc.AppOptions();
  options.graphicsDevice = await pc.createGraphicsDevice(canvas, { deviceTypes: ['webgpu'], antialias: true });
  options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
  options.batchManager = pc.BatchManager;
  const app = new pc.AppBase(canvas);
  app.init(options);
  app.scene.ambientLight = toColor(AMBIENT, AMBIENT, AMBIENT);
  Object.assign(app.scene.lighting, ATLAS);
  const lights = stage.lights.map((light) => addLight(app, light));

  const material = new pc.StandardMaterial();
  material.diffuse = toColor(MATERIAL.color, MATERIAL.color, MATERIAL.color);
  material.useMetalness = true;
  material.metalness = MATERIAL.metallic;
  material.gloss = 1 - MATERIAL.roughness;
  material.update();
  const [, box] = [stage.floor, stage.box].map((geometry) =>
    addModel(app, new pc.MeshInstance(toMesh(app.graphicsDevice, geometry), material)),
  );
  box.setPosition(...boxAt(0));
  const tuned = setUp !== 'objects';
  const moveCasters =
    tuned && stage.meshes.length === 1 ? instanced(app, stage, material) : separate(app, stage, material, tuned);
  moveCasters(stage.positions);

  const camera = new pc.Entity();
  const { fov, near: nearClip, far: farClip } = CAMERA;
  camera.addComponent('camera', { fov, nearClip, farClip, clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_NONE });
  app.root.addChild(camera);
  const moveCamera: Entrant['moveCamera'] = (position) => {
    camera.setPosition(...position);
    camera.lookAt(0, 0, 0);
  };
  moveCamera(cameraAt(0));

  return {
    moveBox: (position) => box.setPosition(...position),
    moveCamera,
    moveCasters,
    keepMaps(kept) {
      for (const [i, light] of lights.entries())
        light.shadowUpdateMode = tuned && kept(stage.lights[i]) ? pc.SHADOWUPDATE_THISFRAME : pc.SHADOWUPDATE_REALTIME;
    },
    draw() {
      app.update(1 / 60);
      app.render();
    },
  };
});
