import { beforeAll, expect, test } from 'vitest';
import { allRules } from '../../shadows/rules/registry.ts';
import { testGpu } from '../../testing/gpu.ts';
import { HLSL_INCLUDES, hlsl, optedIn } from '../../testing/hlsl.ts';
import { composeHlslProgram } from './translate.ts';

const { device } = (await testGpu()).context;

// Each body runs on the GPU with p = (1, 2, 3, 4) and c = (10, 20, 30), which no compiler can fold.
// The expected values are worked out by hand from the HLSL reference.
const CASES = {
  'a matrix is built by rows, and mul takes a vector as a column on the right and a row on the left': [
    'float2x2 m = float2x2(p.x, p.y, p.z, p.w); return float4(mul(m, c.xy), mul(c.xy, m));',
    [50, 110, 70, 100],
  ],
  'mul of two matrices is their product, and * is by component': [
    'float2x2 m = float2x2(p.xy, p.zw), swap = { 0, 1, 1, 0 }; return float4(mul(m, swap)[0], (m * swap)[0]);',
    [2, 1, 0, 2],
  ],
  'float2x3 has two rows': [
    'float2x3 m = { p.x, 2, 3, 4, 5, 6 }; return float4(mul(m, c), m._m01, m._21);',
    [140, 320, 2, 4],
  ],
  'mul by a whole number scales': [
    'float2x2 m = float2x2(p.xy, p.zw); return float4(mul(2, m)[1], mul(p.xy, 3));',
    [6, 8, 3, 6],
  ],
  'mul truncates the larger operand': [
    'float4x4 m = float4x4(p, p * 2, p * 3, p.wzyx); return float4(mul(m, c).w, mul(c, m).w, mul((float3x3)m, p).xz);',
    [160, 560, 14, 42],
  ],
  'a matrix in a buffer is read by columns': [
    'return mul(view.clipFromWorld, p);',
    // The buffer holds 0 to 15, so column j is 4j to 4j + 3.
    [80, 90, 100, 110],
  ],
  'a buffer’s fields are where the engine put them': [
    'return float4(view.eye.y, view.forward.x, view.pixelSize, view.size.y);',
    [17, 20, 23, 33],
  ],
  'fmod and % take the sign of the dividend': [
    'return float4(fmod(-c.x, p.z), fmod(c.x, -p.z), -c.y % p.z, (int)-c.x % (int)p.z);',
    [-1, 1, -2, -1],
  ],
  'fmod of a vector, and frac of a negative': ['return float4(fmod(-c, 7), frac(-p.x / 4));', [-3, -6, -2, 0.75]],
  'floats truncate toward zero, integers wrap, and bools count': [
    'int i = -p.w * 0.7; uint u = -(int)p.x; bool b = p.y; return float4(i, u >> 28, b + b, 7 / (int)p.y);',
    [-2, 15, 2, 3],
  ],
  'a longer vector is truncated, and a scalar is spread': [
    'float3 a = p; float b = c; float2 s = p.w; return float4(a.z, b, s);',
    [3, 10, 4, 4],
  ],
  'operators and intrinsics truncate to the shorter vector': [
    'float3 a = c * p; a += p; return float4(a.z, dot(c, p), lerp(c, p, 0.5).y, length(min(p, c.xy) + float2(2, 2)));',
    [93, 140, 11, 5],
  ],
  'a whole number beside a float4 truncates nothing': [
    'return float4(dot(p, 1), (1 + p).w, max(0, p).w + lerp(0, p, 1).w, pow(p, 2).w);',
    [10, 5, 8, 16],
  ],
  'a negated sum is negated whole': [
    'float2x2 m = float2x2(p.xy, p.zw); return float4(-(c.xy + p.xy), -(-(c.xy - p.xy) + 1).x, (-(m + m))[1].x);',
    [-11, -22, 8, -6],
  ],
  'comparisons may stand side by side': [
    'float4 high = p.wzyx; return float4(p > high || p < high - 2) + bool4(p.x < p.y, p.z > p.w, 0, 0) * 2;',
    [3, 0, 1, 1],
  ],
  'frexp gives its exponent as a float, and precise changes no value': [
    'float2 e; precise float2 f = frexp(c.xy + 2, e); return float4(f, e);',
    [0.75, 0.6875, 4, 5],
  ],
  'half has 32 bits': ['half h = p.x + 100000.5h; min16float2 k = p; return half4(h, k, 0);', [100001.5, 1, 2, 0]],
  'static globals, out parameters and macros': [
    'float4 o = 0; split(c, o.zyx, o.w); return o + JOIN(coun, ter)++ + counter;',
    [41, 31, 21, 12],
  ],
};

