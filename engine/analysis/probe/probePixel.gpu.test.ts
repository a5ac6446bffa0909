import { describe, expect, test } from 'vitest';
import { StaleFrameError } from '../../render/frame/drawnFrame.ts';
import { SHADER_EXAMPLES } from '../../samples/shaderExamples.ts';
import { createScene } from '../../scene/schema.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, pixelOf, pixelRay, rgbAt } from '../../testing/pixels.ts';
import { describeProbe, probedEntities } from './describe.ts';
import { pixelShowing, probePixel } from './probePixel.ts';

const gpu = await testGpu();
const weak = await testGpu(16);
const SIZE = { width: 96, height: 96 };

const small = (shadows = {}) => ({ resolution: 256, ...shadows });
const SUN = { id: 'sun', type: 'directional', direction: [1, -1, 0], intensity: 2, shadows: small({ cascades: 2 }) };
const LAMP = { id: 'lamp', type: 'spot', position: [0, 6, 0], intensity: 20, shadows: small() };
const BULB = { id: 'bulb', type: 'point', position: [0, 4, 0], intensity: 6, shadows: small() };
const FLOOR = { id: 'floor', name: 'Floor', mesh: 'plane', scale: [40, 1, 40] };
/** It hangs from 1.5 m to 2.5 m, so the sun's shadow of it covers x from 1 to 3 on the floor. */
const CRATE = { id: 'crate', name: 'Crate', mesh: 'box', position: [0, 2, 0] };
const IN_SUN_SHADOW = [2.2, 0, 0];
const IN_THE_OPEN = [-2, 0, 2];

function stage({ settings = {}, lights = [SUN], floor = {}, crate = {}, extra = [], ...rest } = {}) {
  return createScene({
    settings: { antialias: false, toneMapping: 'none', shadowLightLimit: 4, shadowDistance: 20, ...settings },
    camera: { position: [0, 7, 7], target: [0, 0, 0] },
    lights,
    entities: [{ ...FLOOR, ...floor }, { ...CRATE, ...crate }, ...extra],
    ...rest,
  });
}

async function probeAt(scene, point) {
  await gpu.renderer.settle(scene, SIZE);
  return probePixel(gpu.renderer, pixelOf(scene.camera, SIZE, point));
}

const lightAt = async (scene, point, index = 0) => (await probeAt(scene, point)).lights[index];
const sum = (colors) => [0, 1, 2].map((i) => colors.reduce((total, color) => total + color[i], 0));

