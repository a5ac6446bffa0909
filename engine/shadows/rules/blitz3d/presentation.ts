import type { Settings } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { RulesPresentation, SettingChoice, ShownField } from '../presentation.ts';
import { ADMISSION_FIELDS, LIGHT_POLICIES, type LightPolicy, maxShadowLights, QUALITIES } from './settings.ts';

const LIST_SENTENCES: Record<LightPolicy, string> = {
  submitted: 'Every entity gets all the enabled lights, in scene order.',
  'nearest-camera-first': 'The sources come first, whether they reach it or not, then its nearby lights, cut at N.',
  'nearest-per-entity': 'Its nearby list is cut at N, then the sources among those move to the front.',
};

const upTo = (count: number): SettingChoice['options'] =>
  Array.from({ length: count }, (_, i) => ({ value: i + 1, label: String(i + 1) }));

const admissionFields = ({ lightPolicy }: Settings): ShownField[] => [
  { path: 'mode', label: 'Lighting mode' },
  { path: 'quality', label: 'Quality' },
  { path: 'shadowLightLimit', label: 'Shadow limit', max: maxShadowLights(lightPolicy) },
  { path: 'lightPolicy', label: 'Light policy' },
  { path: 'lightsPerEntity', label: 'Lights per entity' },
  { path: 'shadowDistance', label: 'Shadow distance' },
];

const REMEDY_FIELDS: ShownField[] = [
  { path: 'filter', label: 'Filter', names: { pcss: 'PCSS', '2x2': '2 × 2', '3x3': '3 × 3', '5x5': '5 × 5' } },
  { path: 'cascadeSplit', label: 'Cascade split' },
  { path: 'cascadeSnapping', label: 'Snapping', prevents: 'shimmer' },
  { path: 'cascadeBlending', label: 'Blending', prevents: 'cascade steps' },
  { path: 'seamMargin', label: 'Seam margin', prevents: 'cube seams' },
  { path: 'receiverPlaneBias', label: 'Plane bias', prevents: 'filter acne' },
  { path: 'faceNormalBias', label: 'Face normals', prevents: 'acne from bent normals' },
  { path: 'contactHardening', label: 'Contact hardening', prevents: 'leaks under walls' },
  { path: 'cutOutCoverage', label: 'Cut-out coverage', prevents: 'dissolving cut-outs' },
  { path: 'nearClamping', label: 'Near clamping', prevents: 'lost casters near lamps' },
  { path: 'spotHemicube', label: 'Spot hemicube', prevents: 'coarse wide spots' },
  { path: 'cascadeFitting', label: 'Cascade fitting', prevents: 'wasted texels' },
  { path: 'casterSide', label: 'Caster side' },
];

export const presentation: RulesPresentation = {
  title: 'Blitz3D',
  summary: ({ mode, quality, shadowLightLimit, lightPolicy }) =>
    `${mode} mode, ${quality} quality, limit ${shadowLightLimit}, ${lightPolicy} policy`,

  settingGroups: (settings) => [
    { title: 'Admission', fields: admissionFields(settings) },
    { title: 'Remedies', fields: REMEDY_FIELDS, tunes: true },
  ],

  lightFields: ({ settings }, { type, shadows }) => [
    { path: 'priority', label: 'Priority', step: 1 },
    { path: 'strength', label: 'Strength' },
    { path: 'tint', label: 'Tint' },
    {
      path: 'resolution',
      label: 'Resolution',
      none: 'By quality',
      comesTo: ({ texelSize }) => `${formatLength(texelSize, settings)} a texel`,
    },
    ...(type === 'directional' ? [{ path: 'cascades', label: 'Cascades', none: 'By quality' }] : []),
    {
      path: 'normalBias',
      label: 'Normal bias',
      step: 0.1,
      comesTo: ({ texelSize }) => formatLength(shadows.normalBias * texelSize, settings),
    },
    { path: 'depthBias', label: 'Depth bias' },
    { path: 'softness', label: 'Softness', step: 0.1 },
  ],

  otherFields: ['camera.shadows'],

  toolbar: ({ lightPolicy }) => [
    {
      path: 'quality',
      label: 'Quality',
      buttons: true,
      options: QUALITIES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) })),
    },
    {
      path: 'shadowLightLimit',
      label: 'Shadow limit',
      shortLabel: 'Limit',
      options: upTo(maxShadowLights(lightPolicy)),
    },
  ],

  lightLists: ({ lightPolicy }) => ({
    sentence: LIST_SENTENCES[lightPolicy],
    choices: [
      { path: 'lightPolicy', label: 'Light policy', options: LIGHT_POLICIES.map((value) => ({ value, label: value })) },
      {
        path: 'lightsPerEntity',
        label: 'Lights per entity (N)',
        options: upTo(Number(ADMISSION_FIELDS.lightsPerEntity.unwrap().maxValue)),
        disabled: lightPolicy === 'submitted',
      },
    ],
  }),

  biases: {
    normalBias: { label: 'Normal', format: (texels) => `${texels} texels` },
    depthBias: { label: 'Depth', format: formatLength },
  },
  sourceLimit: ({ shadowLightLimit }) => shadowLightLimit,
  perVertexName: 'Original mode',
};
