import { GROUP } from '../layout/bindings.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import { lightingWgsl } from '../lighting/lighting.ts';

export const PARTICLE_WORKGROUP = 64;
/** A position, and the share of its life that has passed. */
export const PARTICLE_BYTES = 16;

/** Each particle is integrated from its birth, so that a picture depends on the time alone and not on earlier frames. */
export const PARTICLE_SIMULATION_WGSL = /* wgsl */ `
${STRUCTS_WGSL}
@group(0) @binding(0) var<uniform> emitter: Emitter;
@group(0) @binding(1) var<storage, read_write> particles: array<vec4f>;

const STEPS = 24;
// The share of its speed that a particle loses in a second, and the swirl's push as a share of the launch speed.
const DRAG = 0.4;
const SWIRL = 0.35;

var<private> seed: u32;

fn random() -> f32 {
  seed = seed * 747796405u + 2891336453u;
  let mixed = (seed ^ (seed >> 15u)) * 2246822519u;
  return f32((mixed ^ (mixed >> 13u)) >> 8u) / 16777216.0;
}

@compute @workgroup_size(${PARTICLE_WORKGROUP})
fn simulate(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&particles)) { return; }
  let lives = emitter.time / emitter.lifetime + f32(id.x) / f32(arrayLength(&particles));
  seed = id.x * 2654435761u + u32(lives) * 40503u;
  let up = mix(emitter.cosSpread, 1.0, random());
  let turn = 2.0 * PI * random();
  let aside = sqrt(1.0 - up * up);
  let heading = vec4f(aside * cos(turn), up, aside * sin(turn), 0.0) * emitter.worldFromLocal;
  var velocity = heading / max(length(heading), 1e-12) * emitter.speed * mix(0.6, 1.0, random());
  let swirlPhase = vec3f(random(), random(), random()) * 2.0 * PI;

  var position = vec4f(0.0, 0.0, 0.0, 1.0) * emitter.worldFromLocal;
  let stride = fract(lives) * emitter.lifetime / f32(STEPS);
  for (var i = 0; i < STEPS; i++) {
    let push = SWIRL * emitter.speed * sin(swirlPhase + 2.0 * f32(i) * stride) - vec3f(0.0, emitter.gravity, 0.0);
    velocity = (velocity + push * stride) * exp(-DRAG * stride);
    position += velocity * stride;
  }
  particles[id.x] = vec4f(position, fract(lives));
}
`;

/** Soft discs that face the view. They take light and shadow as small matte spheres would, on average. */
export const particleDrawWgsl = (lighting: LightingFeatures): string => /* wgsl */ `
${lightingWgsl(lighting)}
@group(${GROUP.material}) @binding(0) var<uniform> emitter: Emitter;

struct Sprite {
  @builtin(position) clip: vec4f,
  @location(0) corner: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn spriteVertex(@builtin(vertex_index) index: u32, @location(0) particle: vec4f) -> Sprite {
  var light = frame.ambient;
  for (var i = 0u; i < frame.lightCount; i++) {
    let falloff = incident(i, particle.xyz).falloff;
    if (falloff <= 0.0) { continue; }
    let source = select(-1, lights[i].shadowSource, emitter.receivesShadows != 0u);
    light += lights[i].radiance * cookieColor(i, particle.xyz) * shadowFactor(source, airVisibility(source, particle.xyz)) * (falloff / (2.0 * PI));
  }
  let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
  let position = particle.xyz + (view.right * corner.x + view.up * corner.y) * emitter.size / 2.0;
  let alpha = emitter.color.a * (1.0 - particle.w * particle.w);
  return Sprite(view.clipFromWorld * vec4f(position, 1.0), corner, vec4f(storable(emitter.emission + emitter.color.rgb * light), alpha));
}

@fragment
fn spriteFragment(in: Sprite) -> @location(0) vec4f {
  return vec4f(in.color.rgb, in.color.a * (1.0 - smoothstep(0.4, 1.0, length(in.corner))));
}
`;
