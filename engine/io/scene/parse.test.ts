import fc from 'fast-check';
import { fromUint8Array } from 'js-base64';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../scene/inputError.ts';
import { createScene } from '../../scene/schema.ts';
import { PIXEL, TRIANGLE } from '../testing/assets.ts';
import { parseScene } from './parse.ts';

const text = (content) => JSON.stringify({ format: 'shadowscope-scene', version: 1, ...content });
const read = (content) => parseScene(text(content));
const spot = (fields) => ({ lights: [{ id: 'a', type: 'spot', ...fields }] });
const stored = ({ asset }, fields) => ({
  type: asset.type,
  name: asset.name,
  data: fromUint8Array(asset.bytes),
  ...fields,
});

describe('a scene typed by hand', () => {
  test('reads as a clean one', () => {
    const typed = `\uFEFF// My scene\r\n{ "format": "shadowscope-scene", "version": 1, /* tuned */\r\n
      "settings": { "quality": "Ultra", "lightPolicy": "NEAREST-per-entity", },\r\n
      "lights": [{ "id": "灯", "name": "مصباح 💡", "type": "Spot", "cookie": "Builtin:Window", },],\r\n
      "entities": [{ "id": "ящик", "mesh": "Box", "material": { "type": "Standard" } }], }\r\n`;
    const clean = createScene({
      settings: { quality: 'ultra', lightPolicy: 'nearest-per-entity' },
      lights: [{ id: '灯', name: 'مصباح 💡', type: 'spot', cookie: 'builtin:window' }],
      entities: [{ id: 'ящик', mesh: 'box', material: { type: 'standard' } }],
    });
    expect(parseScene(typed)).toEqual({ scene: clean, warnings: [] });
    expect(parseScene(new TextEncoder().encode(typed))).toEqual({ scene: clean, warnings: [] });
  });

  test('is warned of misspelt and repeated fields', () => {
    const { warnings } = read({ setings: {}, ...spot({ shadows: { bias: 1, Priority: 2, zzz: 3 } }) });
    expect(warnings).toEqual([
      'The file has an unknown field "setings", which was ignored. Did you mean "settings"?',
      expect.stringMatching(/^lights\[0\].shadows has an unknown field "bias".*Did you mean "\w+Bias"\?$/),
      'lights[0].shadows has an unknown field "Priority", which was ignored. Did you mean "priority"?',
      'lights[0].shadows has an unknown field "zzz", which was ignored.',
    ]);
    expect(read({ quality: 'low', entities: [{ id: 'a', color: [1, 0, 0] }] }).warnings).toEqual([
      'The file has an unknown field "quality", which was ignored. Did you mean "settings.quality"?',
      'entities[0] has an unknown field "color", which was ignored. Did you mean "material.color" or "particles.color"?',
    ]);
    const twice = parseScene('{"format":"shadowscope-scene","version":1,"name":"a",\n"name":"b"}');
    expect([twice.scene.name, twice.warnings]).toEqual(['b', ['Line 2 sets "name" again; the last wins.']]);
  });

  test('may use the names of JavaScript’s own properties', () => {
    const { scene, warnings } = parseScene(`{"format":"shadowscope-scene","version":1,"__proto__":{"name":"x"},
      "entities":[{"id":"__proto__","constructor":1},{"id":"toString","parent":"__proto__"}]}`);
    expect([scene.name, scene.entities[1].parent, warnings.length]).toEqual(['', '__proto__', 2]);
  });
});

