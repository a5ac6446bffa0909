import { expect, test } from 'vitest';
import { HLSL_EXAMPLES } from '../samples/hlslExamples.ts';
import { createScene } from '../scene/schema.ts';
import { decodeLink, encodeLink, parseScene, serializeScene } from './index.ts';

test('a scene file and a link carry a shader’s language, which is WGSL if left out', () => {
  const scene = createScene({ shaders: [HLSL_EXAMPLES[0], { id: 'plain' }] });
  for (const { scene: read } of [parseScene(serializeScene(scene)), decodeLink(encodeLink(scene))])
    expect(read.shaders.map(({ language }) => language)).toEqual(['hlsl', 'wgsl']);
});
