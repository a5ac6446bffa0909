import { BoxGeometry, MathUtils } from 'three';
import { assetReference } from '../scene/assets.ts';
import { encodeMesh } from '../scene/mesh.ts';
import { createEntity } from '../scene/schema.ts';

const translation = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

/** A post, 0.4 wide and 2 tall on the origin. Its upper half follows a second joint, and a morph target doubles its width. */
export function postMesh(rows = 4) {
  const { attributes, index } = new BoxGeometry(0.4, 2, 0.4, 1, rows, 1).translate(0, 1, 0);
  const positions = Float32Array.from(attributes.position.array);
  const joints = Uint32Array.from({ length: positions.length / 3 }, (_, i) => Number(positions[i * 3 + 1] > 1));
  return {
    positions,
    normals: Float32Array.from(attributes.normal.array),
    indices: Uint32Array.from(index.array),
    skin: {
      joints,
      weights: new Float32Array(joints.length).fill(1),
      inverseBinds: Float32Array.from([...translation(0), ...translation(-1)]),
    },
    morphs: [{ positions: positions.map((value, i) => (i % 3 ? 0 : value)), normals: positions.map(() => 0) }],
  };
}

export function meshAsset(mesh) {
  const bytes = encodeMesh(mesh);
  return { reference: assetReference(bytes), asset: { type: 'mesh' as const, name: 'Post', bytes } };
}

/** Adds a post whose upper half bends a quarter turn toward -X in one second, while it widens. */
export function withPost(scene, id, position = [0, 0, 0], rows = 4) {
  const { reference, asset } = meshAsset(postMesh(rows));
  const [hip, knee] = [`${id} hip`, `${id} knee`];
  const entities = [
    { id, mesh: reference, position, skin: { joints: [hip, knee] }, morphWeights: [0] },
    { id: hip, parent: id },
    { id: knee, parent: hip, position: [0, 1, 0] },
  ].map((entity) => createEntity(entity as never));
  const track = { kind: 'entity', interpolation: 'linear', times: [0, 1], stored: null };
  const tracks = [
    {
      ...track,
      target: knee,
      property: 'rotation',
      values: [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2],
      origin: [0, 0, 0],
    },
    { ...track, target: id, property: 'morphWeights', values: [0, 1], origin: [0] },
  ];
  const clip = { id: `${id} bends`, name: '', model: id, active: true, keyframes: null, tracks };
  return {
    ...scene,
    entities: [...scene.entities, ...entities],
    assets: { [reference]: asset, ...scene.assets },
    animation: { ...scene.animation, clips: [...scene.animation.clips, clip] },
  };
}

/**
 * A cloud of triangles on a chain of joints in a random pose, which mirrors and shears. Weights do not add up to one,
 * some are zero or negative, a vertex may name a joint twice, and the last vertex is far off and in no triangle.
 */
export function randomRig(seed: number, vertexCount: number, jointCount: number, influences: number, id = 'rig') {
  MathUtils.seededRandom(seed);
  const between = (low: number, high: number): number => low + (high - low) * MathUtils.seededRandom();
  const three = (extent: number) => [0, 1, 2].map(() => between(-extent, extent));
  const floats = (length: number, low: number, high: number) => Float32Array.from({ length }, () => between(low, high));
  const positions = floats(vertexCount * 3, -1, 1).fill(50, -3);
  const nearJoint = (_: unknown, i: number): number => {
    const height = (positions[Math.floor(i / influences) * 3 + 1] + 1) / 2;
    return MathUtils.clamp(Math.floor(height * jointCount + between(-1, 1)), 0, jointCount - 1);
  };
  const { reference, asset } = meshAsset({
    positions,
    normals: floats(vertexCount * 3, -1, 1),
    uv0: floats(vertexCount * 2, 0, 1),
    indices: Uint32Array.from({ length: (vertexCount - 1) * 3 }, (_, i) => i % (vertexCount - 1)),
    skin: {
      joints: Uint32Array.from({ length: vertexCount * influences }, nearJoint),
      weights: floats(vertexCount * influences, -0.2, 1),
      inverseBinds: Float32Array.from(Array.from({ length: jointCount }, () => translation(between(-1, 1))).flat()),
    },
  });
  const joints = Array.from({ length: jointCount }, (_, i) => `${id} ${i}`);
  const entities = [
    { id, mesh: reference, position: three(5), rotation: three(180), skin: { joints } },
    ...joints.map((joint, i) => ({
      id: joint,
      parent: joints[i - 1] ?? id,
      position: three(0.5),
      rotation: three(seed % 2 ? 15 : 90),
      scale: [between(0.8, 1.2), 1, seed % 3 ? 1 : -1],
    })),
  ].map((entity) => createEntity(entity as never));
  return { entities, assets: { [reference]: asset } };
}
