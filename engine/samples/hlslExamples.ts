import type { CustomShader } from '../scene/schema.ts';
import { SHADER_EXAMPLES } from './shaderExamples.ts';

const SOURCES: Record<string, string> = {
  surface: `#include "blitz3d_interface.hlsli"

// A surface shader says what the surface is. The engine lights it with every source.
Surface surface(SurfaceInput input) {
  Surface result = B3DSurface(input);
  // What is clipped here is missing from the shadow too.
  clip(0.62 - frac(input.uv0.y * 6));
  result.specular = 0.15;
  return result;
}
`,
  raw: `#include "blitz3d_interface.hlsli"
#include "blitz3d_multi_light_shadows.hlsli"

// A raw shader runs its own light loop.
float4 shade(SurfaceInput input) {
  float3 light = B3DAmbient();
  for (uint n = 0; n < B3DLightCount(); n++) {
    // The light's place among the enabled lights, not its shadow rank.
    uint lightIndex = B3DLightIndex(n);
    B3DIncident lamp = B3DLight(lightIndex, input.worldPosition);
    float band = ceil(saturate(dot(input.worldNormal, lamp.toLight)) * 3) / 3;
    float3 radiance = lamp.radiance * band;
    if (B3DMultiShadowsEnabled()) {
      radiance *= B3DMultiShadowFactor(lightIndex, input.worldPosition, input.worldNormal, input.cameraViewZ);
    }
    light += radiance / PI;
  }
  return float4(input.color.rgb * light + input.emission, input.color.a);
}
`,
  legacy: `#include "blitz3d_interface.hlsli"

// With no opt-in, every light arrives unshadowed. The primary source's map
// then darkens the final colour, ambient included.
Surface surface(SurfaceInput input) {
  return B3DSurface(input);
}
`,
};

/** The same examples in HLSL, which draw the same pixels. */
export const HLSL_EXAMPLES: readonly CustomShader[] = SHADER_EXAMPLES.map((example) => ({
  ...example,
  id: `${example.id}-hlsl`,
  name: `HLSL ${example.name.toLowerCase()}`,
  language: 'hlsl',
  source: SOURCES[example.id],
}));
