import '@babylonjs/core/Engines/WebGPU/Extensions/index.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Light } from '@babylonjs/core/Lights/light.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { SnapshotRenderingHelper } from '@babylonjs/core/Misc/snapshotRenderingHelper.js';
import { Scene } from '@babylonjs/core/scene.js';
import { RADIANS } from '../../engine/math/vectors.ts';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import { boxAt, CAMERA, CASCADES, SPOT_ANGLES, type StageLight } from '../stage/setting.ts';
import type { Stage } from '../stage.ts';
import { addMesh, type Content, createMaterial } from './babylon/content.ts';
import { crowdContent } from './babylon/crowd.ts';
import { cullCasters } from './babylon/culling.ts';
import { levelContent } from './babylon/level.ts';
import { spheresContent } from './babylon/spheres.ts';

function addLight(scene: Scene, { id, type, color, intensity, range, mapSize, ...place }: StageLight): ShadowGenerator {
  const position = new Vector3(...place.position);
  const direction = position.negate().normalize();
  const light = {
    directional: () => new DirectionalLight(id, direction, scene),
    spot: () => new SpotLight(id, position, direction, 2 * SPOT_ANGLES.outer * RADIANS, 1, scene),
    point: () => new PointLight(id, position, scene),
  }[type]();
  light.diffuse = light.specular = new Color3(...color);
  light.intensity = intensity;
  if (light instanceof SpotLight) light.innerAngle = 2 * SPOT_ANGLES.inner * RADIANS;

  let generator: ShadowGenerator;
  if (light instanceof DirectionalLight) {
    const cascaded = new CascadedShadowGenerator(mapSize, light);
    cascaded.numCascades = CASCADES.count;
    cascaded.lambda = CASCADES.split;
    cascaded.shadowMaxZ = CASCADES.distance;
    cascaded.stabilizeCascades = true;
    generator = cascaded;
  } else {
    light.falloffType = Light.FALLOFF_GLTF;
    light.range = light.shadowMaxZ = range;
    light.shadowMinZ = 0.5;
    generator = new ShadowGenerator(mapSize, light);
  }
  // Medium is 3×3. A point light has no PCF, and takes four Poisson taps instead.
  generator.usePercentageCloserFiltering = true;
  generator.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
  generator.bias = { directional: 0.002, spot: 0.0001, point: 0.004 }[type];
  generator.normalBias = 0.02;
  return generator;
}

function contentOf(stage: Stage, material: Material, setUp: string): Content {
  if (stage.kind === 'level') return levelContent(stage, material.getScene(), setUp);
  return stage.kind === 'crowd' ? crowdContent(stage, material, setUp) : spheresContent(stage, material, setUp);
}

compete(async ({ canvas, stage, setUp }): Promise<Entrant> => {
  // Dawn's set of features can be iterated, but lacks the forEach that a browser's has.
  GPUSupportedFeatures.prototype.forEach = function (this: Set<string>, visit): void {
    new Set(this).forEach(visit);
  };
  const engine = new WebGPUEngine(canvas, {
    antialias: true,
    powerPreference: 'high-performance',
    // A textured surface under the four lights needs 17 fragment inputs, and the default limit is 16.
    setMaximumLimits: true,
    useExactSrgbConversions: true,
  });
  await engine.initAsync();
  const tuned = setUp !== 'objects';
  // Outside compatibility mode, each draw is kept as a render bundle.
  engine.compatibilityMode = !tuned || setUp === 'snapshot';
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(0, 0, 0, 1);
  scene.ambientColor = Color3.White().scale(stage.ambient);
  // The built-in lookup table is a PNG, which only a browser decodes. Without one, the shader uses its analytic fit.
  scene.environmentBRDFTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false);

  const camera = new TargetCamera('Camera', Vector3.Zero(), scene);
  Object.assign(camera, { fov: CAMERA.fov * RADIANS, minZ: CAMERA.near, maxZ: CAMERA.far });
  const moveCamera: Entrant['moveCamera'] = ({ position, target }) => {
    camera.position.set(...position);
    camera.setTarget(new Vector3(...target));
  };
  moveCamera(stage.viewAt(0));

  const material = createMaterial(scene);
  const box = addMesh(material, stage.box);
  box.position.set(...boxAt(0));
  const { moving = [], moveCasters, animate } = contentOf(stage, material, setUp);
  const generators = stage.lights.map((light) => addLight(scene, light));
  const maps = generators.flatMap((generator) => generator.getShadowMap() ?? []);
  for (const map of maps) map.renderList = [...scene.meshes];
  if (setUp === 'culled') generators.forEach(cullCasters);

  await scene.whenReadyAsync(true);
  if (tuned) scene.freezeMaterials();
  const snapshot = setUp === 'snapshot' ? new SnapshotRenderingHelper(scene) : undefined;
  snapshot?.enableSnapshotRendering();

  return {
    moveBox(position) {
      box.position.set(...position);
      snapshot?.updateMesh(box);
    },
    moveCamera,
    moveCasters(positions) {
      moveCasters?.(positions);
      snapshot?.updateMesh(moving);
    },
    animate,
    keepMaps(kept) {
      const { REFRESHRATE_RENDER_ONCE: once, REFRESHRATE_RENDER_ONEVERYFRAME: always } = RenderTargetTexture;
      for (const [i, map] of maps.entries()) map.refreshRate = tuned && kept(stage.lights[i]) ? once : always;
    },
    draw() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    ready: () => snapshot?.isReady ?? true,
  };
});
