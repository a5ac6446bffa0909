import type { Light, Settings } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { MapScale, RulesPresentation, SettingChoice, ShownField } from '../presentation.ts';
import { metresPerBias } from './biases.ts';
import { activeFilter, fitsPlanes, isCascaded, ORTHO_SIDES } from './generator.ts';
import type { BabylonShadows } from './settings.ts';

type Name = keyof BabylonShadows | `cascaded.${keyof BabylonShadows['cascaded']}`;

const field = (name: Name, more: Partial<ShownField> = {}): ShownField => ({
  path: `babylon.${name}`,
  label: name.replace('cascaded.', ''),
  ...more,
});
const when = (applies: boolean, ...fields: ShownField[]): ShownField[] => (applies ? fields : []);
const texels = (count: number): string => `${Number(count.toPrecision(2))} texels`;
const boxSize = ({ view }: MapScale, settings: Settings): string =>
  `${formatLength(2 * view.halfWidth, settings)} × ${formatLength(2 * view.halfHeight, settings)}`;

const FILTER_NAMES: Record<NonNullable<BabylonShadows['filter']>, string> = {
  FILTER_NONE: 'None',
  FILTER_POISSONSAMPLING: 'Poisson',
  FILTER_PCF: 'PCF',
  FILTER_PCSS: 'PCSS',
  FILTER_EXPONENTIALSHADOWMAP: 'ESM (not modelled)',
  FILTER_BLUREXPONENTIALSHADOWMAP: 'Blur ESM (not modelled)',
  FILTER_CLOSEEXPONENTIALSHADOWMAP: 'Close ESM (not modelled)',
  FILTER_BLURCLOSEEXPONENTIALSHADOWMAP: 'Blur close ESM (not modelled)',
};

function filterFields(settings: Settings, light: Light): ShownField[] {
  const filter = activeFilter(light);
  const { blurScale, contactHardeningLightSizeUVRatio: share, mapSize } = light.shadows.babylon;
  return [
    field('filter', { names: FILTER_NAMES, none: isCascaded(light) ? 'Default (PCF)' : 'Default (none)' }),
    ...when(
      filter === 'FILTER_PCF' || filter === 'FILTER_PCSS',
      field('filteringQuality', { names: { QUALITY_LOW: 'Low', QUALITY_MEDIUM: 'Medium', QUALITY_HIGH: 'High' } }),
    ),
    ...when(
      filter === 'FILTER_POISSONSAMPLING',
      field('blurScale', {
        unit: 'texels',
        step: 0.5,
        comesTo: ({ texelSize }) => formatLength(blurScale * texelSize, settings),
      }),
    ),
    ...when(
      filter === 'FILTER_PCSS',
      field('contactHardeningLightSizeUVRatio', { step: 0.01, comesTo: () => texels(share * mapSize) }),
      ...when(isCascaded(light), field('cascaded.penumbraDarkness', { step: 0.1 })),
    ),
  ];
}

function projectionFields(settings: Settings, light: Light): ShownField[] {
  const { shadowFrustumSize, autoUpdateExtends } = light.shadows.babylon;
  if (isCascaded(light))
    return [
      field('cascaded.numCascades'),
      field('cascaded.shadowMaxZ', { unit: 'm', none: 'Camera’s maxZ' }),
      field('cascaded.lambda', { step: 0.05 }),
      field('cascaded.cascadeBlendPercentage', { step: 0.05 }),
      field('cascaded.stabilizeCascades'),
      ...when(activeFilter(light) !== 'FILTER_PCSS', field('cascaded.depthClamp')),
    ];
  const planes = [
    field('shadowMinZ', { unit: 'm', none: 'Camera’s minZ', comesTo: ({ view }) => formatLength(view.near, settings) }),
    field('shadowMaxZ', { unit: 'm', none: 'Camera’s maxZ', comesTo: ({ view }) => formatLength(view.far, settings) }),
  ];
  if (light.type !== 'directional')
    return [...planes, ...when(light.type === 'spot', field('shadowAngleScale', { step: 0.05 }))];
  return [
    field('shadowFrustumSize', { unit: 'm', step: 1, comesTo: (scale) => boxSize(scale, settings) }),
    ...when(
      shadowFrustumSize === 0,
      field('autoUpdateExtends'),
      ...when(!autoUpdateExtends, ...ORTHO_SIDES.map((side) => field(side, { unit: 'm', step: 0.5, none: 'Casters' }))),
      field('shadowOrthoScale', { step: 0.05 }),
      field('autoCalcShadowZBounds'),
    ),
    ...when(!fitsPlanes(light), ...planes),
  ];
}

function lightFields(settings: Settings, light: Light): ShownField[] {
  const { bias, normalBias } = light.shadows.babylon;
  const biasText = ({ view, depth, texelSize }: MapScale): string => {
    const metres = bias * metresPerBias(light, view, depth);
    return `${formatLength(metres, settings)}, ${texels(metres / texelSize)}`;
  };
  return [
    ...when(light.type === 'directional', field('generator')),
    field('mapSize', { step: 256, comesTo: ({ texelSize }) => `${formatLength(texelSize, settings)} a texel` }),
    field('bias', { step: 0.00005, comesTo: biasText }),
    field('normalBias', { unit: 'm', step: 0.005, comesTo: ({ texelSize }) => texels(normalBias / texelSize) }),
    ...filterFields(settings, light),
    ...projectionFields(settings, light),
    field('darkness', { step: 0.05 }),
    ...when(light.type !== 'point', field('frustumEdgeFalloff', { step: 0.05 })),
    field('forceBackFacesOnly'),
    field('transparencyShadow'),
    field('useFloat32TextureType'),
    field('useRedTextureFormat', { none: isCascaded(light) ? 'Default (on)' : 'Default (off)' }),
  ];
}

function lightCountChoice(current: number): SettingChoice {
  const counts = [...new Set([1, 2, 3, 4, 5, 6, 8, 12, 16, 32, current])].sort((a, b) => a - b);
  return {
    path: 'babylon.maxSimultaneousLights',
    label: 'maxSimultaneousLights',
    shortLabel: 'Lights',
    options: counts.map((value) => ({ value, label: String(value) })),
  };
}

export const presentation: RulesPresentation = {
  title: 'Babylon.js',
  summary: ({ babylon }) => `WebGL 2, maxSimultaneousLights ${babylon.maxSimultaneousLights}`,
  settingGroups: () => [
    {
      title: 'Materials',
      fields: [{ path: 'babylon.maxSimultaneousLights', label: 'maxSimultaneousLights', step: 1 }],
    },
  ],
  lightFields: ({ settings }, light) => lightFields(settings, light),
  toolbar: ({ babylon }) => [lightCountChoice(babylon.maxSimultaneousLights)],
  lightLists: ({ babylon }) => ({
    sentence: 'Every mesh takes the first maxSimultaneousLights enabled lights, whether they reach it or not.',
    choices: [lightCountChoice(babylon.maxSimultaneousLights)],
  }),
  biases: { normalBias: { label: 'normalBias', format: formatLength }, depthBias: { label: 'bias', format: String } },
};
