import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseScene } from '../../io/scene/parse.ts';
import { assetReference } from '../../scene/assets.ts';
import { encodeMesh } from '../../scene/mesh.ts';
import { createEntity, createScene } from '../../scene/schema.ts';
import { TRUTH_CAUSES } from '../../shadows/problems.ts';
import { explainProblem, findRemedies } from '../../shadows/remedies.ts';
import { blitz3dRules } from '../../shadows/rules/blitz3d/rules.ts';
import { registerRules } from '../../shadows/rules/registry.ts';
import { testGpu } from '../../testing/gpu.ts';
import { pixelOf } from '../../testing/pixels.ts';
import { edited, withSettings } from '../../testing/scenes.ts';
import { probedProblem, probePixel } from '../probe/index.ts';
import { isWrong, TRUTH_MARKS } from './marks.ts';
import { independentCount } from './testing/independentCount.ts';
import { plantedScene } from './testing/plantedScenes.ts';
import { traceTruth } from './traceTruth.ts';

const { context, renderer, draw } = await testGpu();
const SIZE = { width: 128, height: 80 };
/** Another seed gives other scenes: JUDGE_SEED=7 npx vitest run judge.gpu */
const SEED = 1000 * Number(process.env.JUDGE_SEED ?? 1);

async function trace(scene, size = SIZE) {
  await renderer.settle(scene, { ...size, mapsOnly: true });
  return traceTruth(renderer);
}

const firstCause = ({ causes }) => TRUTH_CAUSES.toSorted((a, b) => causes[b] - causes[a])[0];
const pixelAt = (index, { width }) => ({ x: index % width, y: Math.floor(index / width) });
const edits = (scene, problem) => findRemedies(scene, context.limits, problem).filter(({ apply }) => apply);
const problemOf = ({ lights: [{ lightId, evidence }] }, cause) => ({ lightId, cause, evidence: evidence[cause] });

/** The judge's verdicts beside those of the independent count. The renderer is left with the scene's picture. */
async function compare(scene) {
  const unshadowed = await draw(
    { ...scene, entities: scene.entities.map((entity) => ({ ...entity, receiveShadows: false })) },
    SIZE,
  );
  const counted = independentCount(scene, await draw(scene, SIZE), unshadowed);
  const truth = await traceTruth(renderer);
  const flagged = (i) => isWrong(TRUTH_MARKS[truth.marks[i]]);
  const where = (kind) => [...counted.keys()].filter((i) => counted[i] === kind);
  // The rasteriser may put a pixel's centre on either side of an edge that runs through it.
  const inside = (i) => [1, -1, SIZE.width, -SIZE.width].every((step) => counted[i + step] === 'right');
  const [wrong, right] = [where('wrong'), where('right').filter(inside)];
  return {
    truth,
    wrong: wrong.length,
    found: wrong.filter(flagged).length,
    right: right.length,
    slandered: right.filter(flagged).length,
  };
}

describe('against an independent count', () => {
  test('under 0.02% of sound pictures is flagged', async () => {
    let [tested, flagged] = [0, 0];
    for (const [i, type] of ['directional', 'spot', 'point'].flatMap((type) => [type, type, type]).entries()) {
      const { truth, wrong, right } = await compare(plantedScene(SEED + i, type));
      expect(right).toBeGreaterThan(3000);
      expect(wrong / right).toBeLessThan(0.001);
      tested += truth.tested;
      flagged += truth.wrong;
    }
    expect(flagged / tested).toBeLessThan(0.0002);
  });

  test.each(
    [
      ['acne', 'directional'],
      ['acne', 'point'],
      ['detached', 'directional'],
      ['detached', 'spot'],
      ['leak', 'directional'],
      ['leak', 'spot'],
      ['range', 'directional'],
      ['near', 'spot'],
      ['near', 'point'],
      ['side', 'directional'],
      ['side', 'point'],
      ['cut-out', 'directional'],
      ['cut-out', 'spot'],
      ['normals', 'directional'],
    ].map((row, i) => [...row, SEED + 100 + i]),
  )('%s under a %s light is found and named, by the probe too', async (cause, type, seed) => {
    const { truth, wrong, found, right, slandered } = await compare(plantedScene(seed, type, cause));
    expect(wrong).toBeGreaterThan(20);
    expect(found / wrong).toBeGreaterThanOrEqual(0.95);
    expect(slandered).toBeLessThanOrEqual(Math.ceil(0.0002 * right));
    expect(firstCause(truth)).toBe(cause);

    for (const mark of [cause, 'penumbra', 'right'].filter((name) => truth.marks.includes(TRUTH_MARKS.indexOf(name)))) {
      const [light] = (await probePixel(renderer, pixelAt(truth.marks.indexOf(TRUTH_MARKS.indexOf(mark)), SIZE)))
        .lights;
      expect(light).toMatchObject(mark === cause ? { mark, cause } : { mark });
    }
  });
});

