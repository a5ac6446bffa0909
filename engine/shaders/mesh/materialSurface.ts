const SHARED = /* wgsl */ `
struct SurfaceInput {
  worldPosition: vec3f,
  worldNormal: vec3f,
  toEye: vec3f,
  cameraViewZ: f32,
  uv0: vec2f,
  uv1: vec2f,
  // The material's colour and opacity, times the vertex's.
  color: vec4f,
  emission: vec3f,
}

fn textureCoordinates(how: TextureUse, input: SurfaceInput) -> vec2f {
  return mat2x2f(how.uvMatrix.xy, how.uvMatrix.zw) * select(input.uv0, input.uv1, how.uvSet == 1u) + how.uvOffset;
}

fn nearestTexel(image: texture_2d<f32>, uv: vec2f, level: u32) -> vec4f {
  let size = textureDimensions(image, level);
  return textureLoad(image, min(vec2u(fract(uv) * vec2f(size)), size - 1u), level);
}

// The sampler repeats and is trilinear. Any other sampler state is emulated, with OpenGL's choice of mip level.
fn sampleTexture(image: texture_2d<f32>, how: TextureUse, input: SurfaceInput) -> vec4f {
  let uv = textureCoordinates(how, input);
  let trilinear = all(vec3u(how.magFilter, how.minFilter, how.mipmapFilter) == vec3u(SAMPLE_LINEAR));
  if (trilinear && how.wrap == WRAP_REPEAT && how.wrapV == WRAP_REPEAT) { return textureSample(image, s0, uv); }
  let size = vec2f(textureDimensions(image));
  let at = wrapCoordinates(how, uv, 0.5 / size);
  let across = dpdx(uv);
  let down = dpdy(uv);
  let texelsPerPixel = max(length(across * size), length(down * size));
  var level = min(log2(max(texelsPerPixel, 1.0)), f32(textureNumLevels(image) - 1u));
  if (how.mipmapFilter == SAMPLE_NEAREST) { level = round(level); }
  if (how.mipmapFilter == SAMPLE_NONE) { level = 0.0; }
  if (select(how.magFilter, how.minFilter, texelsPerPixel > 1.0) == SAMPLE_NEAREST) {
    return mix(nearestTexel(image, at, u32(level)), nearestTexel(image, at, u32(ceil(level))), fract(level));
  }
  if (how.mipmapFilter != SAMPLE_LINEAR) { return textureSampleLevel(image, s0, at, level); }
  return textureSampleGrad(image, s0, at, across, down);
}

fn plainSurface(input: SurfaceInput) -> Surface {
  return Surface(
    input.color.rgb, input.color.a, input.emission, input.worldNormal,
    false, material.specular, material.shininess, material.metallic, material.roughness, 1.0,
  );
}
`;

/** Classic's layers, applied in order over the material's colour. Only a multiplying layer changes alpha. */
export const classicSurfaceWgsl = (layerCount: number): string => /* wgsl */ `
${SHARED}
fn applyLayer(below: vec4f, image: texture_2d<f32>, index: u32, input: SurfaceInput) -> vec4f {
  let how = material.layers[index];
  if (how.present == 0u) { return below; }
  let texel = sampleTexture(image, how, input) * vec4f(vec3f(how.gain), 1.0);
  if (how.blend == BLEND_MULTIPLY) { return below * texel; }
  if (how.blend == BLEND_ADD) { return vec4f(below.rgb + texel.rgb * texel.a, below.a); }
  return vec4f(mix(below.rgb, texel.rgb, texel.a), below.a);
}

fn materialSurface(input: SurfaceInput) -> Surface {
  var layered = input;
  ${Array.from({ length: layerCount }, (_, i) => `layered.color = applyLayer(layered.color, layer${i}, ${i}u, input);`).join('\n  ')}
  return plainSurface(layered);
}
`;

const STANDARD_MAPPING = /* wgsl */ `
  let base = sampleMap(baseColorMap, MAP_BASE_COLOR, input);
  result.color *= base.rgb;
  result.alpha *= base.a;
  let packed = sampleMap(metallicRoughnessMap, MAP_METALLIC_ROUGHNESS, input);
  result.roughness *= packed.g;
  result.metallic *= packed.b;
  result.occlusion = mix(1.0, sampleMap(occlusionMap, MAP_OCCLUSION, input).r, material.occlusionStrength);
  result.emission *= sampleMap(emissiveMap, MAP_EMISSIVE, input).rgb;
  if (material.maps[MAP_NORMAL].present != 0u) { result.normal = mappedNormal(input); }
`;

export const standardSurfaceWgsl = (mapped: boolean): string => /* wgsl */ `
${SHARED}
fn sampleMap(image: texture_2d<f32>, index: u32, input: SurfaceInput) -> vec4f {
  if (material.maps[index].present == 0u) { return vec4f(1.0); }
  return sampleTexture(image, material.maps[index], input);
}

// Meshes carry no tangents: the directions in which u and v grow come from how they and the position change on screen.
fn mappedNormal(input: SurfaceInput) -> vec3f {
  let uv = textureCoordinates(material.maps[MAP_NORMAL], input);
  let across = dpdx(fragment.position);
  let down = dpdy(fragment.position);
  let uvAcross = dpdx(uv);
  let uvDown = dpdy(uv);
  let n = input.worldNormal;
  let handedness = sign(uvAcross.x * uvDown.y - uvAcross.y * uvDown.x) * fragmentSide;
  let alongU = (across * uvDown.y - down * uvAcross.y) * handedness;
  let alongV = (down * uvAcross.x - across * uvDown.x) * handedness;
  let bump = sampleMap(normalMap, MAP_NORMAL, input).xyz * 2.0 - 1.0;
  // Green points up the image, against v.
  let tilt = unitOrZero(alongU - n * dot(n, alongU)) * bump.x - unitOrZero(alongV - n * dot(n, alongV)) * bump.y;
  return unitOrZero(tilt * material.normalScale + n * max(bump.z, 1e-3));
}

fn materialSurface(input: SurfaceInput) -> Surface {
  var result = plainSurface(input);
  result.standard = true;
  ${mapped ? STANDARD_MAPPING : ''}
  return result;
}
`;
