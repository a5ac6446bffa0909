import { encode } from 'fast-png';
import { assetReference } from '../scene/assets.ts';
import { encodeMesh } from '../scene/mesh.ts';
import { createScene } from '../scene/schema.ts';

/** With this intensity, a white matte surface that faces a directional light has linear value 1. */
export const SUN = { id: 'sun', type: 'directional', direction: [0, -1, 0], intensity: Math.PI };
export const FLOOR = { id: 'floor', mesh: 'plane', scale: [12, 1, 12], material: { color: [0.5, 0.5, 0.5] } };
/** Looks straight down, with +X to the right and −Z up, and sees the floor from −4 to 4. */
export const OVERHEAD = {
  position: [0, 40, 0.001],
  target: [0, 0, 0],
  fov: (360 / Math.PI) * Math.atan(0.1),
  near: 30,
};

/** A scene whose pixels are plain linear light, sRGB-encoded: no tone mapping, anti-aliasing or ambient unless asked for. */
export function plainScene({ settings, lights = [SUN], ...rest }) {
  return createScene({
    camera: { position: [3, 7, 8], target: [0, 0, 0] },
    ...rest,
    // Maps large enough, and lights small enough, for a penumbra to stay within two pixels of a test's picture.
    lights: lights.map((light) => ({ ...light, shadows: { resolution: 1024, softness: 0.1, ...light.shadows } })),
    settings: {
      ...{ toneMapping: 'none', antialias: false, ambient: [0, 0, 0], background: [0, 0, 0], shadowDistance: 42 },
      ...settings,
    },
  });
}

/** Adds to `assets` an image given as rows of RGB or RGBA bytes, each `block` pixels wide, and returns its reference. */
export function addImage(assets, rows, block = 1) {
  const [width, height] = [rows[0].length * block, rows.length * block];
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++)
    data.set(rows[Math.floor(i / width / block)][Math.floor((i % width) / block)], i * 4);
  const bytes = encode({ width, height, data, channels: 4 });
  assets[assetReference(bytes)] = { type: 'image/png', name: 'test.png', bytes };
  return assetReference(bytes);
}

/** A scene with some fields of one of its `lights` or `entities` replaced. */
export const edited = (scene, list, id, change) => ({
  ...scene,
  [list]: scene[list].map((item) => (item.id === id ? { ...item, ...change } : item)),
});

export const withSettings = (scene, change) => ({ ...scene, settings: { ...scene.settings, ...change } });

/** Adds to `assets` a mesh made from one of three.js's geometries and any other fields, and returns its reference. */
export function addGeometry(assets, { attributes, index }, more = {}) {
  const [positions, normals] = [attributes.position.array, attributes.normal.array];
  const bytes = encodeMesh({ positions, normals, indices: Uint32Array.from(index.array), ...more });
  assets[assetReference(bytes)] = { type: 'mesh', name: '', bytes };
  return assetReference(bytes);
}
