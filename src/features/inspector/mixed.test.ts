import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { getScene, startDocument } from '../../editor/document.ts';
import { commitField } from './commit.ts';
import { MIXED } from './mixed.ts';
import { describeItem } from './sections.ts';
import { otherItems, shownItem } from './subject.ts';

const LIGHTS = { kind: 'light', ids: ['a', 'b'] };
const ENTITIES = { kind: 'entity', ids: ['a', 'b'] };
const flatten = (section) => [section, ...section.sections.flatMap(flatten)];

function sectionsOf(subject) {
  const scene = getScene();
  return flatten(describeItem(scene, subject.kind, shownItem(scene, subject), otherItems(scene, subject)));
}
const fieldsOf = (subject) => sectionsOf(subject).flatMap(({ fields }) => fields);
const mixedPaths = (subject) =>
  fieldsOf(subject)
    .filter(({ value }) => [value].flat().includes(MIXED))
    .map(({ path }) => path.join('.'));

beforeEach(() => {
  const material = { type: 'standard', maps: { normal: { image: 'builtin:tiles' } } };
  startDocument(
    createScene({
      lights: [
        { id: 'a', type: 'spot', color: [1, 0.2, 0.3], cookie: 'builtin:window', shadows: { enabled: false } },
        { id: 'b', type: 'point', color: [1, 0.5, 0.6] },
      ],
      entities: [
        { id: 'a', mesh: 'box', parent: 'c', scale: [2, 1, 1], particles: {}, material },
        { id: 'b', mesh: 'box', material: { type: 'standard' } },
        { id: 'c' },
      ],
    }),
  );
});

test('exactly the fields and sections that differ are mixed', () => {
  expect(mixedPaths(LIGHTS)).toEqual(['type', 'color', 'cookie', 'shadows.enabled']);
  expect(mixedPaths(ENTITIES)).toEqual(['parent', 'scale', 'material.maps.normal']);
  expect(sectionsOf(ENTITIES).filter(({ mixed }) => mixed)).toMatchObject([{ title: 'Particles' }]);
  expect(mixedPaths({ kind: 'light', ids: ['a'] })).toEqual([]);
});

test('a value for one channel leaves each light its other two', () => {
  const colour = fieldsOf(LIGHTS).find(({ label }) => label === 'Colour');
  expect(colour.value).toEqual([1, MIXED, MIXED]);
  commitField(LIGHTS, colour, colour.value.with(1, 0.5));
  expect(getScene().lights.map(({ color }) => color)).toEqual([
    [1, 0.5, 0.3],
    [1, 0.5, 0.6],
  ]);
});