describe('an error names its cause', () => {
  test.each([
    [
      { settings: { quality: 'epic' } },
      'settings.quality is "epic", but must be "off", "low", "medium", "high" or "ultra".',
    ],
    [
      { settings: { shadowLightLimit: 5 } },
      'settings.shadowLightLimit must be 1 to 4 under the "submitted" light policy.',
    ],
    [{ settings: { budgetMiB: 0 } }, 'settings.budgetMiB is 0, but must be a number above 0 and at most 512.'],
    [
      { settings: { lightsPerEntity: 1.5 } },
      'settings.lightsPerEntity is 1.5, but must be a whole number from 1 to 8.',
    ],
    [spot({ color: [255, 0, 0] }), 'lights[0].color[0] is 255, but must be a number from 0 to 1.'],
    [spot({ position: [1, 2, 3, 4] }), /^lights\[0\].position is \[1,2,3,4\], but must be a list of 3 [^\n]*$/],
    [spot({ color: '#fff' }), 'lights[0].color is "#fff", but must be a list of 3 numbers from 0 to 1.'],
    [spot({ position: [1, 2] }), 'lights[0].position is [1,2], but must be a list of 3 numbers from -1e9 to 1e9.'],
    [spot({ shadows: { resolution: 1000 } }), 'is 1000, but must be 256, 512, 1024, 2048, 4096 or 8192, or null.'],
    [spot({ enabled: 'yes' }), 'lights[0].enabled is "yes", but must be true or false.'],
    [spot({ cookie: 'window' }), /^lights\[0\].cookie is "window", but must be "builtin:window", /],
    [spot({ cookie: 'https://example.com/a.png' }), /^lights\[0\].cookie is "https:.*but must be "builtin:/],
    [{ lights: [{ id: 'a' }] }, 'lights[0].type is missing; it must be "directional", "spot" or "point".'],
    [{ entities: [{ id: 'a', material: { layers: Array(9).fill({ image: 'b' }) } }] }, 'must be a list of at most 8.'],
    [{ lights: [null] }, 'lights[0] is null, but must be an object in { }.'],
    [
      { entities: [{ id: 'a', mesh: 'spere' }] },
      /^entities\[0\].mesh is "spere", but must be "box", "plane", "sphere", /,
    ],
    [{ version: 2, hologram: true }, /from a newer version of Shadowscope: its format version is 2/],
    [{ version: '1' }, 'version is "1", but must be 1.'],
    [{ format: 'gltf' }, /not a Shadowscope scene/],
  ])('%j', (content, message) => {
    expect(() => read(content)).toThrow(message);
    expect(() => read(content)).toThrow(InputError);
  });

  test.each([
    ['', 'The file is empty.'],
    ['{\n  "a": 1\n  "b": 2 }', 'at line 3, column 3: a comma is missing.'],
    ['{ "a": [1, 2', 'a closing ] is missing'],
    ['{ "a": NaN }', 'column 8: NaN is not a number that JSON allows.'],
    ['{ "a": -Infinity }', '-Infinity is not a number'],
    ["{ 'a': 1 }", 'need double quotes'],
    [new Uint8Array([0xff, 0xfe, 0x7b, 0]), 'not UTF-8'],
    [text({ fog: { density: 0 } }).replace(':0', ':1e999'), 'fog.density is Infinity'],
  ])('in the text %j', (source, message) => expect(() => parseScene(source)).toThrow(message));

  test('for each of the first ten wrong values', () => {
    const entities = Array.from({ length: 200_000 }, () => ({ id: 1 }));
    expect(() => read({ entities })).toThrow(/^(entities\[\d\].id is 1, but must be text that is not empty.\n?){10}$/);
  });

  test('past a limit', () => {
    expect(() => parseScene('['.repeat(1e6))).toThrow('256 levels of nesting');
    expect(() => read({ entities: Array(250_001).fill(0) })).toThrow('250,000 entities');
    expect(() => read({ lights: Array(4097).fill(0) })).toThrow('4,096 lights');
  });
});

