import { expect, test } from 'vitest';
import { b3d, chunk, node } from '../engine/io/import/testing/b3d.ts';
import { int32, TRIANGLE_OBJ } from '../engine/io/import/testing/files.ts';
import { gltf } from '../engine/io/import/testing/gltf.ts';
import { CLI, run, scratchFolder } from './testing/run.ts';

/** 20,001 instances of a strip of 100,000 triangles. */
function forest() {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
  const json = gltf({ nodes: [{ mesh: 0, extensions }], extensionsUsed: Object.keys(extensions) });
  json.meshes[0].primitives[0] = { attributes: { POSITION: 0 }, indices: 1, mode: 5 };
  json.accessors.push({ type: 'SCALAR', componentType: 5121, count: 100_002 });
  json.accessors.push({ type: 'VEC3', componentType: 5126, count: 20_001 });
  return json;
}

test('models past the limits are refused within 128 MiB of heap', async () => {
  const cases = {
    'faces.obj': [TRIANGLE_OBJ + `f${' 1 2 3'.repeat(1000)}\n`.repeat(6700), '20,000,000 triangles'],
    'points.obj': ['v \n'.repeat(16_000_001), '16,000,000 vertices'],
    'line.obj': [`v${' 1'.repeat(500_000)}`, '1,000,000 characters'],
    'parts.b3d': [
      b3d(node('', {}, chunk('MESH', int32(-1), Buffer.alloc(12 * 250_001, chunk('TRIS', int32(-1)))))),
      '250,000 entities',
    ],
    'brushes.b3d': [b3d(chunk('BRUS', int32(0), new Uint8Array(29 * 500_000))), '20,000 materials'],
    'nodes.gltf': [`{"nodes":[${'{},'.repeat(5_000_000)}{}]}`, '250,000 entities'],
    'deep.gltf': [`{"extras":${'['.repeat(10_000_000)}`, '256 levels of nesting'],
    'materials.gltf': [gltf({ materials: Array(20_001).fill({}) }), '20,000 materials'],
    'forest.gltf': [forest(), '2,000,000,000 triangles, counting every instance'],
  };
  const at = scratchFolder(Object.fromEntries(Object.entries(cases).map(([name, [content]]) => [name, content])));
  const files = Object.keys(cases).map((name) => at(name));
  const { status, stdout, stderr } = await run(process.execPath, [
    '--max-old-space-size=128',
    ...CLI,
    'plan',
    ...files,
  ]);
  expect(stderr.trimEnd().split('\n')).toEqual(
    Object.entries(cases).map(([name, [, limit]]) => expect.stringMatching(`${name}: .* past the limit of ${limit}.$`)),
  );
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
});
