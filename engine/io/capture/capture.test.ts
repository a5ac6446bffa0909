import { describe, expect, test } from 'vitest';
import { linked, yard } from '../../../link/testing/threePage.ts';
import { InputError } from '../../scene/inputError.ts';
import { javaScriptFor, jsxFor, PageMirror, readReply } from './index.ts';

async function firstUpdate() {
  const link = linked(yard());
  await link.read();
  return link.lastUpdate;
}

describe('a reply', () => {
  test.each([
    ['a list for an array', (update) => (update.geometries[0].positions = [1, 2, 3]), /geometries\[0\].positions/],
    ['too few numbers', (update) => (update.matrices = new Float64Array(3)), /sixteen numbers/],
    ['a light of no known type', (update) => (update.lights[0].fields.type = 'laser'), /type of the light Sun/],
    ['a loop of parents', (update) => (update.nodes[0].parent = update.nodes[0].handle), /parent that cannot be/],
    [
      'an image that is none',
      (update) => update.images.push({ handle: 99, name: 'x', bytes: new Uint8Array(9) }),
      /not a PNG/,
    ],
  ])('with %s is refused, and the scene stays', async (_, damage, message) => {
    const update = await firstUpdate();
    damage(update);
    const mirror = new PageMirror();
    const before = mirror.scene;
    const apply = () => mirror.apply(readReply({ update }).update);
    expect(apply).toThrow(InputError);
    expect(apply).toThrow(message);
    expect(mirror.scene).toBe(before);
  });

  test('cannot put a second statement or a string of its choice in the code', () => {
    for (const path of ['this.a; fetch(x)', 'this.a\nb', 'this["a"]', 'this.a=`b`'])
      expect(() => readReply({ written: [[{ path, value: 1 }]] })).toThrow(InputError);
  });

  test('leaves out the address’s query', async () => {
    expect((await firstUpdate()).page.url).toBe('http://localhost/yard');
  });
});

test('a page sets only the properties that it knows', async () => {
  const page = yard();
  const link = linked(page);
  await link.read();
  for (const property of ['__proto__', 'constructor', 'onBeforeRender', 'shadows.three.camera.zoom'])
    expect(await link.write({ target: 'light', name: 'Sun', property, value: 2 })).toBeNull();
  expect(page.sun.shadow.camera.zoom).toBe(1);
});

describe('the code', () => {
  const sun = { handle: 1, name: 'Sun "1"</script>', type: 'DirectionalLight' };
  const update = { path: 'this.shadow.camera.updateProjectionMatrix', args: [] };
  const changes = [
    { object: sun, steps: [{ path: 'this.shadow.camera.left', value: -13 }, update] },
    { object: sun, steps: [{ path: 'this.shadow.mapSize.set', args: [2048, 2048] }, update] },
    { object: { handle: 2, name: '', type: 'Mesh' }, steps: [{ path: 'this.castShadow', value: true }] },
    {
      object: { handle: 3, name: 'new', type: 'Mesh' },
      steps: [{ path: 'this.material.shadowSide', value: { name: 'THREE.DoubleSide' } }],
    },
  ];

  test('keeps a name as text, and names each variable legally', () => {
    expect(javaScriptFor('three.js', changes).split('\n')).toEqual([
      'const sun1Script = scene.getObjectByName("Sun \\"1\\"\\u003c/script>");',
      'sun1Script.shadow.camera.left = -13;',
      'sun1Script.shadow.mapSize.set(2048, 2048);',
      'sun1Script.shadow.camera.updateProjectionMatrix();',
      '',
      '// mesh is your Mesh, which has no name.',
      'mesh.castShadow = true;',
      '',
      'const new2 = scene.getObjectByName("new");',
      'new2.material.shadowSide = THREE.DoubleSide;',
    ]);
  });

  test('is props for Fiber', () => {
    const [light, ...meshes] = jsxFor(changes).split('\n\n');
    expect(light).toMatch(
      /^<directionalLight\n.*\n {2}shadow-camera-left=\{-13}\n {2}shadow-mapSize=\{\[2048, 2048]}\n {2}onUpdate=/,
    );
    expect(meshes).toEqual(['<mesh castShadow />', '<mesh name={"new"} material-shadowSide={THREE.DoubleSide} />']);
  });
});
