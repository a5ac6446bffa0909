import { describe, expect, test } from 'vitest';
import { dot, subtract } from '../../../math/vectors.ts';
import { createScene } from '../../../scene/schema.ts';
import { convertScene } from '../../convert.ts';
import { DEFAULT_LIMITS, MIB } from '../../plan.ts';
import { admitShadows, currentAdmission, explainVerdict, planShadows } from '../../planner.ts';
import { findCures } from '../../remedies.ts';
import { playCanvasRules } from './rules.ts';

/** It looks along −Z from the origin, and sees 45° up and down. */
const CAMERA = { position: [0, 0, 0], target: [0, 0, -1], fov: 90, near: 1, far: 100 };

const sceneOf = (lights, playcanvas = {}, more = {}) =>
  createScene({ settings: { rules: 'playcanvas', playcanvas }, camera: CAMERA, lights, ...more });
const omni = (id, depth, x = 0) => ({ id, type: 'point', position: [x, 0, -depth], range: 2 });
const spot = (id, depth) => ({ ...omni(id, depth), type: 'spot', direction: [1, -1, 0] });
const sun = (playcanvas, id = 'sun') => ({ id, type: 'directional', shadows: { playcanvas } });
const many = (count, make) => Array.from({ length: count }, (_, i) => make(`${i}`, 10 + i));
const column = (plan, field) => plan.lights.map((verdict) => verdict[field]);
const corners = (places) => places.map(({ viewport: { x, y } }) => [x, y]);
const codes = (scene) => admitShadows(scene).diagnostics.map(({ code }) => code);

test('cures and conversions follow the picture’s shape', () => {
  // The second light is 20 m to the side at a depth of 10: in view at 3:1, and not at 1:1.
  const lights = [omni('ahead', 10), omni('aside', 10, 20)];
  const off = sceneOf([lights[0], { ...lights[1], shadows: { enabled: false } }]);
  expect([1, 3].map((aspect) => findCures(off, DEFAULT_LIMITS, 'aside', aspect)[0].losers)).toEqual([[], ['ahead']]);

  // Alone, an omni's face is a third of the atlas, 682 texels. Beside another it is 341.
  const sides = [1, 3].map((aspect) => convertScene(sceneOf(lights), 'three', {}, { aspect }).lights[0]);
  expect(sides.map(({ shadows }) => shadows.three.mapSize[0])).toEqual([1024, 512]);
});

test.each([
  ['left', -12],
  ['right', 3],
  ['bottom', -4],
  ['top', 15],
])('dragging the %s side of shadowBounds to %d leaves the opposite side, and the box’s height', (side, metres) => {
  const shadowBounds = { enabled: true, center: [1, 2, 3], halfExtents: [6, 2, 4] };
  const scene = sceneOf([{ ...sun({ shadowBounds }), direction: [1, -2, 0.5] }]);
  const [[view]] = planShadows(scene).views;
  const light = playCanvasRules.boxSetters(scene, scene.lights[0], view)[side](metres);
  const [[moved]] = planShadows({ ...scene, lights: [light] }).views;
  const middle = dot(subtract(moved.eye, view.eye), ['left', 'right'].includes(side) ? view.right : view.up);
  expect(middle + Math.sign(metres) * moved.halfWidth).toBeCloseTo(metres, 1);
  expect(middle - Math.sign(metres) * moved.halfWidth).toBeCloseTo(-Math.sign(metres) * view.halfWidth, 1);
  expect(light.shadows.playcanvas.shadowBounds.center[1]).toBe(2);
});

test('a normal offset that can push a lookup into another light’s slot is named', () => {
  const sharp = (id, normalOffsetBias) => ({
    ...{ ...spot(id, 10), range: 20, innerAngle: 39, outerAngle: 40 },
    shadows: { playcanvas: { normalOffsetBias } },
  });
  expect(codes(sceneOf([sharp('a', 0.3), sharp('b', 0.02)]))).toEqual(['lookups-stray']);
  expect(codes(sceneOf([sharp('a', 0.02), sharp('b', 0.02)]))).toEqual([]);
  expect(codes(sceneOf([sharp('a', 0.3)]))).toEqual([]);
});

test('a conversion fits a light that is out of view', () => {
  // three.js's default near plane, 0.5 m, is past this light's range.
  const converted = convertScene(sceneOf([{ ...omni('behind', -50), range: 0.4 }]), 'three');
  expect(converted.lights[0].shadows.three.camera.near).toBeLessThan(0.4);
});

