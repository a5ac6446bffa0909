import { expect, test } from 'vitest';
import { createMaterial } from '../scene/schema.ts';
import { planShadows } from './planner.ts';
import { limitsOf, sceneWith } from './testing/scenes.ts';
import { adapterTier, drawnMaterialType } from './tiers.ts';

const standard = { type: 'standard' };
const cookie = 'builtin:window';
const diagnostics = (textures, ...scene) => planShadows(sceneWith(...scene), limitsOf(textures)).diagnostics;
const vase = { entities: [{ id: 'vase', mesh: 'box', material: standard }] };

test.each([
  [16, 'classic', ['cookies-omitted', 'standard-fallback']],
  [17, 'classic', ['standard-fallback']],
  [29, 'classic', ['standard-fallback']],
  [30, 'standard', []],
  [44, 'standard', []],
])('with %i textures Standard is drawn as %s, with %j', (textures, type, codes) => {
  const scene = sceneWith([{ cookie }, { cookie }], {}, vase);
  const saved = structuredClone(scene);
  const plan = planShadows(scene, limitsOf(textures));
  expect(plan.diagnostics.map(({ code }) => code)).toEqual(codes);
  expect(drawnMaterialType(scene.entities[0].material, scene, plan.tier)).toBe(type);
  expect(scene).toEqual(saved);
});

test('a diagnostic names the lights or materials, the limit needed and the limit present', () => {
  const entities = [
    { id: 'e1', name: 'Vase', mesh: 'box', material: standard },
    { id: 'e2', mesh: 'box', extraMaterials: [{ ...standard, name: 'Brass' }] },
    { id: 'e3', mesh: 'box', material: { ...standard, name: 'Brass' } },
    { id: 'e4', mesh: 'box' },
  ];
  const lights = [{ name: 'Porch', cookie }, 'spot', { cookie, shadows: { enabled: false } }];
  const [cookies, fallback] = diagnostics(16, lights, {}, { entities });
  expect(cookies).toMatchObject({ ids: ['a', 'c'], needed: 17, present: 16 });
  expect(cookies.message).toMatch(/ Porch and c: .* 17 .* 16\.$/);
  expect(fallback).toMatchObject({ ids: ['e1', 'e2', 'e3'], needed: 30, present: 16 });
  expect(fallback.message).toMatch(/ Vase and Brass: .* 30 .* 16\.$/);
});

test('nothing is reported where nothing is lost', () => {
  expect(diagnostics(16, [{ cookie }], { mode: 'original' }, vase)).toEqual([]);
  expect(diagnostics(16, [{ cookie, enabled: false }])).toEqual([]);
  expect(diagnostics(16, [], {}, { entities: [{ id: 'group', material: standard }] })).toEqual([]);
});

test.each([
  ['extended', { type: 'custom', shader: 'on' }, 'custom'],
  ['extended', { type: 'custom', shader: 'off' }, 'classic'],
  ['extended', { type: 'custom', shader: 'missing' }, 'classic'],
  ['extended', { type: 'classic', shader: 'on' }, 'classic'],
  ['original', { type: 'custom', shader: 'on' }, 'classic'],
  ['original', standard, 'classic'],
])('in %s mode %j is drawn as %s', (mode, material, type) => {
  const scene = sceneWith([], { mode }, { shaders: [{ id: 'on' }, { id: 'off', enabled: false }] });
  expect(drawnMaterialType(createMaterial(material), scene, adapterTier(48))).toBe(type);
});
