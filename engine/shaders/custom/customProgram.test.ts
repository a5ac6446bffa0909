import { expect, test } from 'vitest';
import { blitz3dRules } from '../../shadows/rules/blitz3d/rules.ts';
import { composeCustomProgram } from './customProgram.ts';

const OPT_IN = 'blitz3d_shader 3\nlayout 4\nmode raw\nmulti-light-shadows 1';
const LEGACY = 'blitz3d_shader 2\nmode raw';
const compose = (manifest, source) =>
  composeCustomProgram({ manifest, source }, { cookies: true, shadows: blitz3dRules.shader });

test('the user’s lines follow the engine’s, one for one', () => {
  const { code, linesBefore } = compose(OPT_IN, '\uFEFFconst a = 1;\r\n#include "blitz3d_interface"\r\nconst b = 2;');
  expect(code.split('\n').slice(linesBefore)).toEqual(['const a = 1;', '', 'const b = 2;']);
});

test('only the opt-in defines the version, as 1', () => {
  expect(compose(OPT_IN, '').code).toContain('const B3D_MULTI_LIGHT_SHADOWS_VERSION = 1;');
  expect(compose(LEGACY, '').code).not.toContain('B3D_MULTI_LIGHT_SHADOWS_VERSION');
});

test('only the include declares the shadow functions', () => {
  const declared = (source) =>
    compose(OPT_IN, source)
      .code.match(/(?<=fn )B3DMultiShadow\w+/g)
      ?.sort();
  expect(declared('#include "blitz3d_interface"')).toBeUndefined();
  expect(declared('#include "blitz3d_interface"\n#include "blitz3d_multi_light_shadows"')).toEqual([
    'B3DMultiShadowFactor',
    'B3DMultiShadowVisibility',
    'B3DMultiShadowsEnabled',
  ]);
});

test('t8 is the top source’s array, and longer names are left alone', () => {
  const { code } = compose(LEGACY, 'let t80 = textureDimensions(t8).x + light8;');
  expect(code.split('\n').at(-1)).toBe('let t80 = textureDimensions(t0_space5).x + light8;');
});

test('a problem says whether it is in the manifest or the source', () => {
  expect(compose(OPT_IN.replace('4', '3'), '')).toMatchObject([{ part: 'manifest', line: 2 }]);
  expect(compose(OPT_IN, '\n\n#endif')).toMatchObject([{ part: 'source', line: 3 }]);
});

test('HLSL under the default language is one error that says so, unless it is only quoted', () => {
  const entry = 'float4 shade(in SurfaceInput input) { return ONE; }';
  expect(compose(OPT_IN, `#define ONE 1\n${entry}`)).toMatchObject([
    { line: 2, message: expect.stringContaining('Set it to "hlsl"') },
  ]);
  expect(compose(OPT_IN, `// ${entry}`)).toHaveProperty('code');
});
