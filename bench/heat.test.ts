import { expect, test } from 'vitest';
import { hopeless } from './heat.ts';
import { result } from './testing/result.ts';

test('only a large scene that a peer has shown it cannot finish is left out', () => {
  const earlier = [
    result('three-objects', 1000, 'drag', 5000),
    result('three-objects', 10_000, 'drag', 500),
    result('three-instanced', 10_000, 'drag', 5),
    result('shadowscope-default', 10_000, 'drag', 500),
  ];
  const excuse = (contestant, scene) => hopeless({ contestant, scene }, earlier, 60);
  // Seven frames of ten times 500 ms.
  expect(excuse('three-objects', 100_000)).toMatch(/at 10,000 casters it needs 35 s/);
  expect(excuse('three-objects', 10_000)).toBeNull();
  expect(excuse('three-instanced', 100_000)).toBeNull();
  expect(excuse('babylon-objects', 100_000)).toBeNull();
  expect(excuse('shadowscope-default', 100_000)).toBeNull();
});
