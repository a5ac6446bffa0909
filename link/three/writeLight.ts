import type { Object3D, Vector3 } from 'three';
import { assign, call, plain, type Setter, type Setters, setKnown } from '../properties.ts';
import type { Step } from '../protocol.ts';
import { aimOf, cascadesOf, csmOf, intensityScale, worldPosition } from './lights.ts';
import { BOX_SIDES } from './shadowCamera.ts';
import type { Cascades, Drawn, Light } from './types.ts';

const RADIANS = Math.PI / 180;

const vectorLike = (like: Vector3, value: unknown): Vector3 => like.clone().fromArray(value as number[]);

function placeInWorld(light: Light, path: string, node: Object3D, world: Vector3): Step {
  const step = call(light, `${path}.position.set`, ...(node.parent?.worldToLocal(world) ?? world).toArray());
  node.updateMatrixWorld(true);
  return step;
}

/** A target outside the scene keeps its old matrix unless the code updates it. */
function placeTarget(light: Light, world: Vector3): Step[] {
  const { target } = light;
  if (!target) return [];
  const step = placeInWorld(light, 'this.target', target, world);
  return target.parent ? [step] : [step, call(light, 'this.target.updateMatrixWorld')];
}

/** The map is made again at its new size. WebGPURenderer does that by itself. */
export function dropMap({ renderer }: Drawn, { shadow }: Light): void {
  if (renderer?.isWebGPURenderer) return;
  shadow.map?.depthTexture?.dispose();
  for (const key of ['map', 'mapPass'] as const) {
    shadow[key]?.dispose();
    shadow[key] = null;
  }
}

const plane =
  (name: string): Setter<Light> =>
  (light, value) => {
    // The sides are read with the zoom applied, so a zoom would count twice.
    if (light.shadow.camera.zoom !== 1 && name !== 'near' && name !== 'far') return null;
    return [
      assign(light, `this.shadow.camera.${name}`, value),
      call(light, 'this.shadow.camera.updateProjectionMatrix'),
    ];
  };

const lightSetters = (drawn: Drawn): Setters<Light> => ({
  enabled: plain('this.visible'),
  position(light, value) {
    if (light.isSunLight) return null;
    const position = vectorLike(light.position, value);
    const target = position.clone().add(aimOf(light));
    return [placeInWorld(light, 'this', light, position), ...placeTarget(light, target)];
  },
  direction(light, value) {
    const aim = vectorLike(light.position, value).setLength(aimOf(light).length() || 1);
    if (light.isSunLight) return [placeInWorld(light, 'this', light, aim.negate())];
    return light.target ? placeTarget(light, aim.add(worldPosition(light))) : null;
  },
  color: (light, value) => [call(light, 'this.color.setRGB', ...(value as number[]))],
  intensity: (light, value) => [assign(light, 'this.intensity', Number(value) / intensityScale(drawn, light))],
  range: (light, value) => (light.distance === undefined ? null : [assign(light, 'this.distance', value)]),
  outerAngle(light, value) {
    const { angle, penumbra = 0 } = light;
    if (!angle) return null;
    const outer = Number(value) * RADIANS;
    return [
      assign(light, 'this.angle', outer),
      assign(light, 'this.penumbra', Math.max(0, 1 - (angle * (1 - penumbra)) / outer)),
    ];
  },
  innerAngle: (light, value) =>
    light.angle ? [assign(light, 'this.penumbra', Math.max(0, 1 - (Number(value) * RADIANS) / light.angle))] : null,
  'shadows.enabled': plain('this.castShadow'),
  'shadows.strength': (light, value) =>
    'intensity' in light.shadow ? [assign(light, 'this.shadow.intensity', value)] : null,
  'shadows.three.mapSize'(light, value) {
    dropMap(drawn, light);
    return [call(light, 'this.shadow.mapSize.set', ...(value as number[]))];
  },
  ...Object.fromEntries([
    ...['bias', 'normalBias', 'radius', 'blurSamples', 'focus'].map((name) => [
      `shadows.three.${name}`,
      plain(`this.shadow.${name}`),
    ]),
    ...[...BOX_SIDES, 'near', 'far'].map((name) => [`shadows.three.camera.${name}`, plane(name)]),
  ]),
});

/** `root` is how the code names the add-on. */
function writeCascades(csm: Cascades, root: string, name: string, value: unknown): Step[] | null {
  if (!['maxFar', 'mode', 'fade', 'lightMargin'].includes(name)) return null;
  const text = name === 'mode' ? `'${value}'` : undefined;
  const steps = [assign(csm, `csm.${name}`, value, text), call(csm, 'csm.updateFrustums')];
  return steps.map((step) => ({ ...step, path: step.path.replace('csm', root) }));
}

export function writeLight(drawn: Drawn, light: Light, property: string, value: unknown): Step[] | null {
  const [csm, cascades] = [csmOf(drawn, light), cascadesOf(drawn, light)];
  const [, csmField] = property.split('shadows.three.csm.');
  const planeName = { lightNear: 'near', lightFar: 'far' }[csmField];
  if (cascades && csmField && !planeName)
    return writeCascades(cascades, csm ? 'csm' : 'this.shadow.shadowNode', csmField, value);
  if (csm && property === 'direction')
    return [call(csm, 'csm.lightDirection.set', ...vectorLike(light.position, value).normalize().toArray())];
  if (csm && (property === 'position' || property.startsWith('shadows.three.camera'))) return null;

  // An add-on keeps a light for each cascade.
  const setters = lightSetters(drawn);
  const path = planeName ? `shadows.three.camera.${planeName}` : property;
  const lights = csm?.lights ?? [light, ...(path.startsWith('shadows.three') ? (cascades?.lights ?? []) : [])];
  const written = lights.map((each) => {
    each.shadow.needsUpdate = true;
    return setKnown(setters, each, path, value);
  });
  if (!csm || !written[0]) return written[0];
  const size = property === 'shadows.three.mapSize' ? [assign(csm, 'csm.shadowMapSize', (value as number[])[0])] : [];
  const named = written.flatMap((steps, i) =>
    (steps ?? []).map((step) => ({ ...step, path: step.path.replace('this', `csm.lights[${i}]`) })),
  );
  return [...size, ...named];
}