describe('the terms add up to the pixel', () => {
  const lights = [
    { ...SUN, intensity: 1, shadows: small({ cascades: 2, strength: 0.8, tint: [0.5, 0.1, 0] }) },
    { ...LAMP, color: [0.3, 0.6, 1], cookie: 'builtin:stained-glass' },
    { ...BULB, position: [-2, 4, 1], color: [1, 0.5, 0.2] },
    { ...LAMP, id: 'off', enabled: false },
  ];
  const paint = { color: [0.7, 0.5, 0.3], emission: [0.01, 0.02, 0.03] };
  const custom = (shader) => ({ ...paint, type: 'custom', shader });
  const standard = { ...paint, type: 'standard', metallic: 0.4, roughness: 0.35 };

  test.each([
    ['Classic', { ...paint, specular: 0.2 }, {}, gpu, 'classic'],
    ['Standard', standard, {}, gpu, 'standard'],
    ['a surface shader', custom('surface'), {}, gpu, 'custom'],
    ['a raw shader', custom('raw'), {}, gpu, 'custom'],
    ['a legacy shader', custom('legacy'), {}, gpu, 'custom'],
    ['Original mode', { ...paint, specular: 0.2 }, { mode: 'original' }, gpu, 'classic'],
    ['a mirror', { ...paint, mirror: 0.4 }, {}, gpu, 'classic'],
    ['a cut light list', paint, { lightPolicy: 'nearest-per-entity', lightsPerEntity: 2 }, gpu, 'classic'],
    ['Standard and cookies on 16 textures', standard, {}, weak, 'classic'],
  ])('for %s', async (_, material, settings, { draw, renderer }, drawnAs) => {
    const shaders = SHADER_EXAMPLES.filter(({ id }) => id === material.shader);
    const floor = { material, mesh: 'grid', scale: [12, 1, 12] };
    const scene = stage({ settings, lights, floor, crate: { material: { ...material, mirror: 0 } }, shaders });
    const picture = await draw(scene, SIZE);
    const probes = [];
    for (const point of [IN_SUN_SHADOW, [3, 0, 0], [0.3, 0, 0.3], [0, 0, 1.6], IN_THE_OPEN, [0, 2.5, 0.1]]) {
      const pixel = pixelOf(scene.camera, SIZE, point);
      const probe = await probePixel(renderer, pixel);
      expect(probe.shown).toEqual(rgbAt(picture, pixel));
      // The surface example cuts bands out of what it draws.
      if (!probe.surface) continue;
      const { emission, ambient, reflection } = probe.surface.terms;
      const total = sum([emission, ambient, reflection, ...probe.lights.map(({ contribution }) => contribution)]);
      expectLinear(rgbAt(picture, pixel), total, 1);
      for (const i of [0, 1, 2]) expect(total[i]).toBeCloseTo(probe.surface.color[i], 4);
      expect(probe.surface.material).toBe(drawnAs);
      probes.push(probe);
    }
    expect(probes.length).toBeGreaterThanOrEqual(3);
    const shadowed = probes.some((probe) => probe.lights.some(({ visibility }) => visibility < 1));
    expect(shadowed).toBe(settings.mode !== 'original');
    expect(probes.some(({ surface }) => surface.terms.reflection[0] > 0.02)).toBe(material.mirror > 0);
    const ignoresTheBulb = probes.some((probe) => probe.lights[2].finding === 'legacy-shader');
    expect(ignoresTheBulb).toBe(material.shader === 'legacy');
    // Drawing lights one by one must leave the renderer's own as they were.
    const redrawn = await draw({ ...scene, entities: scene.entities.toReversed() }, SIZE);
    expect(differingPixels(redrawn, picture)).toBeLessThan(5);
  });
});

