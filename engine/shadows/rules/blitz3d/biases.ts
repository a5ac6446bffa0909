import type { Light } from '../../../scene/schema.ts';
import { createLight } from '../../../scene/schema.ts';
import type { ShadowScene } from '../../plan.ts';
import type { LookupSettings, ShadowRules } from '../shadowRules.ts';
import { activeFilter } from './filters.ts';

/** Both in texels, so that one sweep suits scenes of any size. */
const NORMAL_BIASES = [0, 0.5, 1, 1.5, 2, 3, 5];
const DEPTH_BIASES = [0, 0.5, 2, 8];

export function biasSweep(light: Light, texelSize: number): ReturnType<ShadowRules['biasSweep']> {
  const defaults = createLight({ id: light.id, type: light.type }).shadows;
  const depths = [defaults.depthBias, ...DEPTH_BIASES.map((texels) => Number((texels * texelSize).toPrecision(2)))];
  const others = NORMAL_BIASES.flatMap((normalBias) => depths.map((depthBias) => ({ normalBias, depthBias })));
  return { current: light.shadows, defaults, others };
}

export function lookupSettings({ settings }: ShadowScene, { shadows }: Light, texelSize: number): LookupSettings {
  const { normalBias, depthBias } = shadows;
  return {
    bias: { normalTexels: normalBias, normalMetres: normalBias * texelSize, depthMetres: depthBias },
    filter: activeFilter(settings),
  };
}
