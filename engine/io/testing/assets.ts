import { toUint8Array } from 'js-base64';
import { assetReference } from '../../scene/assets.ts';
import { encodeMesh } from '../../scene/mesh.ts';

const named = (type, name, bytes) => ({ reference: assetReference(bytes), asset: { type, name, bytes } });

/** A PNG of one orange pixel. */
export const PIXEL = named(
  'image/png',
  'pixel.png',
  toUint8Array('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4P9MYAARmAczNu+uHAAAAAElFTkSuQmCC'),
);

export const TRIANGLE = named(
  'mesh',
  'triangle',
  encodeMesh({
    positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
    normals: new Float32Array([0, 0, 1, 0, 0, 1, 0, 0, 1]),
    uv0: new Float32Array([0, 1, 1, 1, 0, 0]),
    indices: new Uint32Array([0, 1, 2]),
  }),
);

export const ASSETS = { [PIXEL.reference]: PIXEL.asset, [TRIANGLE.reference]: TRIANGLE.asset };
