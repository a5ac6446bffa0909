import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createScene, readReply, withFieldAt } from '../../../engine/index.ts';
import { linked, named, yard } from '../../../link/testing/threePage.ts';
import { edit, getScene, redo, startDocument, undo } from '../../editor/document.ts';
import { stopMotion, useView } from '../../editor/view.ts';
import { withChangesAgain } from './changes.ts';
import { Follower } from './follower.ts';
import { useChanges, useLink } from './store.ts';

vi.hoisted(() => vi.stubGlobal('sessionStorage', { getItem: () => null, setItem() {} }));

const BIAS = ['lights', 'sun', 'shadows', 'three', 'bias'];
const PLACE = ['entities', 'crate', 'position'];
const set = (path, value) => edit('Edit', (scene) => withFieldAt(scene, path, value));
const statuses = () => useChanges.getState().changes.map(({ status }) => status);
const eventually = (read) => expect.poll(read, { interval: 10, timeout: 60_000 });
const crate = () => named(getScene(), 'Crate');

let [page, session, follower] = [];
const port = {
  load: 0,
  async ask(request) {
    page.draw(page.renderer);
    return readReply(structuredClone(await session.answer(request)));
  },
  close() {},
};

function loadPage(change = () => {}) {
  page = yard();
  change(page);
  session = linked(page).session;
  port.load++;
}

beforeEach(async () => {
  startDocument(createScene());
  useChanges.setState({ changes: [] });
  useLink.setState({ paused: false });
  loadPage();
  follower = new Follower(port);
  void follower.run();
  await eventually(crate).toBeDefined();
});
afterEach(() => follower.stop());

test('an edit reaches the page, and undo takes it back without undoing what the page has moved', async () => {
  set(BIAS, -0.002);
  await eventually(statuses).toEqual(['applied']);
  expect(page.sun.shadow.bias).toBe(-0.002);
  page.crate.position.x = 4;
  await eventually(() => crate().position).toEqual([4, 2, 0]);
  undo();
  await eventually(statuses).toEqual([]);
  expect([page.sun.shadow.bias, crate().position]).toEqual([0, [4, 2, 0]]);
  redo();
  await eventually(() => page.sun.shadow.bias).toBe(-0.002);
});

test('the page’s echo of an edit does not replace what was typed', async () => {
  set(['lights', 'sun', 'direction'], [3, -4, 0]);
  await eventually(statuses).toEqual(['applied']);
  page.crate.position.x = 1;
  await eventually(() => crate().position[0]).toBe(1);
  expect(getScene().lights[0].direction).toEqual([3, -4, 0]);
  expect(page.sun.target.position.clone().sub(page.sun.position).normalize().toArray()).toEqual(
    [0.6, -0.8, 0].map((part) => expect.closeTo(part)),
  );
});

test('while paused, edits go out and movement does not come in', async () => {
  await follower.pause();
  page.crate.position.x = 4;
  set(BIAS, -0.002);
  await eventually(statuses).toEqual(['applied']);
  expect(crate().position).toEqual([0, 2, 0]);
  useLink.setState({ paused: false });
  await eventually(() => crate().position).toEqual([4, 2, 0]);
});

test('after a reload, a change is either in the page’s code or can be applied again', async () => {
  set(BIAS, -0.002);
  set(PLACE, [1, 2, 3]);
  await eventually(statuses).toEqual(['applied', 'applied']);
  loadPage(({ sun }) => (sun.shadow.bias = -0.002));
  await eventually(statuses).toEqual(['kept', 'lost']);
  expect(crate().position).toEqual([0, 2, 0]);
  edit('Again', (scene) => withChangesAgain(scene, useChanges.getState().changes));
  await eventually(statuses).toEqual(['kept', 'applied']);
  expect(page.crate.position.toArray()).toEqual([1, 2, 3]);
});

test('an edit that the page has no property for stays in the editor, and says so', async () => {
  set(['lights', 'sun', 'shadows', 'tint'], [1, 0, 0]);
  await eventually(statuses).toEqual(['refused']);
  page.sun.intensity = 5;
  await eventually(() => getScene().lights[0].intensity).toBe(5);
  expect(getScene().lights[0].shadows.tint).toEqual([1, 0, 0]);
});

test('a tool that needs a still frame pauses a page that is moving', async () => {
  const moving = setInterval(() => page.crate.position.x++, 1);
  onTestFinished(() => clearInterval(moving));
  await eventually(() => useView.getState().following).toBe(true);
  stopMotion();
  expect(useLink.getState().paused).toBe(true);
});