describe('the atlas', () => {
  test.each([
    [1, 682, 2040],
    [2, 341, 1016],
    [4, 341, 1016],
    [5, 227, 674],
    [30, 113, 333],
  ])('among %i lights, an omni’s face has %i texels and a spot %i, in 16 MiB', (count, face, inset) => {
    const [omnis, spots] = [omni, spot].map((make) => admitShadows(sceneOf(many(count, make))));
    expect(column(omnis, 'resolution')).toEqual(Array(count).fill(face));
    expect(column(spots, 'resolution')).toEqual(Array(count).fill(inset));
    expect([spots.allocatedBytes, spots.textures.length]).toEqual([16 * MIB, 1]);
  });

  test('faces fill columns of two, and keep what rounding took off', () => {
    const [places] = admitShadows(sceneOf([omni('a', 10)])).places;
    expect(corners(places).join(' ')).toBe('0,0 0,682 682,0 682,682 1365,0 1365,682');
    for (const [i, lost] of [1 / 3, 2 / 3, 2 / 3].entries()) expect(places[5].rounding[i]).toBeCloseTo(lost, 9);
  });

  test('the largest on screen gets the largest slot, and lights past the last get none', () => {
    // One whole quarter is last in the grid and first by size; the other three are split in four.
    const scene = sceneOf(many(14, spot).reverse(), { atlasSplit: [2, 2, 2, 2, 1] });
    const plan = admitShadows(scene);
    expect(column(plan, 'resolution')).toEqual([0, ...Array(12).fill(504), 1016]);
    expect(corners(plan.places[0])).toEqual([[1028, 1028]]);
    expect(plan.lights[0]).toMatchObject({ reason: 'no-slot', rank: 14, illuminates: true });
    expect(explainVerdict(scene, plan, plan.lights[0])).toMatch(/13 slots.*light 14 of 14/);

    const [cure] = findCures(scene, DEFAULT_LIMITS, '13');
    expect([cure.label, cure.losers]).toEqual(['Set atlasSplit to null', ['0']]);
    expect(column(admitShadows(cure.apply(scene)), 'resolution')).toEqual(Array(14).fill(504));
  });

  test('lights that fill the screen keep their scene order', () => {
    expect(column(admitShadows(sceneOf([omni('far', 2.5), omni('near', 1)])), 'rank')).toEqual([1, 2]);
  });

  test('one cure turns on all that is off', () => {
    const scene = sceneOf([{ ...spot('a', 10), shadows: { enabled: false } }], { shadowsEnabled: false });
    const [cure] = findCures(scene, DEFAULT_LIMITS, 'a');
    expect(cure.label).toBe('Turn on castShadows and turn on shadowsEnabled');
    expect(admitShadows(cure.apply(scene)).sources).toHaveLength(1);
  });

  test('an adapter’s limit reduces it', () => {
    const plan = admitShadows(sceneOf([spot('a', 10)]), { maxTextureDimension2D: 1024 });
    expect(plan.lights[0]).toMatchObject({ status: 'reduced', resolution: 1016, bytes: 4 * MIB });
  });
});

describe('the picture’s aspect', () => {
  // A square view's side plane is 5 / √2 = 3.5 m from this light, which reaches 2 m. A 16:9 view holds it.
  const scene = sceneOf([omni('middle', 10), omni('aside', 10, 15)]);

  test('decides which lights are in view, and so the size of the others', () => {
    expect(column(admitShadows(scene), 'resolution')).toEqual([341, 341]);
    const square = planShadows(scene, {}, { aspect: 1 });
    expect(column(square, 'resolution')).toEqual([682, 0]);
    expect(square.lights[1].reason).toBe('out-of-view');
  });

  test('changes the shared admission only under these rules', () => {
    const wide = currentAdmission(scene, DEFAULT_LIMITS, 2);
    expect(currentAdmission(scene, DEFAULT_LIMITS, 1).sources).toHaveLength(1);
    const other = createScene({ lights: scene.lights });
    const before = currentAdmission(other, DEFAULT_LIMITS, 2);
    expect(currentAdmission(scene, DEFAULT_LIMITS, 2)).toBe(wide);
    expect(currentAdmission(other, DEFAULT_LIMITS, 1)).toBe(before);
  });

  test('takes no light’s shadow away in a conversion', () => {
    const converted = convertScene(sceneOf([omni('behind', -50)]), 'blitz3d');
    expect(converted.lights[0].shadows.enabled).toBe(true);
  });
});

