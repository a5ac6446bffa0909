import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyBounds } from '../../../math/bounds.ts';
import { SceneGraph } from '../../../scene/graph.ts';
import { createLight, createScene } from '../../../scene/schema.ts';
import { anyCamera, placeIn, seenAt, threeCamera, vector } from '../../../testing/frusta.ts';
import { direction, expectClose, forAll, point, real, shares } from '../../../testing/random.ts';
import { fitViews } from '../../planner.ts';

const ASPECT = 16 / 9;
const DEFAULTS = createScene();
const graph = new SceneGraph();
/** How many texels each filter reads to either side: half its width, and half a texel more for bilinear taps. */
const FILTER_RADII = { '2x2': 1, '3x3': 2, '5x5': 3, pcss: 17 };
const anyFilter = fc.constantFrom(...Object.keys(FILTER_RADII));
const anywhere = fc.constantFrom([0, 0, 0], [1e6, -2e3, -3e6]);

function fit(light, size, { settings, camera, casters = emptyBounds() } = {}) {
  const scene = { settings: { ...DEFAULTS.settings, ...settings }, camera: { ...DEFAULTS.camera, ...camera } };
  const viewport = { x: 0, y: 0, width: size.resolution, height: size.resolution };
  const places = Array.from({ length: size.layers }, (_, layer) => ({ texture: 'light', layer, viewport }));
  return fitViews(scene, createLight({ id: 'light', ...light }), places, {
    aspect: ASPECT,
    casters,
    graph,
    entities: [],
  });
}

const plus = (a, b) => vector(a).add(vector(b)).toArray();
const moved = (camera, by) => ({ ...camera, position: plus(camera.position, by), target: plus(camera.target, by) });

/** How many texels lie between a point and the nearest edge of a layer. */
function spareTexels(layer, resolution, world) {
  const { x, y } = placeIn(layer, world);
  return ((1 - Math.max(Math.abs(x), Math.abs(y))) * resolution) / 2;
}

describe('cascades', () => {
  const size = fc.record({ resolution: fc.constantFrom(256, 2048), layers: fc.integer({ min: 1, max: 4 }) });
  const settings = fc.record({ shadowDistance: real(3, 300), cascadeSplit: real(0, 1), filter: anyFilter });
  const sunlit = { direction, size, settings, camera: anyCamera, site: anywhere };
  const cascades = (input, camera = input.camera) =>
    fit({ type: 'directional', direction: input.direction }, input.size, {
      ...input,
      camera: moved(camera, input.site),
    });

  test('slices run without a gap from the near plane to the shadow distance or the far plane', () => {
    forAll(sunlit, (input) => {
      const slices = cascades(input).map(({ slice }) => slice);
      expect(slices.map(({ from }) => from)).toEqual([input.camera.near, ...slices.slice(0, -1).map(({ to }) => to)]);
      expect(slices.at(-1).to).toBeCloseTo(Math.min(input.settings.shadowDistance, input.camera.far), 9);
      expect(slices.every(({ from, fadeFrom, to }) => from < fadeFrom && fadeFrom < to)).toBe(true);
    });
  });

  test('a split of 0 is even, a split of 1 is geometric, and without blending nothing fades', () => {
    const slices = (cascadeSplit) => {
      const options = { settings: { cascadeSplit, shadowDistance: 81, cascadeBlending: false }, camera: { near: 1 } };
      return fit({ type: 'directional' }, { resolution: 512, layers: 4 }, options).map(({ slice }) => slice);
    };
    expectClose(
      slices(0).map(({ to }) => to),
      [21, 41, 61, 81],
    );
    expectClose(
      slices(1).map(({ fadeFrom }) => fadeFrom),
      [3, 9, 27, 81],
    );
  });

  test('each holds its slice and the fade before it, with room for the filter and the normal offset', () => {
    forAll({ ...sunlit, at: shares }, (input) => {
      const three = threeCamera(moved(input.camera, input.site), ASPECT);
      cascades(input).forEach((layer, i, layers) => {
        const from = i === 0 ? layer.slice.from : layers[i - 1].slice.fadeFrom;
        const world = seenAt(three, input.at[0], input.at[1], from + input.at[2] * (layer.slice.to - from));
        const needed = FILTER_RADII[input.settings.filter] + createLight({ id: 'a', type: 'spot' }).shadows.normalBias;
        const { depth } = placeIn(layer, world);
        expect(spareTexels(layer, input.size.resolution, world)).toBeGreaterThanOrEqual(needed);
        expect(depth > layer.near && depth < layer.far).toBe(true);
      });
    });
  });

  test('each looks along the light, and starts before every caster that is in line with it', () => {
    forAll({ ...sunlit, sides: point(500), before: real(0, 3000), at: shares, inBox: shares }, (input) => {
      cascades(input).forEach(({ eye, right, up, forward, halfWidth }, i) => {
        expectClose(forward, vector(input.direction).normalize().toArray());
        const caster = vector(eye)
          .addScaledVector(vector(right), (2 * input.at[0] - 1) * halfWidth)
          .addScaledVector(vector(up), (2 * input.at[1] - 1) * halfWidth)
          .addScaledVector(vector(forward), -input.before);
        const side = (end) =>
          caster.toArray().map((at, axis) => at + Math.abs(input.sides[axis]) * (end - input.inBox[axis]));
        const layer = cascades({ ...input, casters: { min: side(0), max: side(1) } })[i];
        expect(placeIn(layer, caster).depth).toBeGreaterThan(layer.near);
      });
    });
  });

  test('a wide, flat world costs no depth range', () => {
    const casters = { min: [-1e8, 0, -1e8], max: [1e8, 2, 1e8] };
    for (const layer of fit(
      { type: 'directional', direction: [1, -1, 0.3] },
      { resolution: 512, layers: 4 },
      { casters },
    ))
      expect(layer.far).toBeLessThanOrEqual(8 * layer.halfWidth);
  });

  test('however the camera moves and turns, a world point keeps its place within a texel', () => {
    forAll({ ...sunlit, other: anyCamera }, (input) => {
      const { position, target } = input.other;
      const after = cascades(input, { ...input.camera, position, target });
      cascades(input).forEach((layer, i) => {
        expect(after[i].halfWidth).toBe(layer.halfWidth);
        const [a, b] = [layer, after[i]].map((each) => placeIn(each, vector(input.site)));
        const texels = [a.x - b.x, a.y - b.y].map((shift) => (shift * input.size.resolution) / 2);
        expectClose(texels, texels.map(Math.round), 1e-3);
      });
    });
  });

  test('a tiny camera step leaves a snapped cascade as it was, and moves an unsnapped one with it', () => {
    const camera = { position: [3.3, 5.1, 9.7], target: [0.2, 0, 0.4] };
    const steps = (cascadeSnapping) => {
      const [before, after] = [camera, moved(camera, [1e-6, 0, 0])].map((each) =>
        fit({ type: 'directional' }, { resolution: 512, layers: 2 }, { camera: each, settings: { cascadeSnapping } }),
      );
      return before.map(({ eye }, i) => vector(eye).distanceTo(vector(after[i].eye)));
    };
    expect(steps(true)).toEqual([0, 0]);
    expectClose(steps(false), [1e-6, 1e-6], 1e-12);
  });
});

