import { transformSync } from 'esbuild';
import * as pc from 'playcanvas';
import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { exportPlayCanvas } from './playcanvas.ts';

/** Runs the export with PlayCanvas's own transforms, and keeps each light component's options. */
function run(scene) {
  class Entity extends pc.GraphNode {
    addComponent(type, options) {
      this[type] = options;
    }
  }
  const module = { exports: {} };
  const { code } = transformSync(exportPlayCanvas(scene).content, { format: 'cjs' });
  new Function('module', 'require', code)(module, () => ({ ...pc, Entity }));
  const app = { scene: { lighting: {} }, root: new Entity() };
  return { lighting: app.scene.lighting, entities: module.exports.addLights(app) };
}

test.each([[[0, -1, 0]], [[0, 1, 0]], [[0.6, 0, -0.8]], [[-0.48, -0.6, 0.64]]])(
  'a light shines along %j',
  (direction) => {
    const [entity] = run(createScene({ lights: [{ id: 'a', type: 'spot', direction }] })).entities;
    expect(entity.up.clone().mulScalar(-1).distance(new pc.Vec3(direction))).toBeLessThan(1e-6);
  },
);

test('settings arrive as they are, and a name stays text', () => {
  const name = '</script>"\n` */';
  const playcanvas = { shadowType: 'SHADOW_PCSS_32F', numCascades: 3, shadowBias: 0.25 };
  const scene = createScene({
    settings: { rules: 'playcanvas', playcanvas: { atlasSplit: [2, 1, 3] } },
    lights: [{ id: 'a', name, type: 'directional', intensity: 2 * Math.PI, shadows: { playcanvas } }],
  });
  const { lighting, entities } = run(scene);
  expect(lighting).toMatchObject({ atlasSplit: [2, 1, 3], shadowType: pc.SHADOW_PCF3_32F });
  expect(entities[0].light).toMatchObject({ ...playcanvas, shadowType: pc.SHADOW_PCSS_32F, intensity: 2 });
  expect(entities[0].name).toBe(name);
  expect(exportPlayCanvas(scene).content).not.toContain('</script>');
});

test('from other rules, only the lights that had maps cast, at about their sizes', () => {
  const { lighting, entities } = run(createScene({ lights: ['a', 'b'].map((id) => ({ id, type: 'spot' })) }));
  expect(entities.map(({ light }) => light.castShadows)).toEqual([true, false]);
  expect(lighting.shadowAtlasResolution).toBe(2048);
});
