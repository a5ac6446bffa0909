import { Euler } from 'three';
import { clamp, distance, normalized, RADIANS, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { attachmentParents, type PosedScene, poseScene } from '../../scene/pose.ts';
import { type Camera, type Entity, type Light, partMaterial, type Scene } from '../../scene/schema.ts';
import { maxShadowLights } from '../../shadows/rules/blitz3d/settings.ts';
import { type BlitzMesh, blitzMesh, READ_MESH } from './blitzMesh.ts';
import { leftHanded, number, numbers, screenColor, string } from './blitzText.ts';
import { type Export, featuresInUse, sentences } from './features.ts';

const [WIDTH, HEIGHT] = [1280, 720];
/** Keeps the listing to a size that an editor and a compiler can take. */
const MAX_TRIANGLES = 100_000;
const TWO_SIDED = 16;

/** Blitz's own shapes span −1 to 1. Its plane is infinite, so ours is written out like any mesh. */
const SHAPES = new Map([
  ['box', 'CreateCube('],
  ['sphere', 'CreateSphere(24, '],
  ['cylinder', 'CreateCylinder(48, True, '],
  ['cone', 'CreateCone(48, True, '],
]);

type WrittenMeshes = Map<Mesh | undefined, BlitzMesh & { label: string }>;

/** A Blitz3D program that builds the scene. Settings whose command has no known signature are written as comments. */
export function exportBlitz(stored: Scene): Export {
  const scene = poseScene(stored);
  const { settings, camera, entities, lights } = scene;
  const graph = new SceneGraph(scene);
  const custom = new Set(
    graph.meshes.filter((mesh, index): mesh is Mesh => !!mesh && !SHAPES.has(entities[index].mesh ?? '')),
  );
  const meshes: WrittenMeshes = new Map();
  let triangles = 0;
  for (const mesh of custom) {
    if (triangles + mesh.indices.length / 3 > MAX_TRIANGLES) continue;
    triangles += mesh.indices.length / 3;
    meshes.set(mesh, { ...blitzMesh(mesh), label: `mesh${meshes.size + 1}` });
  }
  const omitted = blitzOmissions(stored, custom.size - meshes.size);
  const parentsFirst = graph.withDescendants([...entities.keys()].filter((index) => graph.parentOf(index) < 0));
  const limit = Math.min(settings.shadowLightLimit, maxShadowLights('submitted'));

  const paragraphs = [
    ['; Exported from Shadowscope. This listing cannot carry:', ...omitted.map((sentence) => `; - ${sentence}`)],
    [
      `Graphics3D ${WIDTH}, ${HEIGHT}, 0, 2`,
      'SetBuffer BackBuffer()',
      settings.mode === 'extended' ? `ShadowLightLimit ${limit} ; Extended mode only` : '; Original mode: no shadows',
      `; Shadow quality ${settings.quality}, shadow distance ${number(settings.shadowDistance)}, camera shadows ${onOff(camera.shadows)}`,
      `AmbientLight ${numbers(scaled(settings.ambient, 255))}`,
      `Dim light(${lights.length})`,
      `Dim entity(${entities.length})`,
    ],
    [
      'camera = CreateCamera()',
      `PositionEntity camera, ${numbers(leftHanded(camera.position))}`,
      `RotateEntity camera, ${facing(subtract(camera.target, camera.position), camera.roll)}`,
      `CameraRange camera, ${numbers([camera.near, camera.far])}`,
      ...projectionLines(camera),
      `CameraClsColor camera, ${screenColor(settings.background)}`,
    ],
    ...lights.map((light, index) => lightLines(scene, light, `light(${index})`)),
    ...parentsFirst.map((index) => entityLines(graph, index, meshes)),
    [
      'While Not KeyHit(1)',
      '\tRenderWorld',
      '\t; DrawRenderStats would show the shadow sources here',
      '\tFlip',
      'Wend',
      'End',
    ],
    ...(meshes.size > 0 ? [[READ_MESH]] : []),
    ...[...meshes.values()].map(({ label, data }) => [`.${label}`, ...data]),
  ];
  const text = `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
  return { content: text.replaceAll('\n', '\r\n'), omitted };
}

const onOff = (value: boolean): string => (value ? 'on' : 'off');

/** Blitz's picture is 2 × near ÷ zoom wide at the near plane, and an orthographic one keeps that width. */
function projectionLines({ projection, fov, height, near }: Camera): string[] {
  if (projection === 'orthographic')
    return ['CameraProjMode camera, 2', `CameraZoom camera, ${number((2 * near * HEIGHT) / (height * WIDTH))}`];
  return [`CameraZoom camera, ${number(HEIGHT / WIDTH / Math.tan((fov / 2) * RADIANS))}`];
}

/** The pitch, yaw and roll that turn Blitz's +Z along one of our directions. */
function facing(direction: Vec3, roll = 0): string {
  const [x, y, z] = normalized(direction);
  const level = Math.hypot(x, z);
  return numbers([-Math.atan2(y, level) / RADIANS, level > 0 ? Math.atan2(-x, -z) / RADIANS : 0, roll]);
}

function lightLines(scene: PosedScene, light: Light, name: string): string[] {
  const { shadows } = light;
  const isSun = light.type === 'directional';
  // A white surface shows intensity × exposure ÷ π here, over distance² for a local light. Blitz shows range ÷ distance.
  const brightness = (light.intensity * scene.settings.exposure) / Math.PI;
  return sentences(
    `${name} = CreateLight(${{ directional: 1, point: 2, spot: 3 }[light.type]})`,
    `NameEntity ${name}, ${string(displayName(light))}`,
    `PositionEntity ${name}, ${numbers(leftHanded(light.position))}`,
    `RotateEntity ${name}, ${facing(light.direction)}`,
    `LightColor ${name}, ${numbers(scaled(light.color, isSun ? 255 * brightness : 255))}`,
    !isSun && `LightRange ${name}, ${number(brightness / typicalDistance(scene, light))}`,
    light.type === 'spot' &&
      `LightConeAngles ${name}, ${numbers([2 * Math.min(light.innerAngle, light.outerAngle), 2 * light.outerAngle])}`,
    !light.enabled && `HideEntity ${name}`,
    `; LightShadows: ${onOff(shadows.enabled)}, priority ${number(shadows.priority)}, strength ${number(shadows.strength)}, tint ${numbers(scaled(shadows.tint, 255))}`,
    `; Resolution ${shadows.resolution ?? 'by quality'}${isSun ? `, cascades ${shadows.cascades ?? 'by quality'}` : ''}, normal bias ${number(shadows.normalBias)} texels, depth bias ${number(shadows.depthBias)}`,
  );
}

function entityLines(graph: SceneGraph, index: number, meshes: WrittenMeshes): string[] {
  const entity = graph.entities[index];
  const name = `entity(${index})`;
  const parent = graph.parentOf(index) < 0 ? '0' : `entity(${graph.parentOf(index)})`;
  const shape = SHAPES.get(entity.mesh ?? '');
  const mesh = meshes.get(graph.meshes[index]);
  const { x, y, z } = new Euler(...scaled(entity.rotation, RADIANS)).reorder('YXZ');
  return [
    ...sentences(
      !!mesh && `Restore ${mesh.label}`,
      `${name} = ${shape ?? (mesh ? 'ReadMesh(' : 'CreatePivot(')}${parent})`,
      !!shape && `ScaleMesh ${name}, 0.5, 0.5, 0.5`,
      `NameEntity ${name}, ${string(displayName(entity))}`,
      `PositionEntity ${name}, ${numbers(leftHanded(entity.position))}`,
      `RotateEntity ${name}, ${numbers(scaled([-x, y, z], 1 / RADIANS))}`,
      `ScaleEntity ${name}, ${numbers(entity.scale)}`,
      !entity.visible && `HideEntity ${name}`,
    ),
    ...(shape || mesh ? surfaceLines(entity, name, mesh?.surfaceParts ?? [0]) : []),
  ];
}

function surfaceLines(entity: Entity, name: string, surfaceParts: number[]): string[] {
  const { material, castShadows, receiveShadows } = entity;
  const paint = (part: number, surface: number): string =>
    `PaintSurface GetSurface(${name}, ${surface + 1}), CreateBrush(${screenColor(partMaterial(entity, part).color)})`;
  return sentences(
    ...(entity.extraMaterials.length > 0
      ? surfaceParts.map(paint)
      : [`EntityColor ${name}, ${screenColor(material.color)}`]),
    material.alphaMode === 'blend' && `EntityAlpha ${name}, ${number(material.opacity)}`,
    material.twoSided && `EntityFX ${name}, ${TWO_SIDED}`,
    !(castShadows && receiveShadows) &&
      `; Casts shadows: ${onOff(castShadows)}, receives shadows: ${onOff(receiveShadows)}`,
  );
}

function blitzOmissions(scene: Scene, meshesLeftOut: number): string[] {
  const uses = featuresInUse(scene);
  return sentences(
    'Shadow quality, and the shadow settings of lights and entities, as commands. Their values are in comments.',
    'The byte budget, the filter, the remedy switches and tone mapping.',
    scene.lights.some(({ type }) => type !== 'directional') &&
      'Inverse-square falloff and cut-off range. Each lamp is matched in brightness at one typical distance.',
    meshesLeftOut > 0 &&
      `Meshes past ${MAX_TRIANGLES.toLocaleString('en-GB')} triangles in all: ${meshesLeftOut} of them, written as pivots.`,
    uses.lightLists && 'The nearest-light policies, and a shadow limit above 4.',
    uses.cookies && 'Cookies.',
    uses.textures && 'Textures and cut-outs.',
    (uses.standard || uses.shaders) && 'Standard and custom materials. They keep their colour.',
    uses.emission && 'Emission.',
    uses.fog && 'Volumetric fog.',
    uses.mirrors && 'Mirrors.',
    uses.animation && 'Animation. Everything is in the pose that is shown now.',
    uses.particles && 'Particles.',
    attachmentParents(scene).length > 0 && 'The parents of lights and cameras. Each keeps its place in the world.',
    scene.cameras.length > 0 && 'The cameras that are not active.',
  );
}

/** Where Blitz3D's falloff is made to agree with ours: about as far as the camera's target. */
function typicalDistance({ camera }: PosedScene, light: Light): number {
  return clamp(distance(light.position, camera.target), light.range / 10, light.range / 2);
}
