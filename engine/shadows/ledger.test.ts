import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../testing/random.ts';
import { Ledger } from './ledger.ts';
import { planShadows } from './planner.ts';
import { anyScene, sceneWith } from './testing/scenes.ts';

const MIB = 1048576;
const planOf = (lights, settings) => planShadows(sceneWith(lights, { shadowLightLimit: 4, ...settings }));

/** A device that keeps its own count, and objects to a map made over budget, or destroyed twice or while in use. */
function device({ refuses = () => false } = {}) {
  const maps = new Set();
  const state = { budget: 0, frame: 0, finished: 0, created: 0 };
  const bytes = () => [...maps].reduce((sum, map) => sum + map.resolution ** 2 * map.layers * 4, 0);
  const ledger = new Ledger({
    create({ id, width, layers }) {
      const map = { id, resolution: width, layers, lastUse: 0 };
      maps.add(map);
      state.created++;
      expect(bytes()).toBeLessThanOrEqual(state.budget);
      return map;
    },
    destroy(map) {
      expect(maps.delete(map)).toBe(true);
      expect(map.lastUse).toBeLessThanOrEqual(state.finished);
    },
  });
  function draw(plan, hold) {
    state.budget = plan.budgetBytes;
    ledger.reconcile(plan, ++state.frame, hold);
    for (const map of [...maps].filter(refuses)) ledger.markRefused(map);
    for (const { id } of plan.sources) if (ledger.mapOf(id)) ledger.mapOf(id).resource.lastUse = state.frame;
    ledger.markSubmitted();
  }
  function finish(frames = Infinity) {
    state.finished = Math.min(state.finished + frames, state.frame);
    return ledger.markFinished(state.finished);
  }
  function run(plan, frames, hold) {
    for (let i = 0; i < frames; i++) {
      draw(plan, hold);
      finish();
    }
  }
  const mebibytes = () => ['queued', 'live', 'retiring'].map((name) => ledger.snapshot()[`${name}Bytes`] / MIB);
  const held = () => [...maps].map(sizeOf).sort();
  return { ledger, state, bytes, draw, finish, run, mebibytes, held };
}

const sizeOf = ({ id, layers, resolution }) => `${id} ${layers}x${resolution}`;

test('a map is queued until its first frame is finished, and retiring until its last is', () => {
  const gpu = device();
  const [high, ultra] = ['high', 'ultra'].map((quality) => planOf(['directional'], { quality }));
  gpu.draw(high);
  gpu.draw(high);
  expect(gpu.mebibytes()).toEqual([64, 0, 0]);
  expect(gpu.finish(1)).toBe(true);
  expect(gpu.mebibytes()).toEqual([0, 64, 0]);
  gpu.draw(ultra);
  expect(gpu.mebibytes()).toEqual([256, 0, 64]);
  gpu.finish(1);
  expect(gpu.mebibytes()).toEqual([256, 0, 0]);
  expect(gpu.ledger.settled).toBe(false);
  gpu.finish(1);
  expect(gpu.mebibytes()).toEqual([0, 256, 0]);
  expect(gpu.ledger.settled).toBe(true);
  gpu.draw(ultra);
  expect(gpu.finish()).toBe(false);
});

test('with the budget exactly full, a source waits for retirement and then gets every byte', () => {
  const gpu = device();
  const [high, ultra] = ['high', 'ultra'].map((quality) => planOf(['directional', 'directional'], { quality }));
  gpu.draw(high);
  gpu.draw(ultra);
  expect(gpu.mebibytes()).toEqual([256, 0, 128]);
  expect(gpu.ledger.snapshot().waiting).toEqual(['b']);
  expect(gpu.ledger.mapOf('b')).toBeUndefined();
  gpu.run(ultra, 2);
  expect(gpu.mebibytes()).toEqual([0, 512, 0]);
});

test('a small map does not jump the queue', () => {
  const gpu = device();
  gpu.draw(planOf([{ id: 'old' }], { budgetMiB: 65 }));
  gpu.draw(planOf(['directional', 'spot'], { budgetMiB: 65 }));
  expect(gpu.ledger.snapshot().waiting).toEqual(['a', 'b']);
  expect(gpu.held()).toEqual(['old 1x2048']);
});