describe('a lookup', () => {
  test('has the depths, biases and taps that the geometry gives', async () => {
    const shadows = small({ normalBias: 2, depthBias: 0.05, strength: 0.5, tint: [1, 0.5, 0] });
    const scene = stage({ lights: [{ ...LAMP, shadows }] });
    const probe = await probeAt(scene, [0.3, 0, 0.3]);
    const { origin, direction } = pixelRay(scene.camera, SIZE, probe.x, probe.y);
    const point = origin.addScaledVector(direction, -origin.y / direction.y);
    expect(point.distanceTo({ x: probe.surface.position[0], y: 0, z: probe.surface.position[2] })).toBeLessThan(0.01);

    const [light] = probe.lights;
    expect(light).toMatchObject({ finding: 'shadowed', reaches: true, factor: [1, 0.75, 0.5] });
    expect(light.caster).toEqual({ id: 'crate', name: 'Crate' });
    expect(light.ray.blocker.position[1]).toBeCloseTo(1.5, 3);
    const [{ stored, receiver, bias, taps, texel, texelSize }] = light.lookups;
    // The lamp is 6 m above the floor and 3.5 m above the crate's top. The map spans its cone and a few texels more.
    expect(stored.metres).toBeCloseTo(3.5, 3);
    expect(texelSize / ((2 * 6 * Math.tan((40 * Math.PI) / 180)) / 256)).toBeCloseTo(1.05, 1);
    expect(bias.normalMetres).toBeCloseTo(2 * texelSize, 6);
    expect(receiver.metres).toBeCloseTo(6 - 0.05 - 2 * texelSize, 2);
    expect(texel[0]).toBeCloseTo(128 + point.x / texelSize, 0);
    expect(texel[1]).toBeCloseTo(128 + point.z / texelSize, 0);
    expect(taps.map(({ lit, caster }) => [lit, caster.id])).toEqual(Array(9).fill([0, 'crate']));
    expect(probedEntities(probe)).toEqual(['floor', 'crate']);
    expect(JSON.parse(JSON.stringify(probe)).lights[0].lookups).toEqual(light.lookups);
  });

  test.each([
    ['hard', 1],
    ['3x3', 4],
    ['pcss', 16],
  ])('under %s has %i taps a cascade, which give the visibility across a blend', async (filter, count) => {
    const beam = { position: [0, 2, -2], scale: [1, 1, 16] };
    const scene = stage({ settings: { filter, cascadeSplit: 0 }, crate: beam });
    const blends = [];
    // Even splits end the first cascade about 10 m from the camera, which is near the origin.
    for (const z of [3, 1, 0.5, -3]) {
      const { lookups, visibility } = await lightAt(scene, [2.95, 0, z]);
      for (const { taps } of lookups) expect(taps).toHaveLength(count);
      const lit = lookups.flatMap(({ weight, taps }) => taps.map((tap) => weight * tap.weight * tap.lit));
      expect(lit.reduce((a, b) => a + b)).toBeCloseTo(visibility, 5);
      blends.push(lookups.map(({ label }) => label).join(' + '));
    }
    expect(blends).toEqual(['Cascade 1', 'Cascade 1 + Cascade 2', 'Cascade 1 + Cascade 2', 'Cascade 2']);
  });

  test('stays inside its face and names the caster on both sides of a cube seam', async () => {
    // The seam between −Y and +X meets the floor at x = 4, behind a crate half way from the bulb.
    const scene = stage({ lights: [BULB], crate: { position: [2, 2, 0] } });
    const faces = [];
    for (const x of [3.6, 3.9, 4.1, 4.3]) {
      const { lookups, caster, finding } = await lightAt(scene, [x, 0, 0]);
      expect([finding, caster.id]).toEqual(['shadowed', 'crate']);
      for (const value of lookups[0].taps.flatMap(({ texel }) => texel))
        expect(Math.abs(value - 128)).toBeLessThan(127);
      faces.push(lookups[0].label);
    }
    expect(faces).toEqual(['−Y', '−Y', '+X', '+X']);
  });

  test('works far from the origin', async () => {
    const far = ([x, y, z]) => [x + 50_000, y, z - 80_000];
    const camera = { position: far([0, 7, 7]), target: far([0, 0, 0]) };
    const scene = stage({ floor: { position: far([0, 0, 0]) }, crate: { position: far([0, 2, 0]) }, camera });
    expect(await lightAt(scene, far(IN_SUN_SHADOW))).toMatchObject({ finding: 'shadowed', caster: { id: 'crate' } });
    expect((await lightAt(scene, far(IN_THE_OPEN))).finding).toBe('lit');
    expect(pixelShowing(gpu.renderer, far(IN_THE_OPEN))).toEqual(pixelOf(scene.camera, SIZE, far(IN_THE_OPEN)));
    expect(pixelShowing(gpu.renderer, far([0, 14, 14]))).toBeNull();
  });
});

