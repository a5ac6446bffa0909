import { expect, test } from 'vitest';
import { createHlslCompiler } from '../../../node/hlsl.ts';
import { blitz3dRules } from '../../shadows/rules/blitz3d/rules.ts';
import { HLSL_INCLUDES, hlsl, optedIn } from '../../testing/hlsl.ts';
import { generatedSource } from './generated.ts';
import { translateHlsl } from './translate.ts';

const LIGHTING = { cookies: true, shadows: blitz3dRules.shader };
const LEGACY = 'blitz3d_shader 2\nlayout 3\nmode raw';
const shade = (body) => `float4 shade(SurfaceInput input) { ${body} }\n`;
const WHITE = shade('return 1;');
const translate = (source, manifest = optedIn('raw'), compiler = hlsl) =>
  translateHlsl({ manifest, source }, LIGHTING, compiler);

test('the documented loop compiles as it stands', async () => {
  const { wgsl } = await translate(`${HLSL_INCLUDES}
    float3 lit(float3 lightRadiance, float3 cookieRGB, int lightIndex, float3 worldPosition, float3 worldNormal, float cameraViewZ) {
      float3 radiance = lightRadiance * cookieRGB;
      if (B3DMultiShadowsEnabled()) {
          radiance *= B3DMultiShadowFactor(lightIndex, worldPosition, worldNormal, cameraViewZ);
      }
      return radiance;
    }
    ${shade('return float4(lit(1, 1, 0, input.worldPosition, input.worldNormal, input.cameraViewZ), 1);')}`);
  expect(wgsl).toMatch(/B3DMultiShadowsEnabled\(\)[^}]*B3DMultiShadowFactor\(/);
});

