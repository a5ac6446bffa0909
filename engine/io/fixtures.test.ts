// The fixtures are files as version 1 wrote them. They are never written again: each later version adds a folder.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeLink } from './link.ts';
import { openFiles } from './open.ts';
import { ASSETS } from './testing/assets.ts';

const fixture = (name) => readFileSync(new URL(`./fixtures/v1/${name}`, import.meta.url));
const open = (name) => openFiles(new Map([[name, new Uint8Array(fixture(name))]]));

/** With every default spelled out, since files leave them out and so a changed default would change old scenes. */
const { version, ...expected } = JSON.parse(fixture('expected.json'));

test('a version 1 scene opens whole', async () => {
  const scene = { ...expected, assets: ASSETS };
  expect(await open('scene.shadowscope.json')).toMatchObject({ kind: 'scene', scene, warnings: [] });
});

test('a version 1 report opens whole', async () => {
  expect(await open('report.shadowscope-report.zip')).toMatchObject({
    kind: 'bundle',
    scene: { ...expected, assets: ASSETS },
    warnings: [],
    report: {
      productVersion: '0.1.0',
      note: 'The lamp’s shadow floats.',
      limits: { maxSampledTexturesPerShaderStage: 16, maxTextureDimension2D: 8192 },
      adapterLimits: { maxSampledTexturesPerShaderStage: 48 },
      adapter: { vendor: 'acme' },
      view: { name: 'factor', lightId: 'lamp', time: 1.5, camera: { fov: 40 } },
      plan: { allocatedBytes: (256 ** 2 + 3 * 512 ** 2) * 4, lights: [{ rank: 2 }, { rank: 1 }, { rank: null }] },
      ledger: [{ frame: 7, maps: [{ state: 'retiring' }], waiting: ['sun'] }],
      problems: ['An image did not decode.'],
      probes: [{ x: 0, y: 0, summary: ['Lamp: shadowed by crate.'], result: { entityId: 'floor' } }],
      entitiesLeftOut: 3,
      screenshot: expect.any(Uint8Array),
    },
  });
});

test('a version 1 link opens whole', () => {
  const lights = expected.lights.filter(({ id }) => id !== 'lamp');
  const entities = expected.entities.filter(({ id }) => id !== 'sail');
  const opened = decodeLink(fixture('link.txt').toString().trim());
  expect(opened).toMatchObject({ scene: { ...expected, lights, entities }, warnings: [] });
});
