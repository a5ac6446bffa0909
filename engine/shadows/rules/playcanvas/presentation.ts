import type { Light, Settings } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { ShadowScene } from '../../plan.ts';
import type { RulesPresentation, ShownField } from '../presentation.ts';
import { polygonOffset, radialBias } from './biases.ts';
import { PCF_TYPES, UNMODELLED_TYPES } from './settings.ts';

const field = (label: string, more: Partial<ShownField> = {}): ShownField => ({
  path: `playcanvas.${label}`,
  label,
  ...more,
});

const shortName = (type: string): string => type.replace('SHADOW_', '');
const TYPE_NAMES = Object.fromEntries([
  ...PCF_TYPES.map((type) => [type, shortName(type)]),
  ...UNMODELLED_TYPES.map((type) => [type, `${shortName(type)} (not modelled)`]),
]);
const ATLAS_SIDES = [512, 1024, 2048, 4096, 8192];

const texels = (count: number): string => `${Number(count.toPrecision(2))} texels`;

function biasFields(settings: Settings, light: Light): ShownField[] {
  const { normalOffsetBias } = light.shadows.playcanvas;
  if (light.type === 'point') {
    const metres = radialBias(light) * light.range;
    return [
      field('shadowBias', {
        comesTo: ({ texelSize }) => `${formatLength(metres, settings)}, ${texels(metres / texelSize)}`,
      }),
      field('normalOffsetBias', {
        step: 0.001,
        comesTo: ({ depth }) => `up to ${formatLength(normalOffsetBias * depth, settings)}`,
      }),
    ];
  }
  const slope = polygonOffset(light);
  return [
    field('shadowBias', {
      comesTo: ({ texelSize }) => `${formatLength(slope * texelSize, settings)} at 45°, ${texels(slope)}`,
    }),
    field('normalOffsetBias', {
      step: 0.005,
      comesTo: ({ texelSize }) =>
        `${formatLength(normalOffsetBias, settings)}, ${texels(normalOffsetBias / texelSize)}`,
    }),
  ];
}

function directionalFields({ shadows: { playcanvas } }: Light): ShownField[] {
  const reach = playcanvas.shadowBounds.enabled
    ? [
        field('shadowBounds.center', { label: 'center', unit: 'm' }),
        field('shadowBounds.halfExtents', { label: 'halfExtents', unit: 'm' }),
      ]
    : [
        field('shadowDistance'),
        field('numCascades'),
        ...(playcanvas.numCascades > 1 ? [field('cascadeDistribution')] : []),
        field('cascadeBlend'),
      ];
  return [
    field('shadowType', { names: TYPE_NAMES }),
    field('shadowResolution', { step: 256 }),
    field('shadowBounds.enabled', { label: 'shadowBounds' }),
    ...reach,
  ];
}

export const presentation: RulesPresentation = {
  title: 'PlayCanvas',
  summary: ({ playcanvas: { shadowType, shadowAtlasResolution, atlasSplit } }) =>
    `${shortName(shadowType)}, a ${shadowAtlasResolution}² atlas${atlasSplit ? ` split [${atlasSplit.join(', ')}]` : ''}`,

  settingGroups: () => [
    { title: 'Lighting', fields: [] },
    {
      title: 'Spot and omni shadows',
      fields: [
        field('shadowsEnabled'),
        field('shadowType', { names: TYPE_NAMES }),
        field('shadowAtlasResolution', { step: 256 }),
        field('atlasSplit', { none: 'Automatic' }),
      ],
    },
  ],

  lightFields: ({ settings }: ShadowScene, light) => [
    ...(light.type === 'directional' ? directionalFields(light) : []),
    ...biasFields(settings, light),
    field('shadowIntensity'),
    ...(light.type === 'point' ? [] : [field('roll', { label: 'Roll', unit: '°', step: 1 })]),
  ],

  toolbar: ({ playcanvas: { shadowAtlasResolution } }) => [
    {
      path: 'playcanvas.shadowAtlasResolution',
      label: 'Shadow atlas',
      shortLabel: 'Atlas',
      options: [...new Set([...ATLAS_SIDES, shadowAtlasResolution])]
        .sort((a, b) => a - b)
        .map((value) => ({ value, label: `${value}²` })),
    },
    {
      path: 'playcanvas.shadowType',
      label: 'Atlas filter',
      shortLabel: 'Filter',
      options: PCF_TYPES.map((value) => ({ value, label: shortName(value) })),
    },
  ],

  lightLists: () => ({ sentence: 'Lighting is clustered: every light reaches every mesh in its range.', choices: [] }),

  biases: {
    normalBias: { label: 'normalOffsetBias', format: String },
    depthBias: { label: 'shadowBias', format: String },
  },
};
