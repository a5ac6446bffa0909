import * as pc from 'playcanvas';
import { expect, test } from 'vitest';
import { rounded } from '../testing/stageReading.ts';
import { yard } from './testing/yard.ts';

const span = (seen, name) => rounded(seen.bounds(name)).map(([along]) => along);

test('the hierarchy, the camera and the lights are read in the world', async () => {
  const seen = await yard().read();
  expect(seen.node('crate').parent).toBe(seen.node('cart').handle);
  expect(span(seen, 'crate')).toEqual([2.5, 3.5]);
  expect(rounded(seen.facing('ground'))).toEqual([0, 1, 0]);
  expect(rounded(seen.light('sun'))).toMatchObject({ direction: [0, -0.866, -0.5], intensity: rounded(Math.PI) });
  expect(rounded(seen.light('spot'))).toMatchObject({ position: [4, 5, 0], outerAngle: 45, range: 10 });
  expect(rounded(seen.update.camera)).toMatchObject({ aspect: 1.6, fields: { fov: 45, near: 0.1, far: 1000 } });
});

test('a batch is read as its members, and is made again when one is written to', async () => {
  const { read, app, add, shape } = yard();
  const batchGroupId = app.batcher.addGroup('props', false, 100).id;
  for (const x of [5, 7]) add(`prop ${x}`, [x, 0, 0], shape('box', { batchGroupId, castShadows: false }));
  const seen = await read();
  expect(seen.update.nodes.filter(({ geometry }) => geometry)).toHaveLength(4);
  expect(span(seen, 'prop 7')).toEqual([6.5, 7.5]);
  seen.write('node', 'prop 7', 'castShadows', true);
  expect((await read()).node('prop 7').castShadows).toBe(true);
  expect(app.scene.layers.getLayerByName('World').shadowCasters.map(({ aabb }) => aabb.center.x)).toEqual([3, 7]);
});

test('instances, skins and morphs are read where they are drawn', async () => {
  const { read, app, add, shape } = yard();
  const device = app.graphicsDevice;
  const data = new Float32Array([0, 5].flatMap((x) => [...new pc.Mat4().setTranslate(x, 0, 0).data]));
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  add('row', [1, 0, 0], shape('box')).render.meshInstances[0].setInstancing(
    new pc.VertexBuffer(device, format, 2, { data }),
  );

  const box = new pc.BoxGeometry();
  Object.assign(box, { blendIndices: Array(96).fill(0), blendWeights: Array(24).fill([1, 0, 0, 0]).flat() });
  const mesh = pc.Mesh.fromGeometry(device, box);
  mesh.skin = new pc.Skin(device, [new pc.Mat4()], ['bone']);
  const deltaPositions = new Float32Array(box.positions);
  mesh.morph = new pc.Morph([new pc.MorphTarget({ deltaPositions, defaultWeight: 0.5 })], device);
  const limb = new pc.MeshInstance(mesh, new pc.StandardMaterial());
  add('limb', [-2, 0, 0], { render: { meshInstances: [limb] } });
  limb.skinInstance = Object.assign(new pc.SkinInstance(mesh.skin), { bones: [add('bone', [7, 0, 0])] });
  limb.morphInstance = new pc.MorphInstance(mesh.morph);
  const seen = await read();
  expect(span(seen, 'row 1')).toEqual([5.5, 6.5]);
  expect(span(seen, 'limb')).toEqual([6.25, 7.75]);
});

test('a disabled entity is kept hidden, and front-face culling shows the back', async () => {
  const { read, cart, ground } = yard();
  cart.enabled = false;
  ground.render.material.cull = pc.CULLFACE_FRONT;
  const seen = await read();
  expect([seen.node('cart').visible, seen.node('crate').visible, seen.light('spot').enabled]).toEqual([
    false,
    true,
    false,
  ]);
  expect(span(seen, 'crate')).toEqual([2.5, 3.5]);
  expect(seen.material('ground').flipped).toBe(true);
});

test('layers, masks and other cameras are listed by name', async () => {
  const { read, app, add, shape, camera, ground } = yard();
  const layer = new pc.Layer({ name: 'Hands' });
  app.scene.layers.push(layer);
  camera.camera.layers = [...camera.camera.layers, layer.id];
  add('glove', [0, 1, 0], shape('box', { layers: [layer.id] }));
  add('hud', [0, 0, 0], { camera: { layers: [pc.LAYERID_UI], priority: -1 } });
  ground.render.meshInstances[0].mask = pc.MASK_AFFECT_LIGHTMAPPED;
  const { omitted, camera: found } = (await read()).update;
  expect(found.matrix[14]).toBe(10);
  expect(omitted).toContainEqual(expect.stringMatching(/sun lights these here and not in the page: ground, glove\.$/));
  expect(omitted).toContainEqual(expect.stringMatching(/cast for sun here and not in the page: glove\.$/));
  expect(omitted).toContain('Other cameras: hud.');
});

test.each([
  ['frozen-maps', ({ sun }) => Object.assign(sun.light, { shadowUpdateMode: pc.SHADOWUPDATE_THISFRAME })],
  ['unlit-material', ({ ground }) => Object.assign(ground.render.material, { useLighting: false }).update()],
])('%s is found and cured, and the cure can be taken back', async (code, plant) => {
  const page = yard();
  expect((await page.read()).update.faults).toEqual([]);
  plant(page);
  const seen = await page.read();
  expect(seen.update.faults).toMatchObject([{ code }]);
  const cure = seen.cure(seen.update.faults[0]);
  expect((await page.read()).update.faults).toEqual([]);
  cure.undo();
  expect(rounded((await page.read()).update)).toEqual(rounded(seen.update));
});

test('measuring leaves the page as it was', async () => {
  const { read, app, stage, sun, camera } = yard();
  app.scene.ambientLight = new pc.Color(0.2, 0.3, 0.4);
  sun.light.color = new pc.Color(1, 0.5, 0);
  Object.assign(camera.camera, { rect: new pc.Vec4(0, 0, 0.5, 1), toneMapping: pc.TONEMAP_ACES });
  const before = rounded((await read()).update);
  const rig = await stage.rig();
  rig.draw(sun.light, false);
  rig.restore();
  expect(rounded((await read()).update)).toEqual(before);
});

test('an anisotropic texture is named only where it cuts holes', async () => {
  const { read, app, ground } = yard();
  const { material } = ground.render;
  material.opacityMap = new pc.Texture(app.graphicsDevice, { anisotropy: 8 });
  expect((await read()).update.omitted.join()).not.toContain('anisotropy');
  Object.assign(material, { alphaTest: 0.5 }).update();
  expect((await read()).update.omitted.join()).toContain('The anisotropy of cut-outs');
});
