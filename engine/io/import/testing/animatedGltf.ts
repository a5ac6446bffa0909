import { WebIO } from '@gltf-transform/core';
import { chooser } from '../../../testing/edits.ts';
import { CORNERS, data, gltf } from './gltf.ts';

/** A glTF with one animation, which has a channel for each `[target, times, output, interpolation]`. A target may be a JSON pointer. */
export function animated(channels, fields = {}, accessors = [CORNERS]) {
  const first = accessors.length;
  const animation = {
    name: 'Act',
    samplers: channels.map(([, , , interpolation], i) => ({
      input: first + i * 2,
      output: first + i * 2 + 1,
      interpolation,
    })),
    channels: channels.map(([target], sampler) => ({
      sampler,
      target:
        typeof target === 'string'
          ? { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: target } } }
          : target,
    })),
  };
  const keys = channels.flatMap(([, times, output]) => [data('SCALAR', times), output]);
  return gltf({ animations: [animation], ...fields }, [...accessors, ...keys]);
}

const TIMES = [0.2, 0.5, 1.3, 2];

/**
 * A `.glb` of random keys: a rigid triangle on a moving arm, and a strip with two morph targets that is skinned to that
 * arm's two joints. The strip's own node has a transform, which glTF says to ignore.
 */
export async function randomRig(interpolation) {
  const { between } = chooser(7);
  const numbers = (count, least = -1, most = 1) => Array.from({ length: count }, () => between(least, most));
  const turn = () => {
    const parts = numbers(4);
    return parts.map((part) => part / Math.hypot(...parts));
  };
  const keys = (type, value) =>
    data(
      type,
      TIMES.flatMap(() => {
        const key = value();
        return interpolation === 'CUBICSPLINE' ? [...numbers(key.length), ...key, ...numbers(key.length)] : key;
      }),
    );
  const channels = [1, 2].flatMap((node) => [
    [{ node, path: 'translation' }, TIMES, keys('VEC3', () => numbers(3)), interpolation],
    [{ node, path: 'rotation' }, TIMES, keys('VEC4', turn), interpolation],
    [{ node, path: 'scale' }, TIMES, keys('VEC3', () => numbers(3, 0.8, 2)), interpolation],
  ]);
  channels.push([{ node: 4, path: 'weights' }, TIMES, keys('SCALAR', () => numbers(2)), interpolation]);
  const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5, y, 0, 1];
  const accessors = [
    CORNERS,
    data('VEC3', numbers(18)),
    data(
      'VEC4',
      Uint8Array.from({ length: 24 }, (_, i) => Number(i % 4 === 1)),
    ),
    data(
      'VEC4',
      numbers(6, 0, 1).flatMap((weight) => [weight, 1 - weight, 0, 0]),
    ),
    data('MAT4', [...bind(0), ...bind(-1)]),
    data('VEC3', numbers(18)),
    data('VEC3', numbers(18)),
  ];
  const strip = { attributes: { POSITION: 1, JOINTS_0: 2, WEIGHTS_0: 3 }, targets: [{ POSITION: 5 }, { POSITION: 6 }] };
  const fields = {
    scenes: [{ nodes: [0, 4] }],
    nodes: [
      { name: 'Stand', children: [1], translation: [1, 2, 3], rotation: turn() },
      { name: 'Shoulder', children: [2] },
      { name: 'Elbow', children: [3], translation: [0, 1, 0] },
      { name: 'Sword', mesh: 0 },
      { name: 'Sleeve', mesh: 1, skin: 0, translation: [5, 0, 0], rotation: turn() },
    ],
    skins: [{ joints: [1, 2], inverseBindMatrices: 4 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }, { primitives: [strip], weights: [0.25, 0] }],
  };
  const io = new WebIO();
  const document = await io.readJSON({ json: animated(channels, fields, accessors) as never, resources: {} });
  const [buffer, ...others] = document.getRoot().listBuffers();
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  return io.writeBinary(document);
}
