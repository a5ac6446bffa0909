import type { CustomShader } from '../scene/schema.ts';

const optedIn = (mode: string): string => `blitz3d_shader 3\nlayout 4\nmode ${mode}\nmulti-light-shadows 1\n`;

/** Starting points for a custom material, one for each way of taking shadows. */
export const SHADER_EXAMPLES: readonly CustomShader[] = [
  {
    id: 'surface',
    name: 'Surface: cut-out bands',
    enabled: true,
    language: 'wgsl',
    manifest: optedIn('surface'),
    source: `// A surface shader says what the surface is. The engine lights it with every source.
fn surface(input: SurfaceInput) -> Surface {
  var result = B3DSurface(input);
  // What is discarded here is missing from the shadow too.
  if (fract(input.uv0.y * 6.0) > 0.62) {
    discard;
  }
  result.specular = 0.15;
  return result;
}
`,
  },
  {
    id: 'raw',
    name: 'Raw: toon',
    enabled: true,
    language: 'wgsl',
    manifest: optedIn('raw'),
    source: `#include "blitz3d_interface"
#include "blitz3d_multi_light_shadows"

// A raw shader runs its own light loop.
fn shade(input: SurfaceInput) -> vec4f {
  var light = B3DAmbient();
  for (var n = 0u; n < B3DLightCount(); n++) {
    // The light's place among the enabled lights, not its shadow rank.
    let index = B3DLightIndex(n);
    let lamp = B3DLight(index, input.worldPosition);
    let band = ceil(saturate(dot(input.worldNormal, lamp.toLight)) * 3.0) / 3.0;
    var factor = vec3f(1.0);
    if (B3DMultiShadowsEnabled()) {
      factor = B3DMultiShadowFactor(index, input.worldPosition, input.worldNormal, input.cameraViewZ);
    }
    light += lamp.radiance * band * factor / PI;
  }
  return vec4f(input.color.rgb * light + input.emission, input.color.a);
}
`,
  },
  {
    id: 'legacy',
    name: 'Legacy: primary source only',
    enabled: true,
    language: 'wgsl',
    manifest: 'blitz3d_shader 2\nlayout 3\nmode surface\n',
    source: `// With no opt-in, every light arrives unshadowed. The primary source's map
// then darkens the final colour, ambient included.
fn surface(input: SurfaceInput) -> Surface {
  return B3DSurface(input);
}
`,
  },
];
