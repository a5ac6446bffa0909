import { strToU8 } from 'fflate';
import sharp from 'sharp';
import { decodeImage } from '../../../../node/images.ts';
import { cross, subtract, transformPoint } from '../../../math/vectors.ts';
import { SceneGraph } from '../../../scene/graph.ts';
import { resolveMesh } from '../../../scene/primitives.ts';
import { openFiles } from '../../open.ts';
import { vectorAt } from '../geometry.ts';

export const toBytes = (content) =>
  content instanceof Uint8Array ? content : strToU8(typeof content === 'string' ? content : JSON.stringify(content));

export const bytesByPath = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, toBytes(content)]));

/** Opens files given as text, bytes or JSON values. */
export const open = (files, options?) => openFiles(new Map(Object.entries(bytesByPath(files))), options);

/** The message of the `InputError` that opening the files gives. */
export async function refusal(files) {
  const outcome = await open(files).catch((error) => error);
  if (outcome.name !== 'InputError') throw outcome instanceof Error ? outcome : new Error('The files opened.');
  return outcome.message;
}

export const entityNamed = ({ scene }, name) => scene.entities.find((entity) => entity.name === name);
export const meshNamed = (opened, name) => resolveMesh(entityNamed(opened, name).mesh, opened.scene.assets);

/** Plain numbers to five decimals, for comparing with values worked out by hand. */
export const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(5)) + 0);

/** An entity's triangles, each as three points in the world. */
export function worldTriangles(opened, name) {
  const graph = new SceneGraph(opened.scene);
  const matrix = graph.worldMatrix(graph.indexOf(entityNamed(opened, name).id));
  const { positions, indices } = meshNamed(opened, name);
  const corners = Array.from(indices, (index) => rounded(transformPoint(matrix, vectorAt(positions, index))));
  return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(i * 3, i * 3 + 3));
}

/** Points the way a triangle faces, and is twice as long as its area. */
export const facing = ([a, b, c]) => rounded(cross(subtract(b, a), subtract(c, a)));

/** One row of RGB or RGBA pixels, encoded by sharp. */
export async function image(pixels, format = 'png', options = {}) {
  const raw = { width: pixels.length, height: 1, channels: pixels[0].length };
  return new Uint8Array(await sharp(Uint8Array.from(pixels.flat()), { raw }).toFormat(format, options).toBuffer());
}

/** A texture's RGBA bytes, as sharp decodes them. */
export const pixelsOf = async ({ scene }, use) => [...(await decodeImage(scene.assets[use.image])).data];

export const concat = (...parts) => new Uint8Array(Buffer.concat(parts.flat(Infinity).map(toBytes)));
export const int32 = (...values) => new Uint8Array(Int32Array.from(values).buffer);
export const uint16 = (...values) => new Uint8Array(Uint16Array.from(values).buffer);
export const float32 = (...values) => new Uint8Array(Float32Array.from(values).buffer);

export const TRIANGLE_OBJ = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

/** An OBJ of one entity, "Wall", whose material has the given MTL lines. */
export const texturedObj = (mtl, folder = '') => ({
  [`${folder}wall.obj`]: `mtllib wall.mtl\no Wall\nusemtl Paint\n${TRIANGLE_OBJ}`,
  [`${folder}wall.mtl`]: `newmtl Paint\n${mtl}\n`,
});
