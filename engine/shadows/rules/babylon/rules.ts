import { layOutStructs } from '../../../shaders/layout/structLayout.ts';
import { PLAIN_CASTING } from '../../casting.ts';
import { DEFAULT_LIMITS } from '../../plan.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { admit, lightLists } from './admit.ts';
import { biasSweep, metresPerBias } from './biases.ts';
import { boxSetters } from './box.ts';
import { cures } from './cures.ts';
import { diagnostics } from './diagnostics.ts';
import { explain, TECHNIQUE_NAMES } from './explain.ts';
import { FILTER_WGSL, RECORDS_WGSL, TAP_PAIRS } from './filterShader.ts';
import { arrive, fitted, imitate, mapSizes } from './fitted.ts';
import { changedLight, techniqueOf } from './generator.ts';
import { LOOKUP_WGSL, viewParameters } from './lookupShader.ts';
import { presentation } from './presentation.ts';
import { diagnose } from './remedies.ts';
import { fitViews } from './views.ts';

/** Babylon.js 9 on WebGL 2, in a left-handed scene, with PBR materials as its glTF loader makes them. */
export const babylonRules: ShadowRules = {
  presentation,
  boxSetters: (_scene, light, view) => boxSetters(light, view),
  admit,
  explain,
  fit: (scene, light, places, framing) => fitViews(scene, light, places[0].viewport.width, framing),
  lightLists,
  lightsPerVertex: () => false,
  casting: (_scene, { shadows: { babylon } }) => ({
    ...PLAIN_CASTING,
    faces: babylon.forceBackFacesOnly ? 'back' : 'front',
    twoSidedFaces: babylon.forceBackFacesOnly ? 'back' : 'both',
    ignoresMirroring: babylon.forceBackFacesOnly,
    blended: babylon.transparencyShadow ? 'solid' : 'none',
    inset: babylon.normalBias,
    rowsUpward: true,
    cutsByTexture: true,
  }),
  diagnostics,
  shader: { key: 'babylon', wgsl: [RECORDS_WGSL, LOOKUP_WGSL, FILTER_WGSL].join('\n') },
  records: {
    layout: layOutStructs(RECORDS_WGSL).Shadows,
    values: (_scene, sources) => ({ taps: TAP_PAIRS, sourceCount: sources.length }),
  },
  viewParameters: (_scene, light, view) => viewParameters(light, view),
  lookupSettings: (_scene, light, texelSize, { view, depth }) => {
    const { bias, normalBias } = light.shadows.babylon;
    const depthMetres = bias * metresPerBias(light, view, depth);
    return {
      bias: { normalTexels: normalBias / texelSize, normalMetres: normalBias, depthMetres },
      filter: TECHNIQUE_NAMES[techniqueOf(light)],
    };
  },
  biasSweep,
  withBiases: (light, { normalBias, depthBias }) => changedLight(light, { normalBias, bias: depthBias }),
  mapSizes,
  fitted,
  arrive,
  imitate,
  cures,
  remedies: (scene, light, problem, limits) => diagnose(scene, light, problem, limits).remedies,
  explainProblem: (scene, light, problem) => diagnose(scene, light, problem, DEFAULT_LIMITS).sentence,
};
