import { displayName } from '../../scene/fields.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Scene, Settings } from '../../scene/schema.ts';
import { convertScene } from '../../shadows/convert.ts';
import type { Admission, PlanLimits } from '../../shadows/plan.ts';
import { admitShadows } from '../../shadows/planner.ts';
import {
  isLegacy,
  type MapKind,
  mapKind,
  shadowType,
  TYPE_NAMES,
  usesWebGpu,
} from '../../shadows/rules/three/setup.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { indented, literal, numbers } from './javascript.ts';
import { lightCode } from './three/lights.ts';
import { meshCode } from './three/meshes.ts';

/**
 * An ES module whose `addLights` gives a three.js scene these lights and shadows. Under either of the three.js rules
 * it is exact. A scene under other rules is converted first.
 */
export function exportThree(stored: Scene, limits?: PlanLimits): Export {
  const converted = convertScene(stored, isLegacy(stored.settings) ? 'three-legacy' : 'three', limits);
  const scene = poseScene(converted);
  const { settings } = scene;
  const plan = admitShadows(scene, limits);
  const kinds = scene.lights.map((light, index) => (plan.lights[index].reason ? null : mapKind(settings, light)));
  const meshes = meshCode(scene);
  const omitted = [...conversionOmissions(stored, converted, limits), ...omissions(stored, plan), ...meshes.omitted];
  const updatesCsm = kinds.includes('csm') && !usesWebGpu(settings);
  const lights = scene.lights.flatMap((light, index) => ['{', ...indented(lightCode(scene, light, kinds[index])), '}']);

  const content = `// Lights and shadows exported from Shadowscope, for three.js ${isLegacy(settings) ? '0.181 and before' : '0.188'}. This code cannot carry:
${omitted.map((sentence) => `// - ${sentence}`).join('\n')}
${imports(settings, kinds).join('\n')}

const LIGHT_NAMES = new Set([${[...new Set(scene.lights.map(displayName))].map(literal).join(', ')}]);

${meshes.code}
${updatesCsm ? UPDATE_CSM : ''}
/**
 * Call it once your meshes are in the scene. Returns the lights, in the order that they had in Shadowscope.
 * \`cookies\` maps the name of a spot light's cookie to a texture.${updatesCsm ? ' The cascades follow `camera`.' : ''}
 */
export function addLights(scene, renderer, cookies = {}${updatesCsm ? ', camera' : ''}) {
  renderer.shadowMap.enabled = ${plan.sources.length > 0};
  renderer.shadowMap.type = THREE.${TYPE_NAMES[shadowType(settings)]};
  renderer.toneMapping = THREE.${settings.toneMapping === 'neutral' ? 'Neutral' : 'Linear'}ToneMapping;
  // The exposure is in each light's intensity, so that it leaves ambient light and emission alone.
  renderer.toneMappingExposure = 1;
  for (const mesh of scene.getObjectsByProperty('isMesh', true)) setUpMesh(mesh);
  // A glTF file brings its own copy of each light, which these replace.
  for (const light of scene.getObjectsByProperty('isLight', true)) {
    if (!light.userData.shadowscope && !LIGHT_NAMES.has(light.userData.name)) continue;
    for (const child of [...light.children]) light.parent.attach(child);
    light.removeFromParent();
  }
  scene.add(new THREE.AmbientLight(new THREE.Color(${numbers(settings.ambient)}), Math.PI));

  const lights = [];
${indented([...lights, 'return lights;']).join('\n')}
}
`;
  return { content, omitted };
}

const UPDATE_CSM = `
const cascadedLights = [];

/** Call it before each frame. */
export function updateShadows() {
  for (const csm of cascadedLights) {
    csm.camera.updateMatrixWorld();
    csm.updateFrustums();
    csm.update();
  }
}
`;

function imports(settings: Settings, kinds: (MapKind | null)[]): string[] {
  const webGpu = usesWebGpu(settings);
  const addOn = (folder: string, name: string): string =>
    `import { ${name} } from 'three/addons/${folder}/${name}.js';`;
  return sentences(
    `import * as THREE from '${webGpu ? 'three/webgpu' : 'three'}';`,
    kinds.includes('csm') && addOn('csm', webGpu ? 'CSMShadowNode' : 'CSM'),
    kinds.includes('sun') && addOn('lights', 'SunLight'),
    kinds.includes('sun') && webGpu && addOn('lights', 'SunLightNode'),
  );
}

function conversionOmissions(stored: Scene, converted: Scene, limits?: PlanLimits): string[] {
  if (stored === converted) return [];
  const before = admitShadows(stored, limits);
  const sources = converted.lights.filter((_, index) => !before.lights[index].reason);
  return sentences(
    'The choice of which lights cast. Only its outcome is here, with each map’s size.',
    sources.some((light) => mapKind(converted.settings, light) === 'box') &&
      'Cascades. A directional light gets one map, fitted to the scene.',
    sources.some(({ type }) => type !== 'directional') &&
      'Biases that follow the distance. A spot or point light’s are set for the furthest surface that it reaches.',
    sources.length > 0 && 'The filter of the other rules, and their remedies. three.js uses its own.',
    featuresInUse(stored).lightLists && 'Light lists per entity. Every light reaches every mesh.',
    featuresInUse(stored).originalMode && 'Per-vertex lighting.',
  );
}

function omissions(scene: Scene, { diagnostics }: Admission): string[] {
  const uses = featuresInUse(scene);
  return sentences(
    'Meshes, materials and cameras. Export a glTF for those.',
    uses.cookies && 'Cookie images and their transforms. Pass a spot light’s texture in; other lights have no cookie.',
    scene.lights.some(({ parent }) => parent) && 'The parents of lights. Each light keeps its place in the world.',
    uses.tints && 'Shadow tints.',
    uses.animatedLights && 'The animation of lights. Each is as it is shown now.',
    uses.fog && 'Volumetric fog.',
    diagnostics.some(({ code }) => code === 'texture-units') &&
      'This many shadow maps on most GPUs, which give a material 16 textures. Let fewer lights cast.',
  );
}