test('a spot’s map holds its whole cone out to its range, with little to spare', () => {
  const inputs = { direction, position: point(1e4), outerAngle: real(1, 85), range: real(0.01, 5e3), turn: real(0, 7) };
  forAll(inputs, ({ turn, ...light }) => {
    const [layer] = fit({ type: 'spot', ...light }, { resolution: 1024, layers: 1 });
    const axis = vector(light.direction).normalize();
    const rim = axis.clone().applyAxisAngle(vector(layer.right), (light.outerAngle * Math.PI) / 180);
    const spare = (angle) => {
      const world = rim.clone().applyAxisAngle(axis, angle).multiplyScalar(light.range).add(vector(light.position));
      return spareTexels(layer, 1024, world);
    };
    expect(spare(turn)).toBeGreaterThan(FILTER_RADII['5x5']);
    expect(spare(0)).toBeLessThan(20);
    expect(layer.far).toBeGreaterThanOrEqual(light.range);
    expect(layer.near > 0 && layer.near < light.range / 100).toBe(true);
  });
});

test.each([20, 1e5, 1e9])('a lamp with a range of %d shadows what is 5 cm from it in a room', (range) => {
  const casters = { min: [-5, 0, -5], max: [5, 6, 5] };
  for (const type of ['spot', 'point'])
    expect(
      fit({ type, range }, { resolution: 512, layers: type === 'point' ? 6 : 1 }, { casters })[0].near,
    ).toBeLessThan(0.05);
});

test('a spot as wide as a hemisphere still has a finite map', () => {
  const [layer] = fit({ type: 'spot', outerAngle: 90 }, { resolution: 1024, layers: 1 });
  expect(layer.halfWidth).toBeLessThan(20);
});

describe('cube faces', () => {
  test('come as +X, −X, +Y, −Y, +Z, −Z, and without the margin each spans exactly 90°', () => {
    const faces = fit({ type: 'point' }, { resolution: 512, layers: 6 }, { settings: { seamMargin: false } });
    expectClose(
      faces.flatMap(({ forward }) => forward),
      [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1],
    );
    expect(faces.map(({ halfWidth, texelSize }) => [halfWidth, texelSize])).toEqual(Array(6).fill([1, 2 / 512]));
  });

  test('with the margin no tap crosses a seam, whichever way the normal offset pushes', () => {
    const resolution = fc.constantFrom(256, 1024);
    forAll(
      { toward: direction, normal: direction, normalBias: real(0, 12), filter: anyFilter, resolution },
      (input) => {
        const light = { type: 'point', position: [0, 0, 0], shadows: { normalBias: input.normalBias } };
        const faces = fit(light, { resolution: input.resolution, layers: 6 }, { settings: { filter: input.filter } });
        const world = vector(input.toward);
        const depth = Math.max(...input.toward.map(Math.abs));
        const face = faces.find(({ forward }) => world.dot(vector(forward)) === depth);
        world.addScaledVector(vector(input.normal).normalize(), input.normalBias * face.texelSize * depth);
        expect(spareTexels(face, input.resolution, world)).toBeGreaterThanOrEqual(FILTER_RADII[input.filter]);
      },
    );
  });
});
