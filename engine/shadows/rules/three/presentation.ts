import type { Light, Settings } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { ShadowScene } from '../../plan.ts';
import type { MapScale, RulesPresentation, ShownField } from '../presentation.ts';
import type { BoxSetters } from '../shadowRules.ts';
import { metresPerBias, toFigures } from './biases.ts';
import { SHADOW_TYPES } from './settings.ts';
import { changedLight, filterOf, isLegacy, mapKind, SIDE_NAMES, shadowType, TYPE_NAMES, usesWebGpu } from './setup.ts';

const SHORT_TYPE_NAMES = { basic: 'Basic', pcf: 'PCF', 'pcf-soft': 'PCFSoft', vsm: 'VSM' };
const RENDERER_NAMES = { webgl: 'WebGLRenderer', webgpu: 'WebGPURenderer' };

const field = (path: string, rest: Partial<ShownField> = {}): ShownField => ({
  path: `three.${path}`,
  label: path,
  ...rest,
});
const inMetres = (path: string): ShownField => field(path, { unit: 'm', step: 0.5 });
const texels = (metres: number, { texelSize }: MapScale): string => `${toFigures(metres / texelSize)} texels`;

function cameraFields(settings: Settings, light: Light): ShownField[] {
  const near = field('camera.near', { unit: 'm', step: 0.1 });
  const unlimited = field('unlimited', { label: 'distance = 0' });
  const planes = [near, unlimited, ...(light.shadows.three.unlimited ? [inMetres('camera.far')] : [])];
  switch (mapKind(settings, light)) {
    case 'box':
      return [
        ...['left', 'right', 'top', 'bottom'].map((side) => inMetres(`camera.${side}`)),
        near,
        inMetres('camera.far'),
      ];
    case 'sun':
      return [near, inMetres('camera.far')];
    case 'csm':
      return [
        field('csm.cascades'),
        field('csm.mode'),
        field('csm.fade'),
        ...['maxFar', 'lightNear', 'lightFar', 'lightMargin'].map((name) => inMetres(`csm.${name}`)),
      ];
    case 'spot':
      return [
        ...planes,
        field('focus', {
          step: 0.05,
          comesTo: () => `${toFigures(2 * light.outerAngle * light.shadows.three.focus, 3)}° wide`,
        }),
      ];
    case 'point':
      return planes;
  }
}

function lightFields({ settings }: ShadowScene, light: Light): ShownField[] {
  const { bias, normalBias, radius } = light.shadows.three;
  const filter = filterOf(settings, light);
  const hasRadius = filter !== 'basic' && (filter !== 'pcf-soft' || light.type === 'point');
  const biasMetres = ({ view, depth }: MapScale): number =>
    Math.abs(bias) * (view.perspective ? metresPerBias(isLegacy(settings), light, depth) : view.far - view.near);
  const cascades = field('cascades', { label: 'Cascades', names: { none: 'None', sun: 'SunLight', csm: 'CSM' } });
  return [
    ...(light.type === 'directional' ? [cascades] : []),
    field('mapSize', { comesTo: ({ texelSize }) => `${formatLength(texelSize, settings)} a texel` }),
    field('bias', {
      step: 0.0001,
      comesTo: (scale) => `${formatLength(biasMetres(scale), settings)}, ${texels(biasMetres(scale), scale)}`,
    }),
    field('normalBias', { unit: 'm', step: 0.005, comesTo: (scale) => texels(normalBias, scale) }),
    ...(hasRadius
      ? [
          field('radius', {
            unit: 'texels',
            step: 0.5,
            comesTo: ({ texelSize }) =>
              formatLength((light.type === 'point' ? radius / 2 : radius) * texelSize, settings),
          }),
        ]
      : []),
    ...(filter === 'vsm' && light.type !== 'point' ? [field('blurSamples')] : []),
    { path: 'strength', label: 'intensity' },
    ...cameraFields(settings, light),
  ];
}

export const presentationOf = (title: string): RulesPresentation => ({
  title,
  summary: (settings) => `${TYPE_NAMES[shadowType(settings)]}, ${usesWebGpu(settings) ? 'WebGPU' : 'WebGL'}`,
  settingGroups: (settings) => [
    {
      title: 'Renderer',
      fields: [
        field('type', { label: 'shadowMap.type', names: TYPE_NAMES }),
        ...(isLegacy(settings) && settings.three.renderer === 'webgl'
          ? []
          : [field('renderer', { label: 'Renderer', names: RENDERER_NAMES })]),
      ],
    },
    {
      title: 'Casters',
      tunes: true,
      fields: [
        field('shadowSide', { names: SIDE_NAMES, none: 'null' }),
        field('transparent', { label: 'Transparent', names: { solid: 'Cast solid', 'alpha-test': 'Test alpha' } }),
      ],
    },
  ],
  lightFields,
  otherFields: ['material.shadowSide'],
  toolbar: (settings) => [
    {
      path: 'three.type',
      label: 'Shadow map type',
      shortLabel: 'Type',
      options: SHADOW_TYPES.filter(
        (type) => type !== 'pcf-soft' || isLegacy(settings) || settings.three.type === type,
      ).map((value) => ({ value, label: SHORT_TYPE_NAMES[value] })),
    },
  ],
  lightLists: () => ({ sentence: 'In three.js, every mesh gets every light.', choices: [] }),
  biases: {
    normalBias: { label: 'normalBias', format: formatLength },
    depthBias: { label: 'bias', format: String },
  },
});

export function boxSetters({ settings }: ShadowScene, light: Light): BoxSetters {
  const { camera } = light.shadows.three;
  if (mapKind(settings, light) !== 'box' || camera.right <= camera.left || camera.top <= camera.bottom) return {};
  const set =
    (side: keyof typeof camera, sign = 1): ((metres: number) => Light) =>
    (metres) =>
      changedLight(light, { camera: { [side]: sign * metres + 0 } });
  // Under WebGL, the view's up is the camera's down.
  const upright = usesWebGpu(settings);
  return {
    ...{ left: set('left'), right: set('right'), near: set('near'), far: set('far') },
    top: upright ? set('top') : set('bottom', -1),
    bottom: upright ? set('bottom') : set('top', -1),
  };
}