describe('a repair is made and warned of', () => {
  test.each([
    [spot({ direction: [0, 0, 0] }), { lights: [{ direction: [0, -1, 0] }] }, 'lights[0].direction'],
    [spot({ innerAngle: 50 }), { lights: [{ innerAngle: 40, outerAngle: 40 }] }, 'lights[0].innerAngle'],
    [spot({ shadows: { cascades: 2 } }), { lights: [{ shadows: { cascades: 2 } }] }, 'no effect on a spot light'],
    [spot({ cookie: 'asset:gone' }), { lights: [{ cookie: null }] }, 'lights[0].cookie'],
    [{ camera: { position: [0, 0, 0] } }, { camera: { position: [0, 5, 10], target: [0, 0, 0] } }, 'camera.position'],
    [{ camera: { target: [0, 5, 10], far: 4 } }, { camera: { position: [0, 6, 12] } }, 'camera.position'],
    [{ cameras: [{ near: 9, far: 2 }] }, { cameras: [{ near: 2, far: 9 }] }, 'cameras[0].near'],
    [{ camera: { near: 5, far: 5 } }, { camera: { near: 0.005, far: 5 } }, 'camera.near'],
    [{ entities: [{ id: 'a', scale: [10, 0, -1] }] }, { entities: [{ scale: [10, 0.001, -1] }] }, 'entities[0].scale'],
    [{ entities: [{ id: 'a', scale: [0, 0, 0] }] }, { entities: [{ scale: [1, 1, 1], visible: false }] }, 'hidden'],
    [
      { entities: [{ id: 'a' }, { id: 'a' }, { id: 'a-2' }] },
      { entities: [{ id: 'a' }, { id: 'a-3' }, { id: 'a-2' }] },
      'entities[1].id',
    ],
    [{ entities: [{ id: 'a', parent: 'b' }] }, { entities: [{ parent: null }] }, 'is no entity’s id'],
    [
      {
        entities: [
          { id: 'a', parent: 'b' },
          { id: 'b', parent: 'a' },
        ],
      },
      { entities: [{ parent: null }, { parent: 'a' }] },
      'loop',
    ],
    [{ entities: [{ id: 'a', mesh: 'asset:gone' }] }, { entities: [{ mesh: null }] }, 'no such mesh'],
    [
      { entities: [{ id: 'a', material: { layers: [{ image: 'asset:gone' }] } }] },
      { entities: [{ material: { layers: [] } }] },
      'material.layers[0].image',
    ],
    [
      { shaders: [{ id: 'toon' }], entities: [{ id: 'a', material: { type: 'custom', shader: 'tono' } }] },
      {},
      'Did you mean "toon"?',
    ],
  ])('%j', (content, repaired, warning) => {
    const { scene, warnings } = read(content);
    expect(scene).toMatchObject(repaired);
    expect(warnings).toEqual([expect.stringContaining(warning)]);
  });

  test('but a narrow cone with no inner angle is no mistake', () => {
    expect(read(spot({ outerAngle: 20 }))).toMatchObject({ scene: { lights: [{ innerAngle: 20 }] }, warnings: [] });
  });

  test('for a misnamed asset', () => {
    const { scene, warnings } = read({
      ...spot({ cookie: 'logo' }),
      assets: { logo: stored(PIXEL, { type: 'image/jpeg' }) },
    });
    expect([scene.lights[0].cookie, scene.assets]).toEqual([PIXEL.reference, { [PIXEL.reference]: PIXEL.asset }]);
    expect(warnings).toEqual([expect.stringContaining('is image/png'), expect.stringContaining('does not match')]);
  });

  test.each([
    [{ data: stored(TRIANGLE).data.slice(0, 40) }, 'shorter than its header says'],
    [{ data: 'A' }, 'not base64'],
    [{ type: 'image/png' }, 'not a PNG'],
  ])('for a damaged asset: %j', (damage, cause) => {
    const entities = [{ id: 'a', mesh: TRIANGLE.reference }];
    const { scene, warnings } = read({ entities, assets: { [TRIANGLE.reference]: stored(TRIANGLE, damage) } });
    expect([scene.entities[0].mesh, scene.assets, warnings]).toEqual([null, {}, [expect.stringContaining(cause)]]);
  });

  test('for an image used as a mesh', () => {
    const { warnings } = read({
      entities: [{ id: 'a', mesh: PIXEL.reference }],
      assets: { [PIXEL.reference]: stored(PIXEL) },
    });
    expect(warnings).toEqual([expect.stringContaining('no such mesh')]);
  });
});

test('any value in any field gives a scene or an InputError', () => {
  const whole = JSON.stringify({
    ...createScene({ ...spot({}), entities: [{ id: 'a', particles: {} }] }),
    assets: { a: stored(PIXEL) },
  });
  const fields = [...new Set(whole.match(/(?<=")\w+(?=":)/g))];
  const property = fc.property(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }), (field, value) => {
    try {
      parseScene(JSON.stringify(JSON.parse(whole, (key, old) => (key === field ? value : old))));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
