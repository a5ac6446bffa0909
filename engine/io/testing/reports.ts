import { planShadows } from '../../shadows/planner.ts';
import { PIXEL } from './assets.ts';

/** A report with every field set, from a 16-texture profile. */
export function fullReport(scene) {
  const limits = { maxSampledTexturesPerShaderStage: 16, maxTextureDimension2D: 8192 };
  const map = { lightId: 'lamp', resolution: 1024, layers: 1, bytes: 4 * 2 ** 20 };
  return {
    productVersion: '0.1.0',
    createdAt: '2026-01-02T03:04:05.000Z',
    note: 'The lamp’s shadow floats.',
    limits,
    adapterLimits: { maxSampledTexturesPerShaderStage: 48, maxBindGroups: 4 },
    adapter: {
      vendor: 'acme',
      architecture: 'r9',
      device: '',
      description: '',
      software: false,
      features: ['f'],
      browser: 'B/1',
    },
    size: { width: 1, height: 1 },
    view: { name: 'factor', lightId: 'lamp', camera: scene.camera, lookThrough: null, time: 1.5 },
    plan: planShadows(scene, limits),
    ledger: [{ frame: 7, budgetBytes: 2 ** 26, maps: [{ ...map, state: 'retiring' }], waiting: ['sun'] }],
    problems: ['An image did not decode.'],
    probes: [{ x: 0, y: 0, summary: ['Lamp: shadowed by crate.'], result: { entityId: 'floor' } }],
    entitiesLeftOut: 3,
    screenshot: PIXEL.asset.bytes,
  };
}
