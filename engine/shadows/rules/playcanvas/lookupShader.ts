import { DIRECTIONAL_BIAS } from './biases.ts';

/** Picks a receiver's view, and applies its biases. */
export const LOOKUP_WGSL = /* wgsl */ `
fn anyShadowMaps() -> bool { return b0_space5.sourceCount != 0u; }

fn cubeFace(direction: vec3f) -> u32 {
  let size = abs(direction);
  if (size.z >= max(size.x, size.y)) { return 4u + u32(direction.z < 0.0); }
  if (size.y >= size.x) { return 2u + u32(direction.y < 0.0); }
  return u32(direction.x < 0.0);
}

fn sampleView(source: u32, viewIndex: u32, position: vec3f, maxRadius: f32) -> ShadowSample {
  let map = shadowView(source, viewIndex);
  let settings = lookupSettings(map);
  var lookup = projectToShadowView(source, viewIndex, position);
  lookup.texel = lookup.texel * settings.scale + settings.offset;
  var reference = lookup.depth;
  if (isOmni(map)) {
    let metres = distance(position, map.eye);
    reference = metres / map.far - settings.depthOffset;
    lookup.metres *= reference * map.far / metres;
    lookup.depth = hardwareDepth(map, lookup.metres);
  } else if (map.perspective == 0u) {
    // A receiver past the far plane is compared as if it lay on it.
    reference = saturate(reference) - ${DIRECTIONAL_BIAS};
    lookup.depth = reference;
    lookup.metres = shadowDepthToMetres(map, reference);
  }

  let radius = min(settings.filterRadius, maxRadius);
  let onMap = all(abs(lookup.texel - map.size / 2.0) < map.size / 2.0 + radius + 0.5) && lookup.metres > 0.0;
  lookup.inside = onMap || isCascade(map) || isOmni(map);
  if (!lookup.inside) { return ShadowSample(1.0, SHADOW_OUTSIDE_MAP, 0.0, lookup); }
  return ShadowSample(filterShadow(map, lookup, reference, radius), SHADOW_SAMPLED, 0.0, lookup);
}

fn fadeWithin(map: ShadowView, depth: f32) -> f32 {
  if (!isCascade(map) || depth <= map.fadeFrom) { return 0.0; }
  return hermiteStep(map.fadeFrom, map.fadeTo, depth);
}

fn sampleReceiver(signedSource: i32, receiver: Receiver, maxRadius: f32) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  let source = u32(max(signedSource, 0));
  let first = shadowView(source, 0u);
  if (signedSource < 0 || first.viewCount == 0u) { return result; }
  result.state = SHADOW_NOT_RECEIVING;
  if (!receiver.receives) { return result; }

  // PlayCanvas takes a pixel's depth from its clip-space w, which an orthographic camera leaves at 1.
  let depth = select(receiver.viewZ, 1.0, b0_space5.orthographicCamera != 0u);
  let last = shadowView(source, first.viewCount - 1u);
  result.state = SHADOW_PAST_DISTANCE;
  if (isCascade(last) && depth > last.fadeTo) { return result; }

  var offset = receiver.normal * lookupSettings(first).normalOffset;
  var viewIndex = 0u;
  if (isOmni(first)) {
    let toLight = first.eye - receiver.position;
    offset *= saturate(1.0 - dot(receiver.normal, normalize(toLight))) * length(toLight);
    viewIndex = cubeFace(offset - toLight);
  } else {
    while (viewIndex + 1u < first.viewCount && depth >= shadowView(source, viewIndex).fadeTo) { viewIndex++; }
  }

  // PlayCanvas dithers between two cascades. This is the mean of that dither.
  let isLast = viewIndex + 1u == first.viewCount;
  let fade = fadeWithin(shadowView(source, viewIndex), depth);
  let count = select(1u, 2u, fade > 0.0 && !isLast);
  for (var i = 0u; i < count; i++) {
    let read = sampleView(source, viewIndex + i, receiver.position + offset, maxRadius);
    if (i == 0u) { result = read; } else { result.visibility = mix(result.visibility, read.visibility, fade); }
  }
  result.fade = fade;
  result.visibility = mix(result.visibility, 1.0, fadeWithin(last, depth));
  return result;
}

fn sampleShadow(source: i32, receiver: Receiver) -> ShadowSample { return sampleReceiver(source, receiver, 2.0); }

fn airVisibility(source: i32, position: vec3f) -> f32 {
  var air: Receiver;
  air.position = position;
  air.viewZ = cameraDepth(position);
  air.receives = true;
  return sampleReceiver(source, air, 0.0).visibility;
}

fn shadowFactor(source: i32, visibility: f32) -> vec3f {
  return vec3f(mix(1.0, visibility, lookupSettings(shadowView(u32(max(source, 0)), 0u)).intensity));
}
`;