test('one source serves both manifests, through the preprocessor', async () => {
  const source = `\uFEFF// Größe 影\r\n#pragma once\r#include <Shaders\\Blitz3D_Interface.hlsli> // ordinary
#if defined(B3D_MULTI_LIGHT_SHADOWS_VERSION) && B3D_MULTI_LIGHT_SHADOWS_VERSION * 2 == 2
#  include "blitz3d_multi_light_shadows.hlsli"
#  define SHADOW(at) \\
     B3DMultiShadowVisibility(0, at, at, 1)
#elif 1
#  define SHADOW(at) t8.SampleCmpLevelZero(s8, at, 0.5)
#endif
/*
#include "missing.hlsli"
*/
${shade('return SHADOW(input.worldPosition);')}`;
  expect((await translate(source)).wgsl).toContain('B3DMultiShadowVisibility(');
  expect((await translate(source, LEGACY)).wgsl).toMatch(/textureSampleCompareLevel\(\(t0_space5\), \(s8\)/);
});

test('an error is at the user’s own line and column, past includes, tabs and Windows line breaks', async () => {
  const source = `${HLSL_INCLUDES}float4 shade(SurfaceInput input) {\n\t\tfloat3 a = missing;\n  float4 b = input;\n  return 1;\n}`;
  expect(await translate(source.replaceAll('\n', '\r\n'))).toMatchObject([
    { part: 'source', line: 4, column: 14, message: expect.stringContaining('missing') },
    { part: 'source', line: 5, message: expect.stringMatching(/'float4', got 'SurfaceInput'/) },
  ]);
});

test.each([
  ['no entry', '', optedIn('surface'), 1, /must declare "Surface surface\(SurfaceInput input\)"/],
  ['an unknown include', `\n#include "common.hlsli"\n${WHITE}`, LEGACY, 2, /^Only "blitz3d_interface.hlsli"/],
  ['shadows without the opt-in', HLSL_INCLUDES + WHITE, LEGACY, 2, /needs "multi-light-shadows 1"/],
  [
    'includes out of order',
    `\n#include "blitz3d_multi_light_shadows.hlsli"\n${WHITE}`,
    undefined,
    2,
    /^Include .* before/,
  ],
  ['shadows without the include', `\n${shade('return B3DMultiShadowsEnabled();')}`, undefined, 2, /is declared in/],
  [
    'a vector that is too short',
    `\n${shade('return input.emission;')}`,
    undefined,
    2,
    /^cannot convert from float3 to float4/,
  ],
  ['a uniform', `// tint\nfloat4 tint = 1;\n${shade('return tint;')}`, undefined, 2, /"tint" is a uniform/],
  ['a cbuffer', `\ncbuffer Own : register(b0) { float a; };\n${shade('return a;')}`, undefined, 2, /buffer of its own/],
  ['no register', `\nTexture2D map;\n${shade('return map.Load(0);')}`, undefined, 2, /"map" needs a register/],
  [
    'space5 without the opt-in',
    `\nTexture2DArray map : register(t1, space5);\n${shade('return map.Load(0);')}`,
    LEGACY,
    2,
    /needs a register/,
  ],
  [
    'a wrong type',
    `\nTexture3D map : register(t0);\n${shade('return map.Load(0);')}`,
    undefined,
    2,
    /wrong type .* one Texture2D<float4>/,
  ],
  [
    'a cbuffer with the engine’s names',
    `\ncbuffer Own { float4 view, lights[2]; }\n${shade('return view + lights[1];')}`,
    undefined,
    2,
    /buffer of its own/,
  ],
  [
    'the engine’s struct',
    `struct Surface { float a; };\n${shade('Surface s; return 1;')}`,
    undefined,
    2,
    /Rename yours/,
  ],
  ['a filtered shadow map', `\n${shade('return t8.SampleLevel(s0, 0, 0);')}`, undefined, 2, /cannot filter depths/],
  ['a fault in a pasted file', `#line 90 "common.hlsli"\n${shade('return missing;')}`, undefined, 2, /missing/],
  ['a missing intrinsic', `\n${shade('return GetRenderTargetSampleCount();')}`, undefined, 2, /not available/],
])('%s is one error that says so', async (_, source, manifest, line, message) => {
  expect(await translate(source, manifest)).toMatchObject([{ line, message: expect.stringMatching(message) }]);
});

test('every uniform is named at once', async () => {
  const problems = await translate(`float4 tint;\nfloat gain;\n${shade('return tint * gain;')}`);
  expect(problems).toMatchObject([{ line: 1 }, { line: 2, message: expect.stringContaining('"gain"') }]);
});

test('a shader may declare names that the engine also uses', async () => {
  const own =
    'static const float PI = 3;\nSamplerState s0 : register(s0);\nTexture2D layer0 : register(t3);\nstruct Light { float a; };\n';
  const { wgsl } = await translate(own + shade('Light light = { PI }; return layer0.Sample(s0, light.a);'));
  expect(wgsl).toContain('textureSample((layer3), (s0)');
});

test('the Metal source takes its indices from the fragment stage’s table', async () => {
  const body =
    'clip(input.uv0); return layer1.Sample(s0, 0) + second.SampleCmpLevelZero(s8, 0, 0) + b0_space5.sourceCount;';
  const source = `${HLSL_INCLUDES}Texture2DArray<float> second : register(t1, space5);\n${shade(body)}`;
  const metal = await generatedSource('metal', { manifest: optedIn('raw'), source }, LIGHTING, hlsl);
  // t0 to t9 come before the extension's textures, and b0 to b2 and t23 to t25 before its buffer.
  expect(
    metal.match(/[a-z]\w*?(?=_\d+ \[\[(?:buffer|texture|sampler))|(?<=\[\[)(?:buffer|texture|sampler)\(\d+\)/g),
  ).toEqual([
    ...['layer1', 'texture(1)', 's0', 'sampler(0)', 'second', 'texture(11)'],
    ...['s8', 'sampler(1)', 'b0_space5', 'buffer(6)'],
  ]);
  expect(metal).toContain('discard_fragment()');
});

test('the includes declare Blitz3D’s registers and functions', async () => {
  const text = await generatedSource('includes', { manifest: optedIn('raw'), source: WHITE }, LIGHTING, hlsl);
  for (let i = 0; i < 8; i++) expect(text).toContain(`Texture2DArray<float> t${i}_space5 : register(t${i}, space5);`);
  expect(text).toContain('b0_space5 : register(b0, space5);');
  expect(text).toContain('SamplerComparisonState s8 : register(s8);');
  expect(text).toContain(
    'float3 B3DMultiShadowFactor(uint lightIndex, float3 worldPosition, float3 worldNormal, float cameraViewZ);',
  );
});

test('a shader that never finishes compiling gets an error', async () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `#define M${i + 1} M${i} M${i}`).join('\n');
  const impatient = createHlslCompiler({ timeLimitMs: 1500 });
  expect(await translate(`#define M0\n${doubling}\nM60\n${WHITE}`, undefined, impatient)).toMatchObject([
    { unanswered: true, message: expect.stringContaining('did not finish compiling') },
  ]);
});
