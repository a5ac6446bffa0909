import { normalized, RADIANS } from '../../math/vectors.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { type PosedScene, poseScene } from '../../scene/pose.ts';
import { createLight, type Light, type Scene } from '../../scene/schema.ts';
import { convertScene } from '../../shadows/convert.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import { orthoBox } from '../../shadows/rules/babylon/fit.ts';
import {
  activeFilter,
  isCascaded,
  isExponential,
  ORTHO_SIDES,
  usesRedFormat,
} from '../../shadows/rules/babylon/generator.ts';
import type { BabylonShadows } from '../../shadows/rules/babylon/settings.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { literal, number, numbers } from './javascript.ts';

const DEFAULTS = createLight({ id: 'light', type: 'point' }).shadows.babylon;
const LIGHT_CLASSES = { directional: 'DirectionalLight', spot: 'SpotLight', point: 'PointLight' };

const GENERATOR_PROPERTIES = [
  'bias',
  'normalBias',
  'blurScale',
  'contactHardeningLightSizeUVRatio',
  'darkness',
  'frustumEdgeFalloff',
  'forceBackFacesOnly',
  'transparencyShadow',
] as const;
const PLANES = ['shadowMinZ', 'shadowMaxZ'] as const;
const LIGHT_PROPERTIES = {
  directional: [...PLANES, 'shadowFrustumSize', 'shadowOrthoScale', 'autoUpdateExtends', 'autoCalcShadowZBounds'],
  spot: [...PLANES, 'shadowAngleScale'],
  point: PLANES,
} as const;