describe('cures', () => {
  // Biases are cured by tuning, which has its own tests. The last column is how many edits must be offered.
  test.each([
    ['leak', 'directional', 1],
    ['texels', 'directional', 1],
    ['range', 'directional', 1],
    ['near', 'point', 1],
    ['side', 'spot', 2],
    ['cut-out', 'directional', 2],
    ['normals', 'directional', 2],
    ['step', 'directional', 1],
  ])('each edit offered for %s under a %s light removes it', async (cause, type, count) => {
    const scene = plantedScene(SEED + 200, type, cause);
    const before = await trace(scene);
    expect(firstCause(before)).toBe(cause);
    const remedies = edits(scene, problemOf(before, cause));
    expect(remedies.length).toBeGreaterThanOrEqual(count);
    for (const { label, apply } of remedies) {
      const after = await trace(apply(scene));
      expect.soft(after.causes[cause], label).toBeLessThan(before.causes[cause] / 4);
      expect.soft(after.wrong, label).toBeLessThan(before.wrong - before.causes[cause] / 2);
    }
  });

  test('a dark line along a lit wall’s foot is wrong, since the wall stands between it and any shadow', async () => {
    const scene = createScene({
      settings: { contactHardening: false, cascadeFitting: false },
      camera: { position: [0, 0.3, 0.3] },
      lights: [{ id: 'light', type: 'directional', direction: [0, -1, -0.1] }],
      entities: [
        { id: 'floor', mesh: 'plane', scale: [4, 1, 4] },
        { id: 'wall', mesh: 'box', position: [0, 1.5, -0.5], scale: [10, 3, 1] },
      ],
    });
    const truth = await trace(scene);
    expect(truth.falselyDark).toBeGreaterThanOrEqual(SIZE.width);
    expect(truth.penumbra).toBe(0);
    const problem = problemOf(truth, 'acne');
    expect(explainProblem(scene, problem)).toMatch(/lit side of wall/);
    expect((await trace(edits(scene, problem)[0].apply(scene))).wrong).toBe(0);
  });

  const glazed = (opacity) =>
    createScene({
      settings: { shadowDistance: 20, antialias: false, toneMapping: 'none' },
      camera: { position: [3, 6, 6] },
      lights: [{ id: 'light', type: 'directional', direction: [1, -1, 0], shadows: { resolution: 512, cascades: 2 } }],
      entities: [
        { id: 'floor', mesh: 'plane', scale: [20, 1, 20] },
        {
          id: 'pane',
          mesh: 'box',
          position: [-2, 2, 0],
          scale: [2, 0.05, 2],
          material: { alphaMode: 'blend', opacity },
        },
      ],
    });
  async function probeOrigin(scene) {
    await draw(scene, SIZE);
    return (await probePixel(renderer, pixelOf(scene.camera, SIZE, [0, 0, 0]))).lights[0];
  }

  test('a pane too transparent to cast is named, is not held against the map, and casts once cured', async () => {
    const scene = glazed(0.45);
    const light = await probeOrigin(scene);
    expect(light).toMatchObject({ mark: 'right', cause: 'transparent', visibility: 1 });
    expect(light.explanation).toMatch(/pane is in the way.*opacity of 45% is below its cut-off of 50%/);
    expect(await traceTruth(renderer)).toMatchObject({ wrong: 0, warnings: [expect.stringContaining('pane')] });
    const [{ apply }] = edits(scene, probedProblem(light));
    expect(await probeOrigin(apply(scene))).toMatchObject({ mark: 'right', cause: null, visibility: 0 });
  });

  test('a smooth-shaded triangle that faces away from the light is explained, until its normals are straightened', async () => {
    // A ridge with slopes of 45° and normals that all point up. The sun is 30° high, so it misses the far slope.
    const bytes = encodeMesh({
      positions: Float32Array.of(-3, 0, -3, -3, 0, 3, -1, 2, -3, -1, 2, 3, 2, -1, -3, 2, -1, 3),
      normals: Float32Array.from(Array(6).fill([0, 1, 0]).flat()),
      indices: Uint32Array.of(0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5),
    });
    const mesh = assetReference(bytes);
    const base = edited(glazed(1), 'lights', 'light', { direction: [Math.sqrt(3), -1, 0] });
    const entities = [createEntity({ id: 'ridge', mesh, position: [0, -1, 0] })];
    const scene = { ...base, entities, assets: { [mesh]: { type: 'mesh', name: '', bytes } } };
    const light = await probeOrigin(scene);
    expect(light).toMatchObject({
      mark: 'right',
      cause: 'normals',
      explanation: expect.stringContaining('terminator'),
    });
    expect((await probeOrigin(edits(scene, probedProblem(light))[0].apply(scene))).finding).toBe('facing-away');
  });

  test('a cut-out that its cut-off takes away is named, and casts once cured', async () => {
    const scene = edited(glazed(0.3), 'entities', 'pane', {
      material: createEntity({ id: 'a', material: { alphaMode: 'mask', opacity: 0.3 } }).material,
    });
    const light = await probeOrigin(scene);
    expect(light.explanation).toMatch(/pane is in the way, but is cut out/);
    expect((await probeOrigin(edits(scene, probedProblem(light))[0].apply(scene))).visibility).toBe(0);
  });

  test.each([
    ['solid', 0.2, 'falselyDark'],
    ['none', 0.9, 'falselyLit'],
  ])(
    'where see-through casters cast as %s, a pane of opacity %d is wrong until cured',
    async (blended, opacity, kind) => {
      registerRules(blended, {
        ...blitz3dRules,
        casting: (...given) => ({ ...blitz3dRules.casting(...given), blended }),
      });
      const scene = withSettings(glazed(opacity), { rules: blended });
      const truth = await trace(scene);
      expect(truth.causes.transparent).toBeGreaterThan(Math.max(100, 0.9 * truth[kind]));
      expect((await trace(edits(scene, problemOf(truth, 'transparent'))[0].apply(scene))).wrong).toBe(0);
    },
  );
});

