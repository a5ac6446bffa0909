import { DataUtils } from 'three';
import type { Light } from '../../../scene/schema.ts';
import { layOutStructs } from '../../../shaders/layout/structLayout.ts';
import type { ShadowScene, ShadowView } from '../../plan.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { polygonOffset, radialBias } from './biases.ts';
import { filterOf } from './filters.ts';
import { FACE_MARGIN } from './fitLocal.ts';
import { exactSide } from './layout.ts';

export const RECORDS_WGSL = /* wgsl */ `
struct Shadows {
  sourceCount: u32,
  orthographicCamera: u32,
}

// A view's parameters, in the order of viewParameters.
struct LookupSettings {
  // From texels of the viewport to those that PlayCanvas reads: a scale, then this offset.
  offset: vec2f,
  scale: f32,
  filterRadius: f32,
  normalOffset: f32,
  // An omni light's comes off the receiver. The others' is the constant polygon offset, which matters in 16 bits.
  depthOffset: f32,
  intensity: f32,
  sixteenBits: bool,
}

fn lookupSettings(map: ShadowView) -> LookupSettings {
  let a = map.parameters[0];
  let b = map.parameters[1];
  return LookupSettings(a.xy, a.z, a.w, b.x, b.y, b.z, b.w != 0.0);
}
`;

export const records: ShadowRules['records'] = {
  layout: layOutStructs(RECORDS_WGSL.slice(0, RECORDS_WGSL.indexOf('}') + 1)).Shadows,
  values: ({ camera }, sources) => ({
    sourceCount: sources.length,
    orthographicCamera: camera.projection === 'orthographic',
  }),
};

const asHalfFloat = (value: number): number => DataUtils.fromHalfFloat(DataUtils.toHalfFloat(value));

export function viewParameters({ settings }: ShadowScene, light: Light, view: ShadowView): number[] {
  const { normalOffsetBias, shadowIntensity } = light.shadows.playcanvas;
  const { width, depthBits } = filterOf(settings, light);
  const side = exactSide(view);
  // An omni light's face is drawn 1 + m times as wide, and its lookup narrowed by 1 − m, which does not quite undo that.
  const read = light.type === 'point' ? side * (1 - ((2 * FACE_MARGIN) / side) ** 2) : side;
  const [x, y] = [0, 1].map((axis) => (view.rounding?.[axis] ?? 0) + (side - read) / 2);
  // Clustered lights keep their biases as half floats, and their intensity as a byte.
  const clustered = light.type !== 'directional';
  return [
    ...[x, y, read / view.viewport.width, (width - 1) / 2],
    clustered ? asHalfFloat(normalOffsetBias) : normalOffsetBias,
    light.type === 'point' ? asHalfFloat(radialBias(light)) : polygonOffset(light) / 2 ** 16,
    clustered ? Math.floor(shadowIntensity * 255) / 255 : shadowIntensity,
    Number(depthBits === 16),
  ];
}