describe('the finding', () => {
  const sun = (shadows) => [{ ...SUN, shadows: small({ cascades: 2, ...shadows }) }];
  const noBias = { normalBias: 0, depthBias: 0 };
  const cutList = { lightPolicy: 'nearest-per-entity', lightsPerEntity: 1 };

  test.each([
    ['lit', {}, IN_THE_OPEN, /Nothing is in the way/],
    ['shadowed', {}, IN_SUN_SHADOW, /shadow of Crate/],
    ['penumbra', {}, [3, 0, 0], /edge of the shadow of Crate/],
    ['caster-flag', { crate: { castShadows: false } }, IN_SUN_SHADOW, /Crate is in the way.* not to cast/],
    ['receiver-flag', { floor: { receiveShadows: false } }, IN_SUN_SHADOW, /Floor is set not to receive.*Crate would/],
    ['past-distance', { settings: { shadowDistance: 5 } }, IN_SUN_SHADOW, /9\.\d+ m .* distance of 5 m/],
    ['fading', { settings: { shadowDistance: 10.5 } }, IN_SUN_SHADOW, /faded/],
    ['no-map', { settings: { quality: 'off' } }, IN_SUN_SHADOW, /quality is Off\. Crate would cast/],
    ['no-strength', { lights: sun({ strength: 0 }) }, IN_SUN_SHADOW, /strength/],
    ['leak', { lights: sun({ depthBias: 5 }) }, IN_SUN_SHADOW, /Crate is in the way.*yet the map says lit/],
    ['acne', { lights: sun(noBias), settings: { receiverPlaneBias: false } }, IN_THE_OPEN, /its own light/],
    ['disabled', { lights: [{ ...SUN, enabled: false }] }, IN_THE_OPEN, /switched off/],
    ['facing-away', { lights: [{ ...SUN, direction: [0, 1, 0] }] }, IN_THE_OPEN, /faces away/],
    ['out-of-range', { lights: [{ ...LAMP, range: 4 }] }, IN_THE_OPEN, /6\.6\d* m away.*range of 4 m/],
    ['outside-cone', { lights: [{ ...LAMP, innerAngle: 5, outerAngle: 10 }] }, IN_THE_OPEN, /cone of 10°/],
    ['not-listed', { lights: [LAMP, SUN], settings: cutList }, IN_THE_OPEN, /Floor’s light list/],
  ])('is %s', async (finding, changes, point, words) => {
    expect(await lightAt(stage(changes), point)).toMatchObject({ finding, explanation: expect.stringMatching(words) });
  });

  test('is lit behind glass that is too faint to cast, which is named where it veils the pixel', async () => {
    const scene = stage({ crate: { material: { alphaMode: 'blend', opacity: 0.2 } } });
    const { lights, surface } = await probeAt(scene, IN_SUN_SHADOW);
    expect(lights[0]).toMatchObject({ finding: 'lit', ray: { blocker: null } });
    expect(surface.notes).toEqual([]);
    expect((await probeAt(scene, CRATE.position)).surface.notes).toEqual([expect.stringContaining('Crate may be')]);
  });

  test('does not blame the bulb around a light for not casting', async () => {
    const bulb = { id: 'glass', mesh: 'sphere', position: BULB.position, castShadows: false };
    expect((await lightAt(stage({ lights: [BULB], extra: [bulb] }), IN_THE_OPEN)).finding).toBe('lit');
  });
});

test('the background, and a scene with no lights, are explained too', async () => {
  const sky = await probeAt(stage({ floor: { visible: false } }), IN_THE_OPEN);
  expect(sky).toMatchObject({ surface: null, lights: [] });
  expect(describeProbe(sky)).toEqual([expect.stringContaining('shows the background')]);
  const unlit = await probeAt(stage({ lights: [] }), IN_THE_OPEN);
  expect(describeProbe(unlit)).toContain('  Ambient: 0.08 (100%)');
});

test('refuses a pixel outside the picture, and a frame that changes under it', async () => {
  await gpu.renderer.settle(stage(), SIZE);
  for (const x of [-1, 96, 0.5, NaN]) await expect(probePixel(gpu.renderer, { x, y: 0 })).rejects.toThrow(/no pixel/);
  const overtaken = probePixel(gpu.renderer, { x: 48, y: 48 });
  gpu.renderer.render(stage({ crate: { position: [1, 2, 0] } }), SIZE);
  await expect(overtaken).rejects.toThrow(StaleFrameError);
});
