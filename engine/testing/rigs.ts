import { BoxGeometry } from 'three';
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
