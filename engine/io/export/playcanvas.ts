import { Color, Euler, Matrix4, SRGBColorSpace, Vector3 } from 'three';
import { RADIANS, type Vec3 } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import { lightOutput } from '../../scene/lights.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { convertScene } from '../../shadows/convert.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import { coneAngle, mapBasis } from '../../shadows/rules/playcanvas/fitLocal.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { literal, number, numbers } from './javascript.ts';

/** An ES module that gives a PlayCanvas application these lights and shadows. It goes with the glTF export. */
export function exportPlayCanvas(given: Scene, limits?: PlanLimits): Export {
  const stored = convertScene(given, 'playcanvas', limits);
  const { settings, lights } = poseScene(stored);
  const { shadowsEnabled, shadowType, shadowAtlasResolution, atlasSplit } = settings.playcanvas;
  const omitted = omissions(stored, given !== stored);

  const content = `// Lights and shadows exported from Shadowscope, for PlayCanvas 2.24 with clustered lighting. This code cannot carry:
${omitted.map((sentence) => `// - ${sentence}`).join('\n')}
import * as pc from 'playcanvas';

/**
 * Instantiates the exported .glb, from its loaded container asset, with each mesh's shadow flags.
 * The model's own lights stay disabled, as PlayCanvas loads them: use addLights.
 */
export function instantiateModel(asset) {
  const model = asset.resource.instantiateRenderEntity();
  // The flags are in each node's extras. Names need not be unique, so the two trees are walked together.
  const { nodes, scenes } = asset.resource.data.gltf;
  const visit = (entity, { children = [], extras }) => {
    const { castShadows = true, receiveShadows = true } = extras?.shadowscope ?? {};
    if (entity.render) Object.assign(entity.render, { castShadows, receiveShadows });
    children.forEach((child, i) => visit(entity.children[i], nodes[child]));
  };
  const roots = scenes[0].nodes;
  visit(model, roots.length === 1 ? nodes[roots[0]] : { children: roots });
  return model;
}

/** Sets the scene's lighting, and adds the lights under \`parent\`. Returns their entities, in order. */
export function addLights(app, parent = app.root) {
  app.scene.ambientLight = ${colour(settings.ambient)};
  app.scene.lighting.shadowsEnabled = ${shadowsEnabled};
  app.scene.lighting.shadowType = pc.${shadowType};
  app.scene.lighting.shadowAtlasResolution = ${shadowAtlasResolution};
  app.scene.lighting.atlasSplit = ${atlasSplit ? `[${numbers(atlasSplit)}]` : null};

  // A light shines along its entity's negative Y axis.
  const add = (name, position, eulerAngles, options) => {
    const entity = new pc.Entity(name, app);
    entity.setLocalPosition(...position);
    entity.setLocalEulerAngles(...eulerAngles);
    entity.addComponent('light', options);
    parent.addChild(entity);
    return entity;
  };
  return [
${lights.map((light) => lightCode(light, settings.exposure)).join('')}  ];
}
`;
  return { content, omitted };
}

function colour(linear: Vec3): string {
  const { r, g, b } = new Color(...linear).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return `new pc.Color(${[r, g, b].map((channel) => Number(channel.toFixed(4))).join(', ')})`;
}

/** A light shines along its −Y, and its X axis is its map's right. */
function eulerAngles(light: Light): Vec3 {
  const { right, up, forward } = mapBasis(light);
  // The general form would write a yaw past 90° as the same turn with a roll of 180°.
  if (!light.shadows.playcanvas.roll)
    return [Math.atan2(up[1], -forward[1]) / RADIANS, Math.atan2(-right[2], right[0]) / RADIANS, 0];
  const [x, y, z] = [new Vector3(...right), new Vector3(...forward).negate(), new Vector3(...up).negate()];
  const angles = new Euler().setFromRotationMatrix(new Matrix4().makeBasis(x, y, z), 'ZYX');
  return [angles.x / RADIANS, angles.y / RADIANS, angles.z / RADIANS];
}

/** PlayCanvas leaves π out of its diffuse term, scales inverse-square falloff by 16, and takes a value below 1 for gamma-encoded. */
function intensity(light: Light, exposure: number): number {
  const linear = (light.intensity * exposure) / (light.type === 'directional' ? Math.PI : 16 * Math.PI);
  return Number((linear < 1 ? linear ** (1 / 2.2) : linear).toPrecision(6));
}

function lightCode(light: Light, exposure: number): string {
  const { cosOuter, coneScale } = lightOutput(light, exposure);
  // Two angles that were equal would leave PlayCanvas's smoothstep undefined.
  const innerAngle = Math.min(light.innerAngle, Math.acos(Math.min(cosOuter + 1 / coneScale, 1)) / RADIANS);
  const options = sentences(
    `type: '${light.type === 'point' ? 'omni' : light.type}'`,
    !light.enabled && 'enabled: false',
    `color: ${colour(light.color)}`,
    `intensity: ${intensity(light, exposure)}`,
    light.type !== 'directional' && `range: ${number(light.range)}`,
    light.type !== 'directional' && 'falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED',
    light.type === 'spot' && `innerConeAngle: ${Number(innerAngle.toPrecision(6))}`,
    light.type === 'spot' && `outerConeAngle: ${number(coneAngle(light))}`,
    `castShadows: ${light.shadows.enabled}`,
    ...(light.shadows.enabled ? shadowOptions(light) : []),
  );
  const place = `[${numbers(light.position)}], [${numbers(eulerAngles(light))}]`;
  return `    add(${literal(displayName(light))}, ${place}, {\n${options.map((option) => `      ${option},\n`).join('')}    }),\n`;
}

function shadowOptions({ type, shadows: { playcanvas } }: Light): string[] {
  const listed = (...names: (keyof typeof playcanvas)[]): string[] =>
    names.map((name) => `${name}: ${playcanvas[name]}`);
  const common = listed('shadowBias', 'normalOffsetBias', 'shadowIntensity');
  if (type !== 'directional') return common;
  const { enabled, center, halfExtents } = playcanvas.shadowBounds;
  const reach = enabled
    ? [`shadowBounds: new pc.BoundingBox(new pc.Vec3(${numbers(center)}), new pc.Vec3(${numbers(halfExtents)}))`]
    : listed('shadowDistance', 'numCascades', 'cascadeDistribution', 'cascadeBlend');
  return [`shadowType: pc.${playcanvas.shadowType}`, ...listed('shadowResolution'), ...reach, ...common];
}

function omissions(scene: Scene, converted: boolean): string[] {
  const uses = featuresInUse(scene);
  return sentences(
    'Meshes, materials and cameras. Export a glTF for those. Cascades follow the camera, with its nearClip and farClip.',
    'Tone mapping and the background, which belong to the camera. Exposure is multiplied into each light.',
    converted && 'The settings of other rules. They were converted to the nearest that PlayCanvas has.',
    scene.lights.some(({ parent }) => parent) && 'The parents of lights. Each light keeps its place in the world.',
    uses.cookies && 'Cookies.',
    uses.tints && 'Shadow tints.',
    uses.animatedLights && 'The animation of lights. Each is as it is shown now.',
    uses.fog && 'Volumetric fog.',
  );
}