describe('a directional light', () => {
  test('splits its map in quarters, between even and logarithmic spacing', () => {
    const plan = planShadows(sceneOf([sun({ numCascades: 4, shadowDistance: 81 })]));
    expect(plan.lights[0]).toMatchObject({ resolution: 512, layers: 4, bytes: 4 * MIB });
    expect(corners(plan.places[0]).join(' ')).toBe('0,0 0,512 512,0 512,512');
    // Halfway from 21, 41 and 61 to 3, 9 and 27.
    for (const [i, end] of [12, 25, 44, 81].entries()) expect(plan.views[0][i].slice.to).toBeCloseTo(end, 9);
  });

  test('holds a sphere about its slice, and in depth only the casters over it', () => {
    const entities = [
      { id: 'over', mesh: 'box', position: [0, 30, -5] },
      { id: 'beside', mesh: 'box', position: [100, 90, -5] },
      { id: 'floor', mesh: 'box', position: [0, -20, -5], castShadows: false },
    ];
    const [[view]] = planShadows(sceneOf([sun({ shadowDistance: 9 })], {}, { entities }), {}, { aspect: 1 }).views;
    // The centre is 5 m deep, and a far corner is 9, 9 and 4 m from that.
    expect(view.halfWidth).toBeCloseTo(Math.hypot(9, 9, 4), 9);
    expect(view.eye[1]).toBeCloseTo(30.6, 9);
    expect(view.far).toBeCloseTo(1.2, 9);
    const steps = dot(subtract(view.eye, CAMERA.position), view.up) / (2 * view.texelSize);
    expect(steps).toBeCloseTo(Math.round(steps), 6);
  });

  test('has one view of shadowBounds, whatever its cascades', () => {
    const shadowBounds = { enabled: true, halfExtents: [4, 1, 2] };
    const [views] = planShadows(sceneOf([sun({ numCascades: 4, shadowBounds })])).views;
    expect(views.map(({ viewport }) => viewport)).toEqual([{ x: 2, y: 2, width: 1020, height: 1020 }]);
    expect(views[0].halfWidth - views[0].texelSize / 2).toBeCloseTo(4, 9);
  });

  test('takes two bytes a texel in 16 bits', () => {
    expect(admitShadows(sceneOf([sun({ shadowType: 'SHADOW_PCF5_16F' })])).allocatedBytes).toBe(2 * MIB);
  });
});

test('what is not modelled, or would break, is named', () => {
  expect(codes(sceneOf([sun({}), spot('a', 10)]))).toEqual([]);
  for (const shadowType of ['SHADOW_VSM_16F', 'SHADOW_VSM_32F', 'SHADOW_PCSS_32F'])
    expect(codes(sceneOf([sun({ shadowType })]))).toEqual(['filter-not-modelled']);
  expect(codes(sceneOf([sun({ numCascades: 2, cascadeBlend: 0.1 })]))).toEqual(['dither-not-modelled']);
  expect(codes(sceneOf([{ ...spot('a', 10), outerAngle: 90 }]))).toEqual(['spot-too-wide']);
  expect(codes(sceneOf([], {}, { fog: { enabled: true } }))).toEqual(['fog-not-modelled']);
  expect(codes(sceneOf([{ ...spot('a', 10), direction: [0, -1, 0] }]))).toEqual(['depth-ties']);
  const tilted = (playcanvas) => sceneOf([{ ...spot('a', 10), direction: [0.1, -1, 0], shadows: { playcanvas } }]);
  expect([{}, { shadowBias: 0.3 }, { normalOffsetBias: 0.02 }].map(tilted).map(codes)).toEqual([
    ['depth-ties'],
    [],
    [],
  ]);
  expect(codes(sceneOf(many(13, (id) => sun({}, id))))).toEqual([]);
  expect(codes(sceneOf(many(14, (id) => sun({}, id))))).toEqual(['texture-units']);
  expect(codes(sceneOf(many(3, (id) => sun({ shadowResolution: 8192 }, id))))).toEqual(['over-budget']);
});
