import type { Vec3 } from '../../math/vectors.ts';
import { wgslEnum } from '../layout/structs.ts';

/** `visibility`, `factor`, `contribution`, `layers` and `texel-density` show one light; the rest show the scene. */
export const DEBUG_VIEWS = [
  'lit',
  'visibility',
  'factor',
  'contribution',
  'layers',
  'texel-density',
  'flags',
  'light-count',
] as const;
export type DebugView = (typeof DEBUG_VIEWS)[number];

/** The linear colours of the views, for their legends. */
export const VIEW_COLORS = {
  /** Where the light is out of range, outside its cone, behind the surface or not in the entity's list. */
  unreached: [0.012, 0.02, 0.06],
  /** Where the light arrives and no map is read. */
  unmapped: [0.3, 0.3, 0.3],
  /** By cascade or face. */
  layers: [
    [0.9, 0.12, 0.1],
    [0.12, 0.7, 0.15],
    [0.1, 0.3, 0.95],
    [0.9, 0.7, 0.05],
    [0.7, 0.12, 0.8],
    [0.05, 0.7, 0.75],
  ],
  /** At 1/16, 1/4, 1, 4 and 16 texels across a screen pixel. */
  density: [
    [0.9, 0.04, 0.04],
    [0.95, 0.5, 0.03],
    [0.1, 0.7, 0.15],
    [0.05, 0.5, 0.85],
    [0.2, 0.08, 0.8],
  ],
  /** Neither, casts only, receives only, both. */
  flags: [
    [0.25, 0.25, 0.25],
    [0.95, 0.4, 0.04],
    [0.08, 0.35, 0.95],
    [0.12, 0.7, 0.2],
  ],
  /** At 0, 2, 4, 6 and 8 or more lights. */
  count: [
    [0.01, 0.01, 0.03],
    [0.08, 0.15, 0.8],
    [0.05, 0.65, 0.4],
    [0.9, 0.75, 0.05],
    [0.9, 0.05, 0.05],
  ],
} satisfies Record<string, Vec3 | Vec3[]>;

const color = (rgb: Vec3): string => `vec3f(${rgb.join(', ')})`;
const colors = (list: Vec3[]): string => `array(${list.map(color).join(', ')})`;

export const DEBUG_VIEWS_WGSL = /* wgsl */ `
${wgslEnum('VIEW', DEBUG_VIEWS)}

// Blends five colours, for a position from 0 to 4.
fn colorRamp(stops: array<vec3f, 5>, position: f32) -> vec3f {
  let at = clamp(position, 0.0, 4.0);
  let below = min(u32(at), 3u);
  return mix(stops[below], stops[below + 1u], at - f32(below));
}

fn debugColor(receiver: Receiver, surface: Surface) -> vec3f {
  // A little shading from the eye keeps shapes readable under flat colours.
  let relief = 0.45 + 0.55 * abs(dot(receiver.normal, receiver.toEye));
  let count = lightListLength(receiver.instance);
  if (frame.debugView == VIEW_FLAGS) { return relief * ${colors(VIEW_COLORS.flags)}[instances[receiver.instance].flags & 3u]; }
  if (frame.debugView == VIEW_LIGHT_COUNT) { return relief * colorRamp(${colors(VIEW_COLORS.count)}, f32(count) / 2.0); }

  var listed = false;
  for (var n = 0u; n < count; n++) { listed = listed || lightListEntry(receiver.instance, n) == frame.debugLight; }
  var terms: LightTerms;
  if (listed) { terms = lightTerms(frame.debugLight, receiver, surface); }
  if (frame.debugView == VIEW_CONTRIBUTION) { return storable(terms.contribution); }
  if (terms.falloff <= 0.0 || terms.facing <= 0.0) { return relief * ${color(VIEW_COLORS.unreached)}; }
  if (frame.debugView == VIEW_VISIBILITY) { return vec3f(terms.shadow.visibility); }
  if (frame.debugView == VIEW_FACTOR) { return terms.factor; }

  let unmapped = ${color(VIEW_COLORS.unmapped)};
  if (terms.shadow.state != SHADOW_SAMPLED) { return relief * unmapped; }
  let shading = relief * mix(0.35, 1.0, terms.shadow.visibility);
  let lookup = terms.shadow.lookup;
  if (frame.debugView == VIEW_LAYERS) {
    let palette = ${colors(VIEW_COLORS.layers)};
    return shading * mix(palette[lookup.viewIndex % 6u], select(palette[(lookup.viewIndex + 1u) % 6u], unmapped, isLastShadowView(lookup)), terms.shadow.fade);
  }
  let texelsPerPixel = pixelFootprint(receiver.position) / lookup.texelSize;
  return shading * colorRamp(${colors(VIEW_COLORS.density)}, 2.0 + log2(texelsPerPixel) / 2.0);
}
`;
