import fc from 'fast-check';
import { createScene } from '../../scene/schema.ts';
import { triple } from '../../testing/random.ts';

/** Lights are named a, b, c and so on. One given as a word is a plain light of that type. */
export function sceneWith(lights, settings = {}, rest = {}) {
  const named = lights.map((light, i) => ({
    id: String.fromCharCode(97 + i),
    ...(typeof light === 'string' ? { type: light } : { type: 'spot', ...light }),
  }));
  return createScene({ settings, lights: named, ...rest });
}

export const limitsOf = (textures, texels = 8192) => ({
  maxSampledTexturesPerShaderStage: textures,
  maxTextureDimension2D: texels,
});

const mostly = (usual, other) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 7 }, { arbitrary: other, weight: 2 });

/** Priorities and positions come from small sets, so that ties are common. */
const anyLight = fc.record({
  type: fc.constantFrom('directional', 'spot', 'point'),
  enabled: mostly(true, fc.boolean()),
  position: triple(fc.integer({ min: -2, max: 2 })),
  shadows: fc.record({
    enabled: mostly(true, fc.boolean()),
    priority: mostly(0, fc.integer({ min: -2, max: 2 })),
    resolution: mostly(null, fc.constantFrom(256, 512, 4096, 8192)),
    cascades: mostly(null, fc.integer({ min: 1, max: 4 })),
  }),
});

export const anyScene = fc
  .record({
    lights: fc.array(anyLight, { maxLength: 12, size: 'max' }),
    mode: mostly('extended', fc.constantFrom('extended', 'original')),
    quality: fc.constantFrom('off', 'low', 'medium', 'high', 'high', 'ultra', 'ultra'),
    lightPolicy: fc.constantFrom('submitted', 'nearest-camera-first', 'nearest-per-entity'),
    limit: fc.integer({ min: 1, max: 8 }),
    budgetMiB: fc.constantFrom(512, 512, 256, 100.3, 64, 17, 1.5, 0.25, 0.1),
    gate: mostly(true, fc.boolean()),
  })
  .map(({ lights, limit, gate, ...settings }) => {
    const shadowLightLimit = settings.lightPolicy === 'submitted' ? Math.ceil(limit / 2) : limit;
    return sceneWith(lights, { ...settings, shadowLightLimit }, { camera: { position: [0, 0, 1], shadows: gate } });
  });