const SOURCE = `${HLSL_INCLUDES}
#define JOIN(a, b) a##b
static float counter = 5;
void split(float3 from, out float3 to, inout float count) { to = from; count++; }
${Object.values(CASES)
  .map(([body], i) => `float4 case${i}(float4 p, float3 c) { ${body} }`)
  .join('\n')}
float4 shade(SurfaceInput input) {
  ${Object.values(CASES)
    .map((_, i) => `if (input.cameraViewZ == ${i}) return case${i}(input.color, input.emission);`)
    .join('\n')}
  return 0;
}`;

const RUN = `
@group(0) @binding(30) var<storage, read_write> results: array<vec4f>;
@compute @workgroup_size(1) fn run(@builtin(global_invocation_id) id: vec3u) {
  var input: SurfaceInput;
  input.color = results[id.x];
  input.emission = results[id.x].xyz * 10.0;
  input.cameraViewZ = f32(id.x);
  results[id.x] = shade(input);
}`;

const compose = (source, rules = 'blitz3d') =>
  composeHlslProgram(
    { manifest: optedIn('raw'), source },
    { cookies: true, shadows: allRules().get(rules).shader },
    hlsl,
  );

let results = [];
beforeAll(async () => {
  const program = await compose(SOURCE);
  expect(program).toHaveProperty('code');
  const module = device.createShaderModule({ code: program.code + RUN });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'run' } });
  const filled = (usage, values) => {
    const buffer = device.createBuffer({ size: values.length * 4, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(values));
    return buffer;
  };
  const inputs = Object.keys(CASES).flatMap(() => [1, 2, 3, 4]);
  const storage = filled(GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC, inputs);
  const readable = filled(GPUBufferUsage.MAP_READ, inputs);
  const entries = [
    { binding: 1, resource: filled(GPUBufferUsage.UNIFORM, [...Array(128).keys()]) },
    { binding: 30, resource: storage },
  ];
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(inputs.length / 4);
  pass.end();
  encoder.copyBufferToBuffer(storage, 0, readable, 0, storage.size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  results = [...new Float32Array(readable.getMappedRange())];
});

test.each(Object.entries(CASES).map(([name, [, expected]], i) => [name, i, expected]))('%s', (_, i, expected) => {
  expect(results.slice(i * 4, i * 4 + 4)).toEqual(expected.map((value) => expect.closeTo(value, 3)));
});

test.each([...allRules().keys()])('under the %s rules, WebGPU accepts a read of every binding', async (rules) => {
  const source = `${HLSL_INCLUDES}
    Texture2D detail : register(t1);
    Texture2DArray<float> third : register(t2, space5);
    float read(Texture2DArray<float> map, float3 at) { return map.SampleCmpLevelZero(s8, at, 0.5) + map.Load(int4(at, 0)); }
    Texture2DArray untyped : register(t3, space5);
    Texture2DArray gobos : register(t9);
    float load(Texture2DArray map, float3 at) { return map.Load(int4(at, 0)).r + map.GatherCmp(s8, at, 0.5).w; }
    float4 shade(SurfaceInput input) {
      float3 at = input.worldPosition;
      float4 sum = B3DMultiShadowVisibility(0, at, at, 1) + read(t8, at) + read(third, at) + read(t7_space5, at);
      if (at.x > 0) sum += detail.Sample(s0, input.uv0) + layer7.Sample(s0, input.uv1) + ddx_fine(at.y);
      sum += load(untyped, at) + gobos.SampleLevel(s0, at, 0).g;
      B3DShadowsData records = b0_space5;
      sum += records.sourceCount + frame.fogSteps + lights[1].range + material.layers[(int)at.z].gain;
      return sum + cookies.SampleLevel(s0, at, 0) + mul(sum, instances[0].worldFromLocal).x + shadowViews[0].parameters[1].x;
    }`;
  const program = await compose(source, rules);
  expect(program).toHaveProperty('code');
  const { messages } = await device.createShaderModule({ code: program.code }).getCompilationInfo();
  expect(messages.filter(({ type }) => type === 'error').map(({ message }) => message)).toEqual([]);
});
