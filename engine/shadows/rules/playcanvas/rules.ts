import { withGlRows } from '../common/glRows.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { admit } from './admit.ts';
import { casting, DIRECTIONAL_BIAS, polygonOffset, radialBias } from './biases.ts';
import { boxSetters } from './box.ts';
import { cures } from './cures.ts';
import { diagnostics } from './diagnostics.ts';
import { changedLight, withShadow } from './edits.ts';
import { explain } from './explain.ts';
import { explainProblem } from './explainProblem.ts';
import { FALLOFF_WGSL } from './falloffShader.ts';
import { FILTER_WGSL } from './filterShader.ts';
import { filterOf, filterReach } from './filters.ts';
import { fitDirectional } from './fitDirectional.ts';
import { fitLocal } from './fitLocal.ts';
import { fitted, mapSizes } from './fitted.ts';
import { LOOKUP_WGSL } from './lookupShader.ts';
import { presentation } from './presentation.ts';
import { RECORDS_WGSL, records, viewParameters } from './records.ts';
import { remedies } from './remedies.ts';
import { biasSweep } from './tuning.ts';

/** PlayCanvas 2.24 on WebGL 2, with clustered lighting. */
export const playCanvasRules: ShadowRules = {
  presentation,
  boxSetters,
  admit,
  admitsByView: true,
  explain,
  fit: (scene, light, places, framing) => {
    const reach = filterReach(filterOf(scene.settings, light));
    const isSun = light.type === 'directional';
    return (isSun ? fitDirectional(scene, light, places, framing, reach) : fitLocal(light, places, reach)).map(
      withGlRows,
    );
  },
  lightLists: () => null,
  lightsPerVertex: () => false,
  casting: (_scene, light) => casting(light),
  isotropicTextures: true,
  diagnostics,
  shader: { key: 'playcanvas', wgsl: [FALLOFF_WGSL, RECORDS_WGSL, LOOKUP_WGSL, FILTER_WGSL].join('\n') },
  records,
  viewParameters,
  // A polygon offset is given for a slope of 45°, and an omni light's normal offset for grazing light.
  lookupSettings: ({ settings }, light, texelSize, { view, depth }) => {
    const isOmni = light.type === 'point';
    const normalMetres = light.shadows.playcanvas.normalOffsetBias * (isOmni ? depth : 1);
    const fixed = view.perspective ? 0 : DIRECTIONAL_BIAS * (view.far - view.near);
    const depthMetres = isOmni ? radialBias(light) * light.range : polygonOffset(light) * texelSize + fixed;
    const { width, depthBits } = filterOf(settings, light);
    return {
      bias: { normalTexels: normalMetres / texelSize, normalMetres, depthMetres },
      filter: `PCF${width}_${depthBits}F`,
    };
  },
  biasSweep,
  withBiases: (light, { normalBias, depthBias }) =>
    changedLight(light, { normalOffsetBias: normalBias, shadowBias: depthBias }),
  mapSizes,
  fitted,
  imitate: (scene, { id, shadows: { strength } }) =>
    strength < 1 ? withShadow(scene, id, { shadowIntensity: strength }) : scene,
  cures,
  remedies,
  explainProblem,
};
