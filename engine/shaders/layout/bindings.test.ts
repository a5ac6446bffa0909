import { expect, test } from 'vitest';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { RECORDS_WGSL } from '../../shadows/rules/blitz3d/records.ts';
import { bindingHeader, frameSlots, INSTANCE_SLOTS, materialSlots, SHADOW_EXTENSION_SLOTS } from './bindings.ts';
import { STRUCTS_WGSL } from './structs.ts';

const reflect = (slots) => new WgslReflect(`${STRUCTS_WGSL}\n${RECORDS_WGSL}\n${bindingHeader(slots)}`);

test.each([
  [16, false, false],
  [17, true, false],
  [30, true, true],
])('%i sampled textures are declared (cookies: %s, Standard: %s)', (count, cookies, standard) => {
  const slots = [...frameSlots(cookies), ...materialSlots(standard), ...INSTANCE_SLOTS, ...SHADOW_EXTENSION_SLOTS];
  expect(reflect(slots).textures).toHaveLength(count);
  expect(new Set(slots.map(({ register }) => register)).size).toBe(slots.length);
});

test('the extension is eight depth arrays and one 7312-byte buffer, in a last group of its own', () => {
  const groups = reflect([...frameSlots(true), ...SHADOW_EXTENSION_SLOTS]).getBindGroups();
  expect(groups.at(-1).map(({ name, type }) => [name, type.size || type.name])).toEqual([
    ...Array.from({ length: 8 }, (_, i) => [`t${i}_space5`, 'texture_depth_2d_array']),
    ['b0_space5', 7312],
  ]);
  expect(groups[0].find(({ name }) => name === 's8').type.name).toBe('sampler_comparison');
});
