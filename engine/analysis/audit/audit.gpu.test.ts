import { expect, test } from 'vitest';
import { withShadows } from '../../scene/lights.ts';
import { createScene } from '../../scene/schema.ts';
import { admitShadows } from '../../shadows/planner.ts';
import { testGpu } from '../../testing/gpu.ts';
import { percentOf } from '../truth/marks.ts';
import { traceTruth } from '../truth/traceTruth.ts';
import { auditLevel } from './auditLevel.ts';
import { auditPage } from './page.ts';
import { ground, isInRoom, litRoom } from './testing/levels.ts';
import { tuneLevel } from './tuneLevel.ts';
import { sceneInView } from './views.ts';

const { renderer } = await testGpu();
const SIZE = { width: 64, height: 36 };
const [west, east] = [litRoom('west', -4), litRoom('east', 4)];
/** The scene's camera is outside, and sees into neither room. */
const level = ({ settings = {}, ...fields } = {}) =>
  createScene({
    settings: { shadowLightLimit: 2, antialias: false, ...settings },
    entities: [ground(12.4, 4.4), ...west.entities, ...east.entities],
    lights: [west.lamp, east.lamp],
    ...fields,
  });
/** This much bias lifts the crate's shadow off the floor. */
const PLANTED = { depthBias: 0.9 };
const audit = (scene, options = {}) => auditLevel(renderer, scene, { ...SIZE, maxViews: 15, ...options });
const causes = ({ findings }) => findings.map(({ cause, problem }) => `${cause} ${problem.lightId}`).sort();

test('passes a sound level, and reports its peak of bytes', async () => {
  const { findings, wrongPercent, views, peak } = await audit(level());
  expect([findings, wrongPercent]).toEqual([[], 0]);
  expect(views.filter(({ tested }) => tested > 0).length).toBeGreaterThan(8);
  expect(peak.bytes).toBe(2 * 256 ** 2 * 4);
});

test('finds a fault in a closed room once, with a view that shows it, and tuning over all views cures it', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const scene = withShadows(level({ lights: [west.lamp, { ...east.lamp, name }] }), 'east', PLANTED);
  const result = await audit(scene, { pictures: true });
  const [finding] = result.findings;
  expect(causes(result)).toEqual(['detached east']);
  expect(isInRoom(finding.position, [4.7, 0, 0.5], 1.2)).toBe(true);
  expect(finding.seenIn).toBeGreaterThan(1);

  await renderer.settle(sceneInView(scene, finding.view), { ...SIZE, mapsOnly: true });
  const truth = await traceTruth(renderer);
  expect(percentOf(truth.causes.detached, truth)).toBe(finding.wrongPercent);

  const page = auditPage(result, name);
  // The plan, the view and its marks.
  expect(page.match(/"data:image\/png;base64,/g)).toHaveLength(3);
  expect(page).not.toMatch(/<img src=x|<script|https?:/);

  const tuned = await tuneLevel(renderer, scene, { ...SIZE, maxViews: 15 });
  expect(tuned.before.wrongPercent).toBe(result.wrongPercent);
  expect(tuned.after.viewsOverTarget).toBe(0);
  expect(tuned.scene.lights[0]).toBe(scene.lights[0]);
  expect(tuned.scene.lights[1].shadows.depthBias).toBeLessThan(0.1);
});

test('finds a fault at one moment of a clip, and none without the clip', async () => {
  // Only at 1 s is the card so near the bulb that it is inside the map's near plane.
  const card = { id: 'card', mesh: 'plane', position: [4, 2, 0], scale: [0.002, 1, 0.002] };
  const track = { target: 'card', property: 'position', times: [0, 1, 2], values: [4, 2, 0, 4, 2.797, 0, 4, 2, 0] };
  const scene = level({
    settings: { nearClamping: false },
    entities: [ground(12.4, 4.4), ...east.entities, card],
    lights: [east.lamp],
    animation: { clips: [{ id: 'lift', tracks: [track] }] },
  });
  expect((await audit(scene, { maxViews: 5 })).findings).toEqual([]);
  const { findings } = await audit(scene, { maxViews: 5, over: 'clip', steps: 3 });
  expect(findings.map(({ cause, view }) => [cause, view.moment])).toEqual([['near', { time: 1 }]]);
});

test('tells a shadow that pops from one that is always lost', async () => {
  const lamps = [-2, 2].map((x) => ({ ...east.lamp, id: `${x}`, position: [x, 2.8, 0] }));
  const crates = [-2, 2].map((x) => ({ id: `crate${x}`, mesh: 'box', position: [x, 1, 0], scale: [0.8, 0.2, 0.8] }));
  const hall = (lightPolicy) =>
    level({ settings: { shadowLightLimit: 1, lightPolicy }, lights: lamps, entities: [ground(8, 6), ...crates] });
  expect(causes(await audit(hall('submitted'), { maxViews: 9 }))).toEqual(['no-map 2']);

  const scene = hall('nearest-camera-first');
  const popping = await audit(scene, { maxViews: 9 });
  expect(causes(popping)).toEqual(['pop -2', 'pop 2']);
  for (const { pop, problem } of popping.findings) {
    // The nearer lamp has the map, so it changes hands on the plane between them.
    expect(Math.abs(pop.with.position[0])).toBeLessThan(0.05);
    const holders = [pop.with, pop.without].map((camera) => admitShadows({ ...scene, camera }).sources[0].id);
    expect(holders.map((id) => id === problem.lightId)).toEqual([true, false]);
  }
});

test('reports its progress, and stops when it is cancelled', async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (done) => seen.push(done) === 3 && controller.abort(new Error('cancelled'));
  await expect(audit(level(), { signal: controller.signal, onProgress })).rejects.toThrow('cancelled');
  expect(seen).toHaveLength(3);
  expect(seen[0] < seen[1] && seen[1] < seen[2] && seen[2] < 1).toBe(true);
});
