import { expect, test } from 'vitest';
import { HLSL_EXAMPLES } from '../../samples/hlslExamples.ts';
import { SHADER_EXAMPLES } from '../../samples/shaderExamples.ts';
import { testGpu } from '../../testing/gpu.ts';
import { optedIn } from '../../testing/hlsl.ts';
import { differingPixels, expectLinear, rgbOf } from '../../testing/pixels.ts';
import { edited, FLOOR, OVERHEAD, plainScene, SUN } from '../../testing/scenes.ts';

const { draw, renderer } = await testGpu(16);

const CUSTOM = { type: 'custom', shader: 'own', color: [0.5, 0.5, 0.5] };
const LID = { id: 'lid', mesh: 'plane', position: [0, 2.5, 0], scale: [2, 1, 2] };
/** Each sun gives the floor a quarter, and throws the lid's shadow to its own side. */
const sun = (id, x) => ({ ...SUN, id, direction: [x, -1, 0], intensity: (Math.PI * Math.SQRT2) / 2 });

const sceneWith = (shader, entities, rules = 'blitz3d') =>
  plainScene({
    settings: { rules, shadowLightLimit: 2, ambient: [0, 0, 0] },
    camera: OVERHEAD,
    lights: [sun('east', 1), sun('west', -1)],
    entities,
    shaders: [{ ...shader, id: 'own' }],
  });

test.each([
  [0, 'blitz3d'],
  [1, 'blitz3d'],
  [2, 'blitz3d'],
  [1, 'three'],
])('example %i draws the same pixels in both languages under the %s rules, on 16 textures', async (i, rules) => {
  const entities = [
    { ...FLOOR, material: CUSTOM },
    { ...LID, mesh: 'sphere', scale: [2, 2, 2], material: CUSTOM },
  ];
  const scene = sceneWith(SHADER_EXAMPLES[i], entities, rules);
  const inWgsl = await draw(scene);
  const inHlsl = await draw(sceneWith(HLSL_EXAMPLES[i], entities, rules));
  expect([...inWgsl.report.shaderProblems, ...inHlsl.report.shaderProblems]).toEqual([]);
  expect(renderer.bindings('floor').material).toBe('custom');
  expect(new Set(inHlsl.data).size).toBeGreaterThan(10);
  expect(differingPixels(inHlsl, inWgsl)).toBe(0);
});

test('clip cuts the picture and the shadow where any component is negative, and goes on while the text is wrong', async () => {
  const source = `Surface surface(SurfaceInput input) {
    clip(float2(1, -input.worldPosition.z));
    clip(input.color.g);
    return B3DSurface(input);
  }`;
  const entities = [FLOOR, { ...LID, material: { ...CUSTOM, color: [1, 0, 0] } }];
  const scene = sceneWith({ language: 'hlsl', manifest: optedIn('surface'), source }, entities);
  const good = await draw(scene);
  // The lid's green is zero, which clip keeps.
  expectLinear(rgbOf(good, scene, [0, 2.5, -0.5]), [1, 0, 0]);
  expectLinear(rgbOf(good, scene, [0, 2.5, 0.5]), 0.5);
  expectLinear(rgbOf(good, scene, [2.5, 0, -0.5]), 0.25);
  expectLinear(rgbOf(good, scene, [2.5, 0, 0.5]), 0.5);

  for (const [change, problem] of [
    [{ source: source.replace('color.g', 'colour.g') }, { line: 3, column: 16 }],
    [{ language: 'wgsl' }, { line: 1 }],
    [
      {
        source: `\n\nfloat f(float x) { return clamp(x, 3.0, 2.0); }\n${source.replace('input.color.g', 'f(input.color.g)')}`,
      },
      { line: 3, message: expect.stringContaining('generated WGSL') },
    ],
  ]) {
    const broken = await draw(edited(scene, 'shaders', 'own', change));
    expect(broken.report.shaderProblems.get('own')?.[0]).toMatchObject(problem);
    expect(differingPixels(broken, good)).toBe(0);
  }
});
