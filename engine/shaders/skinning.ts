import { MAX_COORDINATE } from '../scene/fields.ts';

export const SKINNING_GROUP_SIZE = 64;
/** A job is two `vec4u`. */
export const JOB_WORDS = 8;

/**
 * Linear blend skinning, a thread a vertex: the twin of `skinVertices` in `scene/deform.ts`. `attributeWords` is the
 * stride of the attributes, which start with the normal.
 */
export const skinningWgsl = (attributeWords: number): string => /* wgsl */ `
// The number of jobs; the jobs; and three rows for each joint of each job.
@group(0) @binding(0) var<storage, read> poses: array<vec4u>;
// For each vertex at rest: its position and normal, then pairs of a joint and a weight. Weights add up to 1, or to 0.
@group(0) @binding(1) var<storage, read> skins: array<u32>;
@group(0) @binding(2) var<storage, read_write> positions: array<f32>;
@group(0) @binding(3) var<storage, read_write> attributes: array<f32>;

struct Job {
  firstGroup: u32,
  vertexCount: u32,
  baseVertex: u32,
  firstRow: u32,
  firstSkinWord: u32,
  influences: u32,
}

// By binary search, the last job that starts at or before a workgroup.
fn jobOf(group: u32) -> Job {
  var low = 0u;
  var high = poses[0].x - 1u;
  while (low < high) {
    let middle = (low + high + 1u) / 2u;
    if (poses[1u + 2u * middle].x <= group) { low = middle; } else { high = middle - 1u; }
  }
  let first = poses[1u + 2u * low];
  let second = poses[2u + 2u * low];
  return Job(first.x, first.y, first.z, first.w, second.x, second.y);
}

fn restVector(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(skins[at], skins[at + 1u], skins[at + 2u]));
}

@compute @workgroup_size(${SKINNING_GROUP_SIZE})
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let group = id.y * grid.x + id.x;
  let job = jobOf(group);
  let vertex = (group - job.firstGroup) * ${SKINNING_GROUP_SIZE}u + thread;
  if (vertex >= job.vertexCount) { return; }

  let at = job.firstSkinWord + vertex * (6u + 2u * job.influences);
  var position = restVector(at);
  let restNormal = restVector(at + 3u);
  var normal = restNormal;
  var x = vec4f();
  var y = vec4f();
  var z = vec4f();
  var total = 0.0;
  for (var i = 0u; i < job.influences; i++) {
    let row = job.firstRow + 3u * skins[at + 6u + 2u * i];
    let weight = bitcast<f32>(skins[at + 7u + 2u * i]);
    total += weight;
    x += bitcast<vec4f>(poses[row]) * weight;
    y += bitcast<vec4f>(poses[row + 1u]) * weight;
    z += bitcast<vec4f>(poses[row + 2u]) * weight;
  }
  if (total > 0.0) {
    position = vec4f(position, 1.0) * mat3x4f(x, y, z);
    // The matrix of cofactors is the inverse transpose, times the determinant.
    let cofactors = mat3x3f(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    normal = normal * cofactors * select(1.0, -1.0, dot(x.xyz, cofactors[0]) < 0.0);
  }
  position = clamp(position, vec3f(-${MAX_COORDINATE}.0), vec3f(${MAX_COORDINATE}.0));
  // Scaled first, so that the squares of a very large or small normal stay in range.
  let largest = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
  normal = select(restNormal, normalize(normal / largest), largest > 0.0);

  let placed = job.baseVertex + vertex;
  for (var axis = 0u; axis < 3u; axis++) {
    positions[placed * 3u + axis] = position[axis];
    attributes[placed * ${attributeWords}u + axis] = normal[axis];
  }
}
`;
