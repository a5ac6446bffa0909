/**
 * The WGSL of one set of shadow rules. It follows `SHADOW_MAPS_WGSL`, calls `onShadowTap` for each tap of its filter,
 * and declares these. A `source` is a source index, or -1 for a light with no map. Zeroed records must shadow nothing.
 *
 * ```wgsl
 * struct Shadows { ... }  // the type of b0_space5
 * fn anyShadowMaps() -> bool
 * fn sampleShadow(source: i32, receiver: Receiver) -> ShadowSample
 * fn airVisibility(source: i32, position: vec3f) -> f32  // a cheap lookup, for fog and particles
 * fn shadowFactor(source: i32, visibility: f32) -> vec3f
 * fn rangeFalloff(beam: Beam, squaredDistance: f32, inverseDistance: f32) -> f32  // zero past the range
 * fn coneFalloff(beam: Beam, cosine: f32) -> f32
 * ```
 */
export interface ShadowShader {
  /** Tells its modules and pipelines from those of other rules. */
  key: string;
  wgsl: string;
}
