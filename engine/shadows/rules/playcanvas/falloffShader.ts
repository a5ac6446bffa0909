/** LIGHTFALLOFF_INVERSESQUARED, which PlayCanvas gives the lights of a glTF file, and the cone of a clustered light. */
export const FALLOFF_WGSL = /* wgsl */ `
// WGSL's smoothstep, defined also where the two edges meet.
fn hermiteStep(low: f32, high: f32, value: f32) -> f32 {
  let t = saturate((value - low) / max(high - low, 1e-9));
  return t * t * (3.0 - 2.0 * t);
}

fn rangeFalloff(beam: Beam, squaredDistance: f32, inverseDistance: f32) -> f32 {
  let reach = squaredDistance / (beam.range * beam.range);
  let window = saturate(1.0 - reach * reach);
  return window * window / (squaredDistance + 1.0);
}

// The cosine of an angle that is 1% smaller. Only that 1% goes through acos, which is coarse near 1.
fn narrowedCosine(cosine: f32) -> f32 {
  let less = 0.01 * acos(cosine);
  return cosine * (1.0 - less * less / 2.0) + sqrt(1.0 - cosine * cosine) * less;
}

fn coneFalloff(beam: Beam, cosine: f32) -> f32 {
  if (cosine <= beam.cosOuter) { return 0.0; }
  let cosInner = min(beam.cosOuter + 1.0 / beam.coneScale, 1.0);
  return hermiteStep(narrowedCosine(beam.cosOuter), narrowedCosine(cosInner), cosine);
}
`;
