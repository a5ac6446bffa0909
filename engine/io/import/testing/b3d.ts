import { concat, float32, int32 } from './files.ts';

export function chunk(tag, ...contents) {
  const body = concat(contents);
  return concat(tag, int32(body.length), body);
}

export const b3d = (...chunks) => chunk('BB3D', int32(1), chunks);

export function node(name, { position = [0, 0, 0], scale = [1, 1, 1], rotation = [1, 0, 0, 0] }, ...children) {
  return chunk('NODE', `${name}\0`, float32(...position, ...scale, ...rotation), children);
}

export function texture(file, { flags = 1, blend = 2, position = [0, 0], scale = [1, 1], rotation = 0 } = {}) {
  return concat(`${file}\0`, int32(flags, blend), float32(...position, ...scale, rotation));
}

export function brush(name, textures, { rgba = [1, 1, 1, 1], blend = 1, fx = 0 } = {}) {
  return concat(`${name}\0`, float32(...rgba, 0), int32(blend, fx, ...textures));
}

/** A triangle at z = 2, clockwise as seen from the origin, with no normals, red vertices and two UV sets. */
export function triangleMesh({ meshBrush = -1, surfaceBrush = -1, corners = [0, 1, 2] } = {}) {
  const vertex = (x, y) => float32(x, y, 2, 1, 0, 0, 1, x, y, x / 2, y / 2);
  const vertices = chunk('VRTS', int32(2, 2, 2), vertex(0, 0), vertex(0, 1), vertex(1, 0));
  return chunk('MESH', int32(meshBrush), vertices, chunk('TRIS', int32(surfaceBrush, ...corners)));
}

/** One node, "Wall", painted with a brush that has all the textures. */
export function paintedB3d(textures, brushOptions = {}) {
  return b3d(
    chunk('TEXS', textures),
    chunk('BRUS', int32(textures.length), brush('Paint', [...textures.keys()], brushOptions)),
    node('Wall', {}, triangleMesh({ surfaceBrush: 0 })),
  );
}
