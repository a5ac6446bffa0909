import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { exportBabylon } from './babylon.ts';

// parity/babylon runs this export in the real engine.

const exported = (light, settings = { rules: 'babylon' }) =>
  exportBabylon(
    createScene({ settings, lights: [{ id: 'a', type: 'spot', ...light }], entities: [{ id: 'b', mesh: 'box' }] }),
  );

test('a light’s name stays text', () => {
  const name = '"); alert(1); // </script>\n`x`\u2028';
  const { content } = exported({ name });
  expect(JSON.parse(/new SpotLight\((".*"), fromGltf\(0, 5, 0\)/.exec(content)[1])).toBe(name);
  expect(content).not.toMatch(/<\/script|\u2028/);
});

test('an exponential filter is set, and named as one that was not drawn', () => {
  const { content, omitted } = exported({ shadows: { babylon: { filter: 'FILTER_EXPONENTIALSHADOWMAP' } } });
  expect(content).toContain('generator.filter = ShadowGenerator.FILTER_EXPONENTIALSHADOWMAP;');
  expect(omitted).toContainEqual(expect.stringContaining('exponential'));
});

test('exposure scales the lights and not the ambient light', () => {
  const { content } = exported({ intensity: 3 }, { exposure: 4, ambient: [0.1, 0.2, 0.3] });
  expect(content).toContain('light.intensity = 12;');
  expect(content).toContain('scene.ambientColor = new Color3(0.1, 0.2, 0.3);');
});
