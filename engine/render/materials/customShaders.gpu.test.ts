import { expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, rgbOf } from '../../testing/pixels.ts';
import { expectTraced } from '../../testing/reference.ts';
import { edited, FLOOR, OVERHEAD, plainScene, SUN, withSettings } from '../../testing/scenes.ts';

const { draw, renderer, newRenderer } = await testGpu();

const optedIn = (mode) => `blitz3d_shader 3\nlayout 4\nmode ${mode}\nmulti-light-shadows 1`;
const INCLUDES = '#include "blitz3d_interface"\n#include "blitz3d_multi_light_shadows"\n';
const PLAIN_SURFACE = 'fn surface(input: SurfaceInput) -> Surface {\n  return B3DSurface(input);\n}';
const CUSTOM = { type: 'custom', shader: 'own', color: [0.5, 0.5, 0.5] };
const LID = { id: 'lid', mesh: 'plane', position: [0, 2.5, 0], scale: [2, 1, 2] };
/** Each sun gives the floor a quarter, and throws the lid's shadow to its own side. */
const sun = (id, x) => ({ ...SUN, id, direction: [x, -1, 0], intensity: (Math.PI * Math.SQRT2) / 2 });
const [EAST, WEST, OPEN] = [
  [2.5, 0, 0],
  [-2.5, 0, 0],
  [0, 0, 3],
];

const sceneWith = (manifest, source, more = {}) =>
  plainScene({
    settings: { shadowLightLimit: 2, ambient: [0.2, 0.2, 0.2] },
    camera: OVERHEAD,
    lights: [sun('east', 1), sun('west', -1)],
    entities: [{ ...FLOOR, material: CUSTOM }, LID],
    shaders: [{ id: 'own', manifest, source }],
    ...more,
  });

test('a surface shader is lit by every source, and keeps drawing while its next version is wrong', async () => {
  const scene = sceneWith(optedIn('surface'), PLAIN_SURFACE);
  const good = await draw(scene);
  expectTraced(good, scene, ['east', 'west']);

  for (const [change, problem] of [
    [{ source: PLAIN_SURFACE.replace('(input);', '(missing);') }, { part: 'source', line: 2, column: 21 }],
    [{ manifest: optedIn('sideways') }, { part: 'manifest', line: 3 }],
  ]) {
    const broken = await draw(edited(scene, 'shaders', 'own', change));
    expect(broken.report.shaderProblems.get('own')).toMatchObject([problem]);
    expect(differingPixels(broken, good)).toBe(0);
  }
});

test('a shader may declare names that the engine also uses', async () => {
  const own =
    'struct ShadowView { half: f32 }\nconst frame = 0.5;\nfn shadowView() -> ShadowView { return ShadowView(frame); }\n';
  const shade = 'fn shade(input: SurfaceInput) -> vec4f { return vec4f(B3DAmbient() + shadowView().half, 1.0); }';
  const scene = sceneWith(optedIn('raw'), INCLUDES + own + shade);
  const picture = await draw(scene);
  expect(picture.report.shaderProblems.size).toBe(0);
  expectLinear(rgbOf(picture, scene, OPEN), 0.7);
});

test('the last good version passes to another renderer, until it is forgotten', async () => {
  const red = 'fn shade(input: SurfaceInput) -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }';
  const scene = sceneWith(optedIn('raw'), `${INCLUDES}${red}`);
  const broken = edited(scene, 'shaders', 'own', { source: 'not WGSL' });
  const lastGoodShaders = new Map();
  const [first, second] = [newRenderer({ lastGoodShaders }), newRenderer({ lastGoodShaders })];
  await draw(scene, {}, first);

  const kept = await draw(broken, {}, second);
  expect(kept.report.shaderProblems.has('own')).toBe(true);
  expectLinear(rgbOf(kept, scene, OPEN), [1, 0, 0]);

  lastGoodShaders.clear();
  expectLinear(rgbOf(await draw({ ...broken }, {}, second), scene, OPEN), 0.6);
  first.destroy();
  second.destroy();
});

test('a legacy shader gets only the primary source, which darkens its whole colour', async () => {
  const scene = sceneWith('blitz3d_shader 2\nlayout 3\nmode surface', PLAIN_SURFACE);
  const picture = await draw(scene);
  expectLinear(rgbOf(picture, scene, EAST), 0);
  expectLinear(rgbOf(picture, scene, WEST), 0.6);
  expectLinear(rgbOf(picture, scene, OPEN), 0.6);
});

test('a raw shader’s lightIndex is the place among the enabled lights, whatever the ranks', async () => {
  const source = `${INCLUDES}
    fn shade(input: SurfaceInput) -> vec4f {
      let first = B3DMultiShadowVisibility(0u, input.worldPosition, input.worldNormal, input.cameraViewZ);
      let second = B3DMultiShadowFactor(1u, input.worldPosition, input.worldNormal, input.cameraViewZ);
      return vec4f(first, second.g, f32(B3D_MULTI_LIGHT_SHADOWS_VERSION), 1.0);
    }`;
  for (const [priority, ranked] of [
    [-1, ['east', 'west']],
    [1, ['west', 'east']],
  ]) {
    const lights = [
      { ...sun('off', 0), enabled: false },
      sun('east', 1),
      { ...sun('west', -1), shadows: { priority, tint: [0, 0.25, 0] } },
    ];
    const scene = sceneWith(optedIn('raw'), source, { lights });
    const picture = await draw(scene);
    expectLinear(rgbOf(picture, scene, EAST), [0, 1, 1]);
    expectLinear(rgbOf(picture, scene, WEST), [1, 0.25, 1]);

    const { constants } = renderer.bindings('floor');
    expect(constants.bytes).toBe(7312);
    expect(constants.records.map(({ offset, lightId }) => [offset, lightId])).toEqual(
      Array.from({ length: 8 }, (_, i) => [16 + 912 * i, ranked[i] ?? null]),
    );
  }
});

test('a cut-out surface shader casts its cut-out, and sees neutral bindings while it does', async () => {
  // In the picture, with shadows enabled, it keeps all of the lid. Only a pass with neutral bindings cuts half away.
  const source = `${INCLUDES}
    fn surface(input: SurfaceInput) -> Surface {
      if (!B3DMultiShadowsEnabled() && input.worldPosition.z > 0.0) { discard; }
      return B3DSurface(input);
    }`;
  const entities = [FLOOR, { ...LID, material: { ...CUSTOM, color: [1, 0, 0] } }];
  const scene = withSettings(sceneWith(optedIn('surface'), source, { entities }), { ambient: [0, 0, 0] });
  const picture = await draw(scene);
  expectLinear(rgbOf(picture, scene, [2.5, 0, -0.5]), 0.25);
  expectLinear(rgbOf(picture, scene, [2.5, 0, 0.5]), 0.5);
  expectLinear(rgbOf(picture, scene, [0, 2.5, 0.5]), [1, 0, 0]);
});
