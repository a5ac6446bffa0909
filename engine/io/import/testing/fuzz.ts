import fc from 'fast-check';
import { expect } from 'vitest';
import { parseScene } from '../../scene/parse.ts';
import { serializeScene } from '../../scene/serialize.ts';
import { open } from './files.ts';

/** Any of the inputs gives either a scene that can be saved and opened again, or an `InputError`. Both must occur. */
export async function expectSceneOrRefusal(inputs, numRuns = 400) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (files) => {
    const opened = await open(files).catch((error) => {
      if (error.name !== 'InputError') throw error;
    });
    if (opened) parseScene(serializeScene(opened.scene));
    outcomes.add(opened ? 'scene' : 'refusal');
  });
  await fc.assert(property, { seed: 20_240_611, numRuns });
  expect(outcomes).toEqual(new Set(['scene', 'refusal']));
}
