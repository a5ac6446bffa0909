import * as THREE from 'three';
import { expect, test } from 'vitest';
import { linked, mesh, yard } from '../../../link/testing/threePage.ts';
import { editsBetween, javaScriptFor, writeOf } from '../../io/capture/index.ts';
import { parseScene } from '../../io/scene/parse.ts';
import { serializeScene } from '../../io/scene/serialize.ts';
import { findPageFaults } from './findings.ts';

const withMap = ({ shadow }) => {
  shadow.map = new THREE.WebGLRenderTarget(512, 512);
  shadow.camera.updateProjectionMatrix();
};

/** Sends the page an edit, as the editor does, and returns the code that keeps it. */
async function send(link, before, after) {
  const sent = editsBetween(before, after).map((edit) => writeOf(link.mirror, after, edit));
  const { written } = await link.ask({ type: 'write', writes: sent.map(({ write }) => write) });
  return javaScriptFor(
    'three.js',
    sent.map(({ object }, i) => ({ object, steps: written[i] })),
  );
}

const FAULTS = {
  'shadows-off': ({ renderer }) => (renderer.shadowMap.enabled = false),
  'no-light-casts': ({ sun }) => (sun.castShadow = false),
  'no-cast-flag': ({ crate }) => (crate.castShadow = false),
  'no-receive-flag': ({ ground }) => (ground.receiveShadow = false),
  'unlit-material': ({ ground }) => (ground.material = new THREE.MeshBasicMaterial()),
  'faint-light': ({ scene, sun }) => {
    scene.add(new THREE.AmbientLight());
    sun.intensity = 0.01;
  },
  'target-outside-scene': ({ sun }) => sun.target.position.set(2, 0, 0),
  'stale-projection': ({ sun }) => {
    withMap(sun);
    sun.shadow.camera.left = -20;
  },
  'stale-map-size': ({ sun }) => {
    withMap(sun);
    sun.shadow.mapSize.set(2048, 2048);
  },
  'frozen-maps': ({ renderer, sun }) => {
    withMap(sun);
    renderer.shadowMap.autoUpdate = false;
  },
};

test.each(Object.keys(FAULTS))(
  '%s is named alone, kept in a file, cured in the page and by its code, and undone',
  async (code) => {
    const faulty = () => {
      const page = yard();
      FAULTS[code](page);
      return page;
    };
    const codes = async (link) => findPageFaults(await link.read()).map((finding) => finding.code);
    const link = linked(faulty());
    const scene = await link.read();
    expect(findPageFaults(parseScene(serializeScene(scene)).scene).map((finding) => finding.code)).toEqual([code]);
    const cured = findPageFaults(scene)[0].cure.apply(scene);
    const lines = await send(link, scene, cured);
    expect(await codes(link)).toEqual([]);
    await send(link, cured, scene);
    expect(await codes(link)).toEqual([code]);

    const pasted = faulty();
    new Function('THREE', 'scene', 'renderer', lines)(THREE, pasted.scene, pasted.renderer);
    expect(await codes(linked(pasted))).toEqual([]);
  },
);

test('a sound page has no finding, though its sky, bulb and glass do not cast and its crate does not receive', async () => {
  const page = yard();
  const sky = mesh('Sky', new THREE.SphereGeometry(60), { side: THREE.BackSide });
  const glass = mesh('Glass', undefined, { transparent: true, opacity: 0.3 });
  glass.position.set(4, 2, 0);
  const lamp = Object.assign(new THREE.PointLight(), { castShadow: true });
  lamp.add(mesh('Bulb', new THREE.SphereGeometry(0.2))).position.set(-4, 3, 0);
  page.scene.add(sky, glass, lamp);
  expect(findPageFaults(await linked(page).read())).toEqual([]);
});

test('one missing cast flag among others is a hint, with the share of the picture that its shadow would cover', async () => {
  const page = yard();
  page.camera = new THREE.OrthographicCamera(-16, 16, 10, -10, 0.1, 100);
  page.camera.position.y = 20;
  page.camera.lookAt(0, 0, 0);
  page.draw = (renderer) => renderer.render(page.scene, page.camera);
  const roof = mesh('Roof', new THREE.BoxGeometry(4, 0.001, 4));
  roof.position.set(8, 5, 0);
  page.scene.add(roof);
  // Its shadow is 4 m square and lies clear of it, in a picture of 32 m by 20.
  expect(findPageFaults(await linked(page).read())).toMatchObject([
    {
      code: 'no-cast-flag',
      certain: false,
      percent: expect.closeTo(2.5, 0),
      explanation: expect.stringContaining('Roof'),
    },
  ]);
});

test('a stale projection is captured as it is drawn, not as its properties say', async () => {
  const page = yard();
  FAULTS['stale-projection'](page);
  const { lights } = await linked(page).read();
  expect(lights[0].shadows.three.camera).toEqual({ left: -5, right: 5, top: 5, bottom: -5, near: 0.5, far: 500 });
});
