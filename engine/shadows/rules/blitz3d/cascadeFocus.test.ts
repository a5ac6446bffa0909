import { describe, expect, test } from 'vitest';
import { createScene } from '../../../scene/schema.ts';
import { anyCamera, placeIn, threeCamera, vector } from '../../../testing/frusta.ts';
import { direction, forAll, point, real, shares } from '../../../testing/random.ts';
import { planShadows } from '../../planner.ts';

const SUN = { id: 'sun', type: 'directional', direction: [0.5, -1, 0.3] };
const CRATE = { id: 'crate', mesh: 'box', position: [0, 0.5, 0] };
const FLOOR = { id: 'floor', mesh: 'plane', scale: [8, 1, 8] };
const cascades = (input) => planShadows(createScene({ lights: [SUN], ...input })).views[0];
const texelSizes = (input) => cascades(input).map(({ texelSize }) => texelSize);

describe('cascade fitting', () => {
  test('whatever point of a caster’s shadow is in view, its cascades hold both it and the caster', () => {
    const inputs = {
      camera: anyCamera,
      direction,
      centre: point(20),
      size: real(0.01, 40),
      at: shares,
      fall: real(0, 30),
    };
    let seen = 0;
    forAll({ ...inputs, shadowDistance: real(20, 3000) }, (input) => {
      const { camera, size, shadowDistance } = input;
      // The shadow falls near the camera's target, on a speck that casts nothing.
      const receiver = vector(camera.target).addScaledVector(vector(input.centre), 0.05);
      const caster = receiver.clone().addScaledVector(vector(input.direction).normalize(), -input.fall);
      const position = caster.toArray().map((value, i) => value + size * (0.5 - input.at[i]));
      const views = cascades({
        camera,
        settings: { shadowDistance },
        lights: [{ ...SUN, direction: input.direction }],
        entities: [
          { id: 'caster', mesh: 'box', position, scale: [size, size, size] },
          { id: 'speck', mesh: 'box', position: receiver.toArray(), scale: [0.01, 0.01, 0.01], castShadows: false },
        ],
      });
      const three = threeCamera(createScene({ camera }).camera, 16 / 9);
      const depth = -receiver.clone().applyMatrix4(three.matrixWorldInverse).z;
      if (
        receiver
          .clone()
          .project(three)
          .toArray()
          .some((value) => Math.abs(value) > 1)
      )
        return;
      const serving = views.filter(({ slice }, i) => depth <= slice.to && depth >= (views[i - 1]?.slice.fadeFrom ?? 0));
      for (const view of serving) {
        seen++;
        for (const { x, y, depth: along } of [placeIn(view, receiver), placeIn(view, caster)]) {
          expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(1);
          expect(along > view.near && along < view.far).toBe(true);
        }
      }
    });
    expect(seen).toBeGreaterThan(10);
  });

  test('a shadow distance far past a small scene costs no sharpness', () => {
    const scene = { camera: { far: 10_000 }, entities: [FLOOR, CRATE] };
    // The floor's diagonal is 11.3 m. Rounding up adds at most √2, and the margins 8%.
    for (const size of texelSizes({ ...scene, settings: { shadowDistance: 8320 } }))
      expect(size).toBeLessThan((11.4 * Math.SQRT2 * 1.08) / 2048);
    expect(texelSizes({ ...scene, settings: { shadowDistance: 8320, cascadeFitting: false } })[0]).toBeGreaterThan(0.2);
  });

  test('seen from high above a wide floor, no cascade ends in the air far short of it', () => {
    const camera = { position: [0, 80, 0.01], fov: 10 };
    const [first] = cascades({ camera, entities: [{ ...FLOOR, scale: [900, 1, 900] }] });
    expect(first.slice.to).toBeGreaterThan(75);
  });

  test('fog and particles, which take shadows in the air, keep every depth', () => {
    const ends = (input) => cascades({ entities: [FLOOR], ...input }).map(({ slice }) => slice.to);
    const whole = ends({ settings: { cascadeFitting: false } });
    expect(ends({})).not.toEqual(whole);
    expect(ends({ fog: { enabled: true } })).toEqual(whole);
    expect(ends({ entities: [FLOOR, { id: 'smoke', particles: {} }] })).toEqual(whole);
  });

  test('through a whole orbit, the texels keep their sizes', () => {
    const sizes = Array.from({ length: 72 }, (_, i) => {
      const position = [10 * Math.sin(i / 11), 5, 10 * Math.cos(i / 11)];
      return String(texelSizes({ camera: { position }, entities: [FLOOR, CRATE] }));
    });
    expect(new Set(sizes).size).toBe(1);
  });
});
