import type { Settings } from '../../../scene/schema.ts';
import { type Casting, PLAIN_CASTING } from '../../casting.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { admit, explainVerdict } from './admit.ts';
import { biasSweep, lookupSettings, withBiases } from './biases.ts';
import { cures } from './cures.ts';
import { diagnostics } from './diagnostics.ts';
import { explainProblem } from './explainProblem.ts';
import { FILTER_WGSL } from './filterShader.ts';
import { fitViews } from './fit.ts';
import { fitted, imitate, mapSizes } from './fitted.ts';
import { LEGACY_FILTER_WGSL } from './legacyFilterShader.ts';
import { LOOKUP_WGSL, records, viewParameters } from './lookupShader.ts';
import { boxSetters, presentationOf } from './presentation.ts';
import { remedies } from './remedies.ts';
import { usesWebGpu } from './setup.ts';
import { VSM_WGSL } from './vsmShader.ts';

/** A one-sided material casts from its back, which hides acne. VSM needs the lit surface itself in its map. */
function castingOf(settings: Settings): Casting {
  const { type, shadowSide, transparent } = settings.three;
  return {
    ...PLAIN_CASTING,
    faces: shadowSide ?? (type === 'vsm' ? 'front' : 'back'),
    twoSidedFaces: shadowSide ?? 'both',
    usesShadowSide: true,
    blended: transparent === 'solid' ? 'solid' : 'cut-out',
    receiversCast: type === 'vsm',
    rowsUpward: !usesWebGpu(settings),
    cutsByTexture: !usesWebGpu(settings),
  };
}

const rulesOfRelease = (legacy: boolean): ShadowRules => ({
  presentation: presentationOf(legacy ? 'three.js 0.181' : 'three.js'),
  boxSetters,
  admit,
  explain: explainVerdict,
  fit: (scene, light, places, { aspect }) =>
    fitViews(
      scene,
      light,
      places.map(({ viewport }) => viewport),
      aspect,
    ),
  lightLists: () => null,
  lightsPerVertex: () => false,
  casting: ({ settings }) => castingOf(settings),
  isotropicTextures: true,
  diagnostics,
  shader: {
    key: legacy ? 'three-legacy' : 'three',
    wgsl: [LOOKUP_WGSL, VSM_WGSL, legacy ? LEGACY_FILTER_WGSL : FILTER_WGSL].join('\n'),
  },
  records,
  viewParameters,
  lookupSettings,
  biasSweep: (light, texelSize) => biasSweep(legacy, light, texelSize),
  withBiases,
  mapSizes,
  fitted,
  imitate,
  cures,
  remedies,
  explainProblem,
});

/** three.js 0.188. */
export const threeRules = rulesOfRelease(false);
/** three.js 0.181 and before. */
export const threeLegacyRules = rulesOfRelease(true);