const CASES = new URL('../../../../shared/cases/wrong-shadows/', import.meta.url);

describe.skipIf(!existsSync(CASES))('the reported faults (skipped without ../shared)', () => {
  /** With these on, the default rules draw the scenes right. */
  const UNREMEDIED = {
    faceNormalBias: false,
    contactHardening: false,
    cutOutCoverage: false,
    nearClamping: false,
    cascadeFitting: false,
  };
  const FULL = { width: 480, height: 300 };
  const open = (name, settings) =>
    withSettings(parseScene(readFileSync(new URL(`${name}.json`, CASES), 'utf8')).scene, {
      antialias: false,
      ...settings,
    });

  test.each([
    ['cut-out', [240, 200], 'cut-out', /lets about (5[5-9]|6\d)% of the light through/],
    ['thin-wall', [200, 151], 'leak', /wall is in the way/],
    ['bulb-at-wall', [300, 160], 'near', /wall is in the way.*near plane/],
    ['bent-normals', [150, 150], 'normals', /shading normals/],
    ['glass', [170, 170], 'transparent', /pane0 is in the way.*45%/],
  ])('the probe explains %s', async (name, [x, y], cause, words) => {
    await draw(open(name, UNREMEDIED), FULL);
    const [light] = (await probePixel(renderer, { x, y })).lights;
    expect(light).toMatchObject({ cause, explanation: expect.stringMatching(words) });
  });

  test('the step between cascades is reported, with blending as its cure', async () => {
    const scene = open('cascade-step');
    const truth = await trace(scene, FULL);
    expect(truth.causes.step).toBeGreaterThan(0.9 * truth.wrong);
    expect(edits(scene, problemOf(truth, 'step'))[0].apply(scene).settings.cascadeBlending).toBe(true);
  });
});
