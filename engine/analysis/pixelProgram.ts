import type { LightingProgram } from '../render/passes/lightingPass.ts';
import { layOutStructs } from '../shaders/layout/structLayout.ts';

/** A compute shader that gives one word for each pixel. */
export interface PixelProgram extends LightingProgram {
  /**
   * Declares `fn pixelWord(receiver: Receiver, earlier: u32) -> u32` and the bindings of `entries`, in group 1.
   * It may also fill `pixelDetails`, for the runs that ask for them.
   */
  wgsl(): string;
}

export const DETAIL_FLOATS = 16;
export const GROUP_SIDE = 8;

const JOB_STRUCT = /* wgsl */ `
struct Job {
  // How far the frame's origin has moved since the surfaces were drawn.
  originShift: vec3f,
  light: u32,
  // The first row of this submission, or its first entry in the list.
  first: u32,
  columns: u32,
  rows: u32,
  stride: u32,
  again: u32,
  // How many pixels are listed, and whether each is to give its details. See \`PixelRun.list\`.
  listed: u32,
  details: u32,
}
`;

export const { Job: JOB } = layOutStructs(JOB_STRUCT);

const mainWgsl = (first: number): string => /* wgsl */ `
${JOB_STRUCT}
@group(1) @binding(${first}) var<uniform> job: Job;
@group(1) @binding(${first + 1}) var places: texture_2d<u32>;
@group(1) @binding(${first + 2}) var normals: texture_2d<u32>;
@group(1) @binding(${first + 3}) var<storage, read_write> words: array<u32>;

var<private> pixelDetails: array<vec4f, ${DETAIL_FLOATS / 4}>;

// Light this close to edge-on adds too little to the picture for its shadow to be seen.
const FAINTEST_FACING = 0.05;

fn takesShadow(receiver: Receiver) -> bool {
  var listed = frame.listsPerEntity == 0u;
  for (var n = 0u; !listed && n < lightListLength(receiver.instance); n++) {
    listed = lightListEntry(receiver.instance, n) == job.light;
  }
  let arriving = incident(job.light, receiver.position);
  return listed && receiver.receives && arriving.falloff > 0.0 && dot(receiver.normal, arriving.toLight) > FAINTEST_FACING;
}

fn shadowOn(receiver: Receiver) -> ShadowSample {
  return sampleShadow(lights[job.light].shadowSource, receiver);
}

@compute @workgroup_size(${GROUP_SIDE}, ${GROUP_SIDE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  var cell = id.xy + vec2u(0u, job.first);
  var index = cell.y * job.columns + cell.x;
  if (job.listed > 0u) {
    let entry = job.first + id.y * ${GROUP_SIDE}u + id.x;
    if (entry >= job.listed) { return; }
    let at = select(job.columns * job.rows + entry, entry * ${DETAIL_FLOATS}u, job.details != 0u);
    let pixel = words[at];
    index = select(pixel, at, job.details != 0u);
    cell = vec2u(pixel % job.columns, pixel / job.columns);
  }
  if (cell.x >= job.columns || cell.y >= job.rows) { return; }
  let place = textureLoad(places, cell * job.stride, 0);
  var word = 0u;
  if (place.w != 0u) {
    let packed = textureLoad(normals, cell * job.stride, 0);
    let receiver = unpackReceiver(bitcast<vec3f>(place.xyz) - job.originShift, packed, place.w - 1u);
    if (takesShadow(receiver)) { word = pixelWord(receiver, words[index] * job.again); }
  }
  if (job.details == 0u) {
    words[index] = word;
    return;
  }
  for (var i = 0u; i < ${DETAIL_FLOATS}u; i++) { words[index + i] = bitcast<u32>(pixelDetails[i / 4u][i % 4u]); }
}
`;

/** Adds the entry point. Its bindings follow the program's own: the `Job`, the two surface textures and the words. */
export function withMain(program: PixelProgram): LightingProgram {
  const { wgsl, entries } = program;
  const surface = { texture: { sampleType: 'uint' } } as const;
  return {
    ...program,
    wgsl: () => wgsl() + mainWgsl(entries.length),
    entries: [...entries, { buffer: {} }, surface, surface, { buffer: { type: 'storage' } }],
  };
}
