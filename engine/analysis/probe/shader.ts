import type { LightingProgram } from '../../render/passes/lightingPass.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { layOutStructs } from '../../shaders/layout/structLayout.ts';
import { SURFACE_ATTRIBUTES } from '../../shaders/mesh/meshProgram.ts';

/** The widest filter's 64, in each of two cascades. */
const MAX_TAPS = 128;

const RECORDS_WGSL = /* wgsl */ `
struct Query {
${SURFACE_ATTRIBUTES.map((name) => `  ${name}: vec4f,`).join('\n')}
  position: vec3f,
  instance: u32,
  pixel: vec2f,
  // The material's shader has not opted in to every source.
  legacy: u32,
}

struct PixelRecord {
  ambient: vec3f,
  reflected: vec3f,
  shown: vec3f,
}

struct TapRecord {
  texel: vec2f,
  weight: f32,
  lit: f32,
  receiverDepth: f32,
  layer: u32,
  lookupTexel: vec2f,
  lookupDepth: f32,
  lookupMetres: f32,
  texelSize: f32,
}

struct LightRecord {
  toLight: vec3f,
  falloff: f32,
  cookie: vec3f,
  facing: f32,
  factor: vec3f,
  visibility: f32,
  contribution: vec3f,
  fade: f32,
  listed: u32,
  state: u32,
  layer: u32,
  tapCount: u32,
  taps: array<TapRecord, ${MAX_TAPS}>,
}
`;

export const RECORDS = layOutStructs(RECORDS_WGSL);

const RECORD_TAP = /* wgsl */ `
var<private> probed: u32;

fn onShadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32, lit: f32) {
  let record = &lightRecords[probed];
  if ((*record).tapCount == ${MAX_TAPS}u) { return; }
  (*record).taps[(*record).tapCount] = TapRecord(
    texel, weight, lit, receiverDepthAt(lookup, texel), lookup.viewIndex, lookup.texel, lookup.depth, lookup.metres, lookup.texelSize,
  );
  (*record).tapCount++;
}
`;

const probeWgsl = (): string => /* wgsl */ `
${RECORDS_WGSL}
@group(${GROUP.material}) @binding(0) var<uniform> query: Query;
@group(${GROUP.material}) @binding(1) var<storage, read_write> pixelRecord: PixelRecord;
@group(${GROUP.material}) @binding(2) var<storage, read_write> lightRecords: array<LightRecord>;
@group(${GROUP.material}) @binding(3) var picture: texture_2d<f32>;
@group(${GROUP.material}) @binding(4) var mirrorView: texture_2d<f32>;

@compute @workgroup_size(1)
fn probeMain(@builtin(global_invocation_id) id: vec3u) {
  let surface = Surface(
    query.color.rgb, query.shaded.a, query.emission.rgb, query.shading.xyz, query.highlight.z != 0.0,
    query.highlight.x, query.highlight.y, query.color.w, query.shading.w, query.emission.w,
  );
  probed = id.x;
  if (probed == 0u) {
    let mirrored = vec2f(view.size.x - 1.0 - query.pixel.x, query.pixel.y);
    pixelRecord = PixelRecord(
      ambientTerm(surface), textureLoad(mirrorView, vec2u(mirrored), 0).rgb, textureLoad(picture, vec2u(query.pixel), 0).rgb,
    );
  }
  if (probed >= frame.lightCount) { return; }

  var receiver = receiverAt(query.position, query.normal.xyz, query.face.xyz, query.instance);
  receiver.normalScale = query.face.w;
  let receives = receiver.receives;
  receiver.receives &= query.legacy == 0u;
  var terms = lightTerms(probed, receiver, surface);
  if (query.legacy != 0u && lights[probed].shadowSource == 0) {
    receiver.receives = receives;
    terms.shadow = sampleShadow(0, receiver);
    terms.factor = shadowFactor(0, terms.shadow.visibility);
  }

  let record = &lightRecords[probed];
  for (var n = 0u; n < lightListLength(query.instance); n++) {
    (*record).listed |= u32(lightListEntry(query.instance, n) == probed);
  }
  (*record).toLight = terms.toLight;
  (*record).falloff = terms.falloff;
  (*record).cookie = terms.cookie;
  (*record).facing = terms.facing;
  (*record).factor = terms.factor;
  (*record).visibility = terms.shadow.visibility;
  (*record).contribution = terms.contribution;
  (*record).fade = terms.shadow.fade;
  (*record).state = terms.shadow.state;
  (*record).layer = terms.shadow.lookup.viewIndex;
}
`;

const STORAGE = { buffer: { type: 'storage' } } as const;

/** Runs the picture's own `beamTerms` on one surface, an invocation for each submitted light, and keeps what it works out. */
export const PROBE_PROGRAM: LightingProgram = {
  name: 'probe',
  wgsl: probeWgsl,
  entries: [{ buffer: {} }, STORAGE, STORAGE, { texture: {} }, { texture: {} }],
  onShadowTap: RECORD_TAP,
  readsCookies: true,
};
