import { add, normalized, RADIANS, scaled, type Vec3 } from '../../math/vectors.ts';
import { findAsset } from '../../scene/assets.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { type PosedScene, poseScene } from '../../scene/pose.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import type { LightVerdict, Plan, PlanLimits } from '../../shadows/plan.ts';
import { planShadows } from '../../shadows/planner.ts';
import { activeFilter, FILTER_REACH } from '../../shadows/rules/blitz3d/filters.ts';
import { unicodeEscape } from '../../text/escape.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { type Sphere, shadowedSphere, threeShadow } from './threeShadows.ts';

const number = (value: number): string => String(Number(value.toPrecision(9)));
const numbers = (values: readonly number[]): string => values.map(number).join(', ');

/** A JavaScript string literal, escaped so that it is safe inside a page's script element. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[<\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, unicodeEscape);

/** An ES module whose `addLights` gives a three.js scene these lights, with shadows on those that the plan admits. */
export function exportThree(stored: Scene, limits?: PlanLimits): Export {
  const scene = poseScene(stored);
  const { settings } = scene;
  const plan = planShadows(scene, limits);
  const sphere = shadowedSphere(scene, new SceneGraph(scene).meshBounds());
  const omitted = threeOmissions(stored, plan);
  const namesWithout = (flag: 'castShadows' | 'receiveShadows'): string =>
    scene.entities
      .filter((entity) => entity.mesh && !entity[flag])
      .map((entity) => literal(displayName(entity)))
      .join(', ');

  const content = `// Lights and shadows exported from Shadowscope. This code cannot carry:
${omitted.map((sentence) => `// - ${sentence}`).join('\n')}
import * as THREE from 'three';

const NO_CAST = new Set([${namesWithout('castShadows')}]);
const NO_RECEIVE = new Set([${namesWithout('receiveShadows')}]);

/**
 * Call it once your meshes are in the scene. Returns the lights, in the order that they had in Shadowscope.
 * \`cookies\` maps the name of a spot light's cookie to a texture.
 */
export function addLights(scene, renderer, cookies = {}) {
  renderer.shadowMap.enabled = ${plan.sources.length > 0};
  renderer.shadowMap.type = THREE.${activeFilter(settings) === 'hard' ? 'Basic' : 'PCF'}ShadowMap;
  renderer.toneMapping = THREE.${settings.toneMapping === 'neutral' ? 'Neutral' : 'Linear'}ToneMapping;
  renderer.toneMappingExposure = ${number(settings.exposure)};
  scene.add(new THREE.AmbientLight(new THREE.Color(${numbers(settings.ambient)}), Math.PI));
  scene.traverse((object) => {
    if (!object.isMesh) return;
    // GLTFLoader keeps a node's own name in userData, and makes a group of a mesh with several materials.
    const name = object.userData.name ?? (object.parent?.isGroup ? object.parent.userData.name : null) ?? object.name;
    object.castShadow = !NO_CAST.has(name);
    object.receiveShadow = !NO_RECEIVE.has(name);
  });

  const lights = [];
${scene.lights
  .map(
    (light, index) =>
      `  {\n${lightCode(scene, light, plan.lights[index], sphere)
        .map((line) => `    ${line}\n`)
        .join('')}  }\n`,
  )
  .join('')}  return lights;
}
`;
  return { content, omitted };
}

function lightCode(scene: PosedScene, light: Light, verdict: LightVerdict, sphere: Sphere): string[] {
  const direction = normalized(light.direction);
  const isSun = light.type === 'directional';
  const position: Vec3 = isSun ? add(sphere.centre, scaled(direction, -2 * sphere.radius)) : light.position;
  const target = isSun ? sphere.centre : add(position, scaled(direction, light.range));
  const kind = { directional: 'Directional', spot: 'Spot', point: 'Point' }[light.type];
  const cookie = light.cookie && (findAsset(scene.assets, light.cookie)?.name || light.cookie);
  const isSpot = light.type === 'spot';
  return [
    ...sentences(
      `const light = new THREE.${kind}Light(new THREE.Color(${numbers(light.color)}), ${number(light.intensity)});`,
      `light.name = ${literal(displayName(light))};`,
      !light.enabled && 'light.visible = false;',
      `light.position.set(${numbers(position)});`,
      light.type !== 'point' && `light.target.position.set(${numbers(target)});`,
      !isSun && `light.distance = ${number(light.range)};`,
      isSpot && `light.angle = ${number(light.outerAngle * RADIANS)};`,
      isSpot && `light.penumbra = ${number(Math.max(0, 1 - light.innerAngle / light.outerAngle))};`,
      isSpot && !!cookie && `light.map = cookies[${literal(cookie)}] ?? null;`,
    ),
    ...(verdict.reason ? [`// No shadow: ${verdict.reason}.`] : shadowCode(scene, light, verdict, sphere)),
    light.type === 'point' ? 'scene.add(light);' : 'scene.add(light, light.target);',
    'lights.push(light);',
  ];
}

function shadowCode(scene: PosedScene, light: Light, verdict: LightVerdict, sphere: Sphere): string[] {
  const { near, far, bias, normalBias } = threeShadow(scene, light, verdict, sphere);
  const side = number(sphere.radius);
  const box = light.type === 'directional' ? `left: -${side}, right: ${side}, bottom: -${side}, top: ${side}, ` : '';
  const filter = activeFilter(scene.settings);
  return [
    'light.castShadow = true;',
    `light.shadow.mapSize.set(${verdict.resolution}, ${verdict.resolution});`,
    `light.shadow.intensity = ${number(light.shadows.strength)};`,
    `light.shadow.bias = ${number(bias)};`,
    `light.shadow.normalBias = ${number(normalBias)};`,
    // Both radii are in texels, and the hardware comparison adds one of its own.
    `light.shadow.radius = ${Math.max(0, FILTER_REACH[filter === 'pcss' ? '5x5' : filter] - 1)};`,
    `Object.assign(light.shadow.camera, { ${box}near: ${number(near)}, far: ${number(far)} }).updateProjectionMatrix();`,
  ];
}

function threeOmissions(scene: Scene, plan: Plan): string[] {
  const uses = featuresInUse(scene);
  const sources = scene.lights.filter((_, index) => !plan.lights[index].reason);
  return sentences(
    'Meshes, materials and cameras. Export a glTF for those.',
    'Priorities, the limit and the budget. Only their outcome is here: which lights cast, and at what size.',
    sources.some(({ type }) => type === 'directional') && 'Cascades. A directional light gets one map about the scene.',
    sources.some(({ type }) => type !== 'directional') &&
      'Biases that follow the distance. Those of spot and point lights are converted for one typical distance.',
    sources.length > 0 &&
      'The exact filter, and the remedy switches. three.js uses its own PCF at about the same width.',
    uses.cookies && 'Cookie images and their transforms. Pass a spot light’s texture in; other lights have no cookie.',
    scene.lights.some(({ parent }) => parent) && 'The parents of lights. Each light keeps its place in the world.',
    uses.tints && 'Shadow tints.',
    uses.fog && 'Volumetric fog.',
    uses.lightLists && 'Light lists per entity. Every light reaches every mesh.',
    uses.originalMode && 'Per-vertex lighting.',
  );
}
