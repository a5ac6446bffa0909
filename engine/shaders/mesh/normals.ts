/** From a mesh's normals to a receiver's, for the mesh programs and for deferred shading. */
export const NORMALS_WGSL = /* wgsl */ `
fn unitOrZero(v: vec3f) -> vec3f {
  let largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
  return select(vec3f(0.0), normalize(v / largest), largest > 1e-36);
}

// Normals take the cofactor matrix, which is the inverse transpose but for a scale, and exists even for a flattened shape.
fn transformNormal(normal: vec3f, instance: u32) -> vec3f {
  let rows = instances[instance].worldFromLocal;
  let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  return unitOrZero(normal * cofactors) * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
}

// The side is 1 on a front face and -1 on a back face.
fn normalOnSide(interpolated: vec3f, side: f32) -> vec3f {
  return interpolated * (inverseSqrt(max(dot(interpolated, interpolated), 1e-20)) * side);
}
`;
