import { add, scaled } from '../../../math/vectors.ts';
import { findAsset } from '../../../scene/assets.ts';
import { displayName } from '../../../scene/fields.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { aimOf } from '../../../shadows/rules/three/axes.ts';
import { filterOf, lampFar, type MapKind, usesWebGpu } from '../../../shadows/rules/three/setup.ts';
import { sentences } from '../features.ts';
import { indented, literal, number, numbers } from '../javascript.ts';

const CLASSES = { directional: 'THREE.DirectionalLight', spot: 'THREE.SpotLight', point: 'THREE.PointLight' };

const fields = (values: Record<string, number>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${number(value)}`)
    .join(', ');

/** The statements that add one light, in world space. `kind` is null if it has no shadow. */
export function lightCode(scene: Scene, light: Light, kind: MapKind | null): string[] {
  const { settings, assets } = scene;
  if (kind === 'csm' && !usesWebGpu(settings)) return csmCode(scene, light);
  // A target much nearer the light than the origin is would lose figures of the direction.
  const aim = scaled(
    aimOf(light.direction),
    Math.max(Math.hypot(...light.direction), Math.hypot(...light.position), 1),
  );
  const aimed = light.type !== 'point' && kind !== 'sun';
  const isSpot = light.type === 'spot';
  const cookie = light.cookie && (findAsset(assets, light.cookie)?.name || light.cookie);
  const output = `new THREE.Color(${numbers(light.color)}), ${number(light.intensity * settings.exposure)}`;
  return [
    ...sentences(
      kind === 'sun' && usesWebGpu(settings) && 'SunLight.registerNode(SunLightNode);',
      `const light = new ${kind === 'sun' ? 'SunLight' : CLASSES[light.type]}(${output});`,
      `light.name = ${literal(displayName(light))};`,
      !light.enabled && 'light.visible = false;',
      // A SunLight shines from its position toward the origin.
      `light.position.set(${numbers(kind === 'sun' ? scaled(aim, -1) : light.position)});`,
      aimed && `light.target.position.set(${numbers(add(light.position, aim))});`,
      light.type !== 'directional' && !light.shadows.three.unlimited && `light.distance = ${number(light.range)};`,
      isSpot && `light.angle = THREE.MathUtils.degToRad(${number(light.outerAngle)});`,
      isSpot && `light.penumbra = ${number(Math.max(0, 1 - light.innerAngle / light.outerAngle))};`,
      isSpot && !!cookie && `light.map = new Map(Object.entries(cookies)).get(${literal(cookie)}) ?? null;`,
    ),
    ...(kind ? ['light.castShadow = true;', ...shadowCode(scene, light, kind), ...cameraCode(light, kind)] : []),
    aimed ? 'scene.add(light, light.target);' : 'scene.add(light);',
    'lights.push(light);',
  ];
}

function shadowCode({ settings }: Scene, light: Light, kind: MapKind): string[] {
  const { mapSize, bias, normalBias, radius, blurSamples, focus } = light.shadows.three;
  return sentences(
    `light.shadow.mapSize.set(${numbers(kind === 'csm' ? [mapSize[0], mapSize[0]] : mapSize)});`,
    `light.shadow.intensity = ${number(light.shadows.strength)};`,
    `light.shadow.bias = ${number(bias)};`,
    `light.shadow.normalBias = ${number(normalBias)};`,
    `light.shadow.radius = ${number(radius)};`,
    filterOf(settings, light) === 'vsm' && `light.shadow.blurSamples = ${blurSamples};`,
    kind === 'spot' && `light.shadow.focus = ${number(focus)};`,
  );
}

function cameraCode(light: Light, kind: MapKind): string[] {
  const { camera, csm } = light.shadows.three;
  const lamp = { near: camera.near, far: lampFar(light) };
  const planes = {
    ...{ box: camera, spot: lamp, point: lamp },
    sun: { near: camera.near, far: camera.far },
    csm: { near: csm.lightNear, far: csm.lightFar },
  }[kind];
  const { cascades, maxFar, lightMargin, mode, fade } = csm;
  return sentences(
    `Object.assign(light.shadow.camera, { ${fields(planes)} }).updateProjectionMatrix();`,
    kind === 'csm' &&
      `light.shadow.shadowNode = new CSMShadowNode(light, { ${fields({ cascades, maxFar, lightMargin })}, mode: '${mode}' });`,
    kind === 'csm' && `light.shadow.shadowNode.fade = ${fade};`,
  );
}

/** The CSM add-on makes a light for each cascade. The first stands for them all in what `addLights` returns. */
function csmCode(scene: Scene, light: Light): string[] {
  const { mapSize, csm } = light.shadows.three;
  const { mode, fade, ...lengths } = csm;
  return [
    'const csm = new CSM({',
    ...indented([
      `camera, parent: scene, mode: '${mode}', ${fields({ shadowMapSize: mapSize[0], ...lengths })},`,
      `lightDirection: new THREE.Vector3(${numbers(aimOf(light.direction))}),`,
    ]),
    '});',
    `csm.fade = ${fade};`,
    'for (const light of csm.lights) {',
    ...indented([
      `light.name = ${literal(displayName(light))};`,
      `light.color.setRGB(${numbers(light.color)});`,
      `light.intensity = ${number(light.intensity * scene.settings.exposure)};`,
      ...shadowCode(scene, light, 'csm'),
    ]),
    '}',
    'scene.traverse(({ material = [] }) => {',
    '  for (const each of [material].flat()) csm.setupMaterial(each);',
    '});',
    'cascadedLights.push(csm);',
    'updateShadows();',
    'lights.push(csm.lights[0]);',
  ];
}