/** An ES module whose `addLights` gives these lights and shadows to a Babylon.js scene that holds the glTF export. */
export function exportBabylon(given: Scene, limits?: Partial<PlanLimits>): Export {
  const stored = convertScene(given, 'babylon', limits);
  const scene = poseScene(stored);
  const { settings } = scene;
  const { near, far } = cameraFrustum(scene.camera, 1);
  const graph = new SceneGraph(scene);
  const omitted = omissions(stored);
  const blocks = scene.lights.map((light) => [
    ...lightCode(light, settings.exposure),
    ...(light.shadows.enabled ? [...projectionCode(scene, light, graph), ...generatorCode(light)] : []),
    'lights.push(light);',
  ]);
  const generators = scene.lights.flatMap((light) =>
    light.shadows.enabled ? ['ShadowGenerator', generatorClass(light)] : [],
  );
  const imports = new Set([
    ...['Color3', 'ImageProcessingConfiguration', 'Light', 'Vector3'],
    ...scene.lights.map(({ type }) => LIGHT_CLASSES[type]),
    ...generators,
  ]);

  const content = `// Lights and shadows exported from Shadowscope, for Babylon.js 9. Use it with the glTF export:
//
//   const model = await ImportMeshAsync('scene.glb', scene, IMPORT_OPTIONS);
//   const lights = addLights(scene, model);
//
// This code cannot carry:
${omitted.map((sentence) => `// - ${sentence}`).join('\n')}
import {
${[...imports]
  .sort()
  .map((name) => `  ${name},\n`)
  .join('')}} from '@babylonjs/core';

/** An instance has no receiveShadows of its own, so each node needs its own mesh. They still share their geometry. */
export const IMPORT_OPTIONS = { pluginOptions: { gltf: { createInstances: false } } };

/**
 * Replaces the model's lights, and returns the new ones in the order that they had in Shadowscope. Call it once the
 * scene has its camera, and after the last glTF has loaded: each load raises every material's maxSimultaneousLights.
 */
export function addLights(scene, model) {
  for (const light of [...model.lights]) light.dispose();

  // Cascades, and lights with no shadowMinZ or shadowMaxZ, take their planes from the camera.
  scene.activeCamera.minZ = ${number(near)};
  scene.activeCamera.maxZ = ${number(far)};
  scene.ambientColor = new Color3(${numbers(settings.ambient)});
  scene.imageProcessingConfiguration.toneMappingEnabled = ${settings.toneMapping === 'neutral'};
  scene.imageProcessingConfiguration.toneMappingType = ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL;

  const casters = [];
  for (const mesh of model.meshes.filter(({ material }) => material)) {
    // The flags are in the node's extras. A node with several materials has a child mesh for each.
    const flagsOf = (node) => node?.metadata?.gltf?.extras?.shadowscope;
    const { castShadows = true, receiveShadows = true } = flagsOf(mesh) ?? flagsOf(mesh.parent) ?? {};
    if (castShadows) casters.push(mesh);
    mesh.receiveShadows = receiveShadows;
    mesh.material.maxSimultaneousLights = ${settings.babylon.maxSimultaneousLights};
    mesh.material.ambientColor = Color3.White();
  }

  // In a left-handed scene, the glTF loader mirrors X.
  const fromGltf = (x, y, z) => new Vector3(scene.useRightHandedSystem ? x : -x, y, z);
  const lights = [];
${blocks.map((lines) => `  {\n${lines.map((line) => `    ${line}\n`).join('')}  }\n`).join('')}  return lights;
}
`;
  return { content, omitted };
}

function lightCode(light: Light, exposure: number): string[] {
  const position = `fromGltf(${numbers(light.position)})`;
  const direction = `fromGltf(${numbers(normalized(light.direction))})`;
  const angle = (degrees: number): string => number(2 * degrees * RADIANS);
  const placing = {
    directional: direction,
    spot: `${position}, ${direction}, ${angle(light.outerAngle)}, 1`,
    point: position,
  }[light.type];
  return sentences(
    `const light = new ${LIGHT_CLASSES[light.type]}(${literal(displayName(light))}, ${placing}, scene);`,
    !light.enabled && 'light.setEnabled(false);',
    light.type === 'directional' && `light.position = ${position};`,
    `light.diffuse = new Color3(${numbers(light.color)});`,
    `light.intensity = ${number(light.intensity * exposure)};`,
    'light.falloffType = Light.FALLOFF_GLTF;',
    light.type !== 'directional' && `light.range = ${number(light.range)};`,
    light.type === 'spot' && `light.innerAngle = ${angle(Math.min(light.innerAngle, light.outerAngle))};`,
  );
}

/** An assignment for each of the named values that is not the engine's default. */
function assignments<Values>(
  owner: string,
  values: Values,
  defaults: Values,
  names: readonly (keyof Values)[],
): string[] {
  return names.flatMap((name) =>
    values[name] === defaults[name] ? [] : [`${owner}.${String(name)} = ${values[name]};`],
  );
}

function projectionCode(scene: PosedScene, light: Light, graph: SceneGraph): string[] {
  if (isCascaded(light)) return [];
  const { babylon } = light.shadows;
  const lines = assignments<BabylonShadows>('light', babylon, DEFAULTS, LIGHT_PROPERTIES[light.type]);
  const hasSides = !babylon.autoUpdateExtends && ORTHO_SIDES.some((side) => babylon[side] !== null);
  if (light.type !== 'directional' || !hasSides) return lines;
  // Babylon.js takes all four sides or none.
  const { left, right, bottom, top } = orthoBox(scene, light, graph);
  return [...lines, ...[left, right, bottom, top].map((side, i) => `light.${ORTHO_SIDES[i]} = ${number(side)};`)];
}

const generatorClass = (light: Light): string => (isCascaded(light) ? 'CascadedShadowGenerator' : 'ShadowGenerator');

function generatorCode(light: Light): string[] {
  const { babylon } = light.shadows;
  const { mapSize, useFloat32TextureType, useRedTextureFormat, filteringQuality, cascaded } = babylon;
  const plainFormat = !useFloat32TextureType && useRedTextureFormat === null;
  const format = plainFormat ? '' : `, ${useFloat32TextureType}, null, ${usesRedFormat(light)}`;
  const cascadeProperties = isCascaded(light) ? (Object.keys(cascaded) as (keyof typeof cascaded)[]) : [];
  return sentences(
    `const generator = new ${generatorClass(light)}(${mapSize}, light${format});`,
    `generator.filter = ShadowGenerator.${activeFilter(light)};`,
    filteringQuality !== DEFAULTS.filteringQuality &&
      `generator.filteringQuality = ShadowGenerator.${filteringQuality};`,
    ...assignments<BabylonShadows>('generator', babylon, DEFAULTS, GENERATOR_PROPERTIES),
    ...assignments('generator', cascaded, DEFAULTS.cascaded, cascadeProperties),
    'generator.getShadowMap().renderList = [...casters];',
  );
}

function omissions(scene: Scene): string[] {
  const uses = featuresInUse(scene);
  return sentences(
    'Meshes, materials and cameras. Export a glTF for those.',
    scene.lights.some((light) => light.shadows.enabled && isExponential(activeFilter(light))) &&
      'The look of the exponential filters. They are set here, but Shadowscope drew them with no filter.',
    scene.lights.some(({ parent }) => parent) && 'The parents of lights. Each light keeps its place in the world.',
    uses.cookies && 'Cookies. A spot light can take one as its projectionTexture.',
    uses.tints && 'Shadow tints.',
    uses.animatedLights && 'The animation of lights. Each is as it is shown now.',
    uses.fog && 'Volumetric fog.',
    uses.mirrors && 'Mirrors.',
    uses.particles && 'Particles.',
  );
}
