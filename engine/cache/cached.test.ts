import { signal } from '@preact/signals-core';
import { expect, test } from 'vitest';
import { cached, stable } from './cached.ts';
import { sameBytes, sameItems } from './equality.ts';
import { Tracked } from './tracked.ts';

test('a cached function runs again only for a new argument, or after a signal that it read changes', () => {
  const [read, unread] = [signal(1), signal(1)];
  let runs = 0;
  const sum = cached((list, other) => {
    runs++;
    return list[0] + other.value;
  });
  const list = [10];
  expect([sum(list, read), sum(list, read), runs]).toEqual([11, 11, 1]);
  unread.value = 2;
  expect([sum(list, read), runs]).toEqual([11, 1]);
  read.value = 5;
  expect([sum(list, read), runs]).toEqual([15, 2]);
  expect([sum([10], read), runs]).toEqual([15, 3]);
});

test('given a tracked record, a cached function depends only on the fields that it read', () => {
  const record = new Tracked();
  const list = [1];
  let runs = 0;
  const length = cached((fields) => {
    runs++;
    return fields.list.length;
  });
  expect([length(record.update({ list, other: 1 })), length(record.update({ list, other: 2 })), runs]).toEqual([
    1, 1, 1,
  ]);
  list.push(2);
  expect(length(record.update({ list, other: 2 }, 'list'))).toBe(2);
  expect([length(record.update({ list: [], other: 2 })), runs]).toEqual([0, 3]);
});

test('equal values keep the identity of the first', () => {
  const keep = stable(sameItems);
  const first = keep([1, 2]);
  expect(keep([1, 2])).toBe(first);
  expect(keep([1, 3])).toEqual([1, 3]);
});

test('bytes are compared by content and length', () => {
  const bytes = (...words) => Uint32Array.from(words).buffer;
  expect([bytes(1, 2), bytes(1, 3), bytes(1)].map((other) => sameBytes(bytes(1, 2), other))).toEqual([
    true,
    false,
    false,
  ]);
});