test('a change of rank alone allocates nothing', () => {
  const gpu = device();
  gpu.run(planOf(['spot', 'point']), 1);
  gpu.run(planOf(['spot', { type: 'point', shadows: { priority: 1 } }]), 1);
  expect(gpu.state.created).toBe(2);
});

test('held maps retire that many frames later, or at once when the hold is lifted', () => {
  const gpu = device();
  const [one, none] = [planOf(['spot']), planOf([])];
  gpu.run(one, 1);
  gpu.run(none, 3, 3);
  expect([gpu.bytes(), gpu.ledger.holding]).toEqual([16 * MIB, true]);
  gpu.run(none, 1, 3);
  expect([gpu.bytes(), gpu.ledger.holding]).toEqual([0, false]);

  gpu.run(one, 1);
  gpu.run(none, 1, 1000);
  gpu.run(none, 1, 0);
  expect(gpu.bytes()).toBe(0);
});

test('a refused map is halved until the device takes it, and stays so until the plan asks for another size', () => {
  let largest = 512;
  const gpu = device({ refuses: (map) => map.resolution > largest });
  const plan = planOf(['spot']);
  gpu.run(plan, 8);
  expect([gpu.held(), gpu.state.created, gpu.ledger.settled]).toEqual([['a 1x512'], 3, true]);
  expect(gpu.ledger.wasRefused('a')).toBe(true);
  expect(plan.sources[0].resolution).toBe(2048);

  largest = 8192;
  gpu.run(planOf(['spot'], { quality: 'ultra' }), 1);
  expect([gpu.held(), gpu.ledger.wasRefused('a')]).toEqual([['a 1x4096'], false]);
});

test('a light refused at every size gives up, and holds no other back', () => {
  const gpu = device({ refuses: (map) => map.id === 'a' });
  gpu.run(planOf(['spot', 'spot']), 8);
  expect(gpu.held()).toEqual(['b 1x2048']);
  expect([gpu.ledger.settled, gpu.ledger.isWaiting('a'), gpu.ledger.wasRefused('a')]).toEqual([true, false, true]);
});

test('a refusal that arrives after its map has retired lowers nothing', () => {
  const gpu = device();
  const plan = planOf(['spot']);
  gpu.state.budget = plan.budgetBytes;
  gpu.ledger.reconcile(plan, ++gpu.state.frame);
  const { resource } = gpu.ledger.mapOf('a');
  gpu.draw(planOf([]), 5);
  gpu.ledger.markRefused(resource);
  gpu.ledger.markRefused(resource);
  gpu.run(plan, 1);
  expect(gpu.held()).toEqual(['a 1x2048']);
});

test('after any edits on a lagging GPU, no allocation passed the budget, and the maps settle on the plan', () => {
  const edit = fc.record({ scene: anyScene, full: fc.boolean(), finishes: fc.nat(2), hold: fc.constantFrom(0, 0, 2) });
  let waits = 0;
  const check = ({ edits }) => {
    const gpu = device();
    let plan = null;
    for (const { scene, full, finishes, hold } of edits) {
      plan = planShadows(scene);
      if (full) plan = { ...plan, budgetBytes: plan.allocatedBytes };
      gpu.draw(plan, hold);
      const { queuedBytes, liveBytes, retiringBytes, waiting } = gpu.ledger.snapshot();
      expect(queuedBytes + liveBytes + retiringBytes).toBe(gpu.bytes());
      expect(waiting).toEqual(plan.sources.map(({ id }) => id).filter((id) => !gpu.ledger.mapOf(id)));
      waits += waiting.length;
      gpu.finish(finishes);
    }
    gpu.run(plan, 2);
    expect([gpu.held(), gpu.ledger.settled]).toEqual([plan.sources.map(sizeOf).sort(), true]);
    const { created } = gpu.state;
    gpu.run(plan, 3);
    expect(gpu.state.created).toBe(created);
    gpu.ledger.destroy();
    expect(gpu.bytes()).toBe(0);
  };
  forAll({ edits: fc.array(edit, { minLength: 2, maxLength: 8 }) }, check, 120);
  expect(waits).toBeGreaterThan(20);
});
