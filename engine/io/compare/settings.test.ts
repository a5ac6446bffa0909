import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { DEFAULT_LIMITS } from '../../shadows/plan.ts';
import { ASSETS, PIXEL } from '../testing/assets.ts';
import { fullScene } from '../testing/scenes.ts';
import { diffSettings } from './settings.ts';
import { seenFrom } from './viewpoint.ts';

const rows = (a, b, limits = DEFAULT_LIMITS) =>
  diffSettings({ scene: createScene(a), limits: DEFAULT_LIMITS }, { scene: createScene(b), limits }).map(Object.values);
const spot = (id, fields) => ({ id, type: 'spot', ...fields });

test('equal scenes have no differences', () => {
  expect(rows(fullScene(), fullScene())).toEqual([]);
});

test('each changed field is a row', () => {
  const a = { lights: [spot('a')], entities: [{ id: 'e' }] };
  const b = {
    settings: { antialias: false },
    lights: [spot('a', { cookie: PIXEL.reference, shadows: { tint: [0, 0, 0.5], depthBias: 0.0012 } })],
    entities: [{ id: 'e', material: { layers: [{ image: 'builtin:tiles' }] } }],
    assets: ASSETS,
  };
  expect(rows(a, b, { ...DEFAULT_LIMITS, maxSampledTexturesPerShaderStage: 16 })).toEqual([
    ['Adapter', 'sampled textures', '48', '16'],
    ['Settings', 'antialias', 'on', 'off'],
    ['Light a', 'cookie', 'none', 'pixel.png'],
    ['Light a', 'shadows.tint', '0, 0, 0', '0, 0, 0.5'],
    ['Light a', 'shadows.depthBias', '0.001', '0.0012'],
    ['Entity e', 'material.layers[0]', 'absent', 'present'],
  ]);
});

test('lights are paired by id, and their order counts', () => {
  expect(rows({ lights: [spot('a'), spot('b'), spot('c')] }, { lights: [spot('c'), spot('d'), spot('a')] })).toEqual([
    ['Light b', '', 'present', 'absent'],
    ['Light d', '', 'absent', 'present'],
    ['Lights', 'order', 'a, c', 'c, a'],
  ]);
});

test('a change late in a long text is still listed', () => {
  const shader = (end) => ({ shaders: [{ id: 's', source: 'x'.repeat(200) + end }] });
  expect(rows(shader('a'), shader('b'))).toEqual([
    ['Shader s', 'source', expect.any(String), expect.stringContaining('(changed)')],
  ]);
});

test('seen from one viewpoint, the cameras differ in all but position and target', () => {
  const side = (camera) => ({ scene: createScene({ camera }), limits: DEFAULT_LIMITS });
  const a = side({ position: [1, 2, 3], target: [0, 1, 0], fov: 40, near: 1, far: 20, shadows: false });
  const b = side({});
  expect(diffSettings(seenFrom(a, b.scene.camera), b).map(Object.values)).toEqual([
    ['Camera', 'fov', '40', '50'],
    ['Camera', 'near', '1', '0.1'],
    ['Camera', 'far', '20', '500'],
    ['Camera', 'shadows', 'off', 'on'],
  ]);
});

test('a tiny bias differs from none, but rounding in a position does not count', () => {
  const lit = (depthBias, x) => ({ lights: [spot('a', { position: [x, 1, 0], shadows: { depthBias } })] });
  expect(rows(lit(0, 0), lit(2e-7, 1e-15))).toEqual([['Light a', 'shadows.depthBias', '0', '2e-7']]);
});
