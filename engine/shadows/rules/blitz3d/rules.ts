import { GLTF_FALLOFF_WGSL } from '../../../shaders/lighting/incident.ts';
import { PLAIN_CASTING } from '../../casting.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { admitLights } from './admit.ts';
import { biasSweep, fitted, lookupSettings, mapSizes } from './biases.ts';
import { SHADOW_CONTACT_WGSL } from './contactShader.ts';
import { admissionCures } from './cures.ts';
import { EDGE_ON_WALLS_WGSL } from './edgeOnWalls.ts';
import { explainAdmission } from './explain.ts';
import { explainProblem } from './explainProblem.ts';
import { SHADOW_FILTER_WGSL } from './filterShader.ts';
import { fitShadowLayers } from './fit.ts';
import { lightListRule } from './lightLists.ts';
import { SHADOW_LOOKUP_WGSL } from './lookupShader.ts';
import { presentation } from './presentation.ts';
import { RECORD_STRUCTS, RECORDS_WGSL, recordValues } from './records.ts';
import { remedies } from './remedies.ts';
import { maxShadowLights } from './settings.ts';
import { specialise } from './specialise.ts';
import { stageShadows } from './stage.ts';

/** Blitz3D's multiple-light shadows, with Ogre's two ways of giving lights to entities as light policies. */
export const blitz3dRules: ShadowRules = {
  presentation,
  constrain: (settings) => ({
    ...settings,
    shadowLightLimit: Math.min(settings.shadowLightLimit, maxShadowLights(settings.lightPolicy)),
  }),
  lightWarnings: ({ type, shadows }) =>
    type !== 'directional' && shadows.cascades !== null
      ? [`cascades has no effect on a ${type} light: only directional lights have cascades.`]
      : [],
  stage: stageShadows,
  admit: admitLights,
  ignoresCameraPose: ({ lightPolicy }) => lightPolicy === 'submitted',
  explain: explainAdmission,
  fit: (scene, light, places, framing) =>
    fitShadowLayers(scene, light, { resolution: places[0].viewport.width, layers: places.length }, framing),
  lightLists: lightListRule,
  lightsPerVertex: ({ mode }) => mode === 'original',
  casting: ({ settings }) => ({ ...PLAIN_CASTING, faces: settings.casterSide }),
  keepsCoverage: ({ cutOutCoverage }) => cutOutCoverage,
  shader: {
    key: 'blitz3d',
    wgsl: [
      GLTF_FALLOFF_WGSL,
      RECORDS_WGSL,
      SHADOW_LOOKUP_WGSL,
      SHADOW_CONTACT_WGSL,
      EDGE_ON_WALLS_WGSL,
      SHADOW_FILTER_WGSL,
    ].join('\n'),
  },
  records: { layout: RECORD_STRUCTS.Shadows, values: recordValues },
  specialise,
  lookupSettings,
  biasSweep,
  mapSizes,
  fitted,
  withBiases: (light, { normalBias, depthBias }) => ({
    ...light,
    shadows: { ...light.shadows, normalBias, depthBias },
  }),
  cures: admissionCures,
  remedies,
  explainProblem,
};
