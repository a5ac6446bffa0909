import { expect, test } from 'vitest';
import { entityNamed, image, open, pixelsOf } from '../testing/files.ts';
import { dataUri, gltf } from '../testing/gltf.ts';

const RED = await image([[255, 0, 0]]);

async function openMaterial(material, fields = {}) {
  const extensionsUsed = ['KHR_texture_transform', ...Object.keys(material.extensions ?? {})];
  const json = gltf({
    materials: [material],
    images: [{ uri: dataUri(RED) }],
    textures: [{ source: 0 }],
    extensionsUsed,
    ...fields,
  });
  const opened = await open({ 'model.gltf': json });
  return { ...opened, material: entityNamed(opened, 'Thing').material };
}

test('a material keeps its factors, its cut-out and all five maps', async () => {
  const transform = { scale: [2, 3], offset: [0.25, 0.5], rotation: Math.PI / 2, texCoord: 1 };
  const opened = await openMaterial(
    {
      name: 'Leaf',
      alphaMode: 'MASK',
      alphaCutoff: 0.3,
      doubleSided: true,
      emissiveFactor: [0, 1, 0],
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 5 } },
      pbrMetallicRoughness: {
        baseColorFactor: [0.1, 0.2, 0.3, 0.4],
        metallicFactor: 0.6,
        roughnessFactor: 0.7,
        baseColorTexture: { index: 0, extensions: { KHR_texture_transform: transform } },
        metallicRoughnessTexture: { index: 0 },
      },
      normalTexture: { index: 0, scale: 2 },
      occlusionTexture: { index: 0, texCoord: 1, strength: 0.5 },
      emissiveTexture: { index: 0 },
    },
    { textures: [{ source: 0, sampler: 0 }], samplers: [{ wrapS: 33648 }] },
  );
  expect(opened.material).toMatchObject({
    name: 'Leaf',
    type: 'standard',
    color: [0.1, 0.2, 0.3],
    opacity: 0.4,
    alphaMode: 'mask',
    alphaCutoff: 0.3,
    twoSided: true,
    emission: [0, 1, 0],
    emissionStrength: 5,
    metallic: 0.6,
    roughness: 0.7,
    normalScale: 2,
    occlusionStrength: 0.5,
    maps: {
      baseColor: { scale: [2, 3], offset: [0.25, 0.5], rotation: 90, uvSet: 1, wrap: 'mirror' },
      occlusion: { uvSet: 1, scale: [1, 1] },
    },
  });
  for (const map of Object.values(opened.material.maps)) expect(await pixelsOf(opened, map)).toEqual([255, 0, 0, 255]);
});

test('without its maps, a material neither glows nor turns to metal', async () => {
  const source = {
    emissiveFactor: [1, 1, 1],
    emissiveTexture: { index: 0 },
    pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } },
  };
  const { material, warnings } = await openMaterial(source, { images: [{ uri: 'gone.png' }] });
  expect(material).toMatchObject({ emission: [0, 0, 0], metallic: 0, maps: { emissive: null } });
  expect(warnings).toEqual(['Left out the texture "gone.png": it is not among the model’s files.']);
});

test('a texture uses the image that can be decoded', async () => {
  const textures = [{ extensions: { KHR_texture_basisu: { source: 0 }, EXT_texture_webp: { source: 1 } } }];
  const images = [{ uri: 'a.ktx2' }, { uri: dataUri(await image([[0, 0, 255]], 'webp', { lossless: true })) }];
  const opened = await openMaterial({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }, { textures, images });
  expect(await pixelsOf(opened, opened.material.maps.baseColor)).toEqual([0, 0, 255, 255]);
});

test.each([
  [{ wrapS: 33071 }, { wrap: 'clamp', wrapV: 'repeat', magFilter: 'linear', mipmapFilter: 'linear' }],
  [
    { wrapT: 33648, magFilter: 9728 },
    { wrap: 'repeat', wrapV: 'mirror', magFilter: 'nearest', minFilter: 'linear' },
  ],
  [{ minFilter: 9728 }, { wrapV: 'same', minFilter: 'nearest', mipmapFilter: 'none' }],
  [{ minFilter: 9985 }, { minFilter: 'linear', mipmapFilter: 'nearest' }],
  [{ minFilter: 9986 }, { minFilter: 'nearest', mipmapFilter: 'linear' }],
])('the sampler %j is kept', async (sampler, wanted) => {
  const { material } = await openMaterial(
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
    { textures: [{ source: 0, sampler: 0 }], samplers: [sampler] },
  );
  expect(material.maps.baseColor).toMatchObject(wanted);
});

const glass = (pbrMetallicRoughness, transmission = {}) => ({
  pbrMetallicRoughness,
  extensions: { KHR_materials_transmission: { transmissionFactor: 1, ...transmission } },
});
const withImages = async (...rows) => ({
  images: await Promise.all(rows.map(async (row) => ({ uri: dataUri(await image(row)) }))),
  textures: rows.map((_, source) => ({ source })),
});

test('metal lets no light through, whatever its transmission', async () => {
  expect((await openMaterial(glass({}))).material).toMatchObject({ alphaMode: 'opaque', opacity: 1 });
  const { material } = await openMaterial(glass({ metallicFactor: 0.8 }));
  expect(material.opacity).toBeGreaterThan(material.alphaCutoff);
});

test('only the texels that are clear and not metal stop casting', async () => {
  const source = glass(
    { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 2 } },
    { transmissionTexture: { index: 1 } },
  );
  const [clear, solid, metal, plain] = [
    [255, 0, 0],
    [0, 255, 255],
    [0, 0, 255],
    [255, 255, 0],
  ];
  // An opaque material ignores its base colour's alpha.
  const opened = await openMaterial(
    source,
    await withImages([[10, 20, 30, 0]], [clear, solid], [plain, metal, plain, metal]),
  );
  const pixels = await pixelsOf(opened, opened.material.maps.baseColor);
  const { opacity, alphaCutoff, alphaMode } = opened.material;
  const casts = [3, 7, 11, 15].map((at) => (pixels[at] / 255) * opacity >= alphaCutoff);
  expect([alphaMode, pixels.slice(4, 8), casts]).toEqual(['blend', [10, 20, 30, 255], [false, true, true, true]]);
});

test('transmission that cannot be baked leaves the mesh casting, with a warning', async () => {
  const source = glass(
    { metallicFactor: 0, baseColorTexture: { index: 0 } },
    { transmissionTexture: { index: 0, texCoord: 1 } },
  );
  const { material, warnings } = await openMaterial(source);
  expect(material.alphaMode).toBe('opaque');
  expect(warnings).toEqual([expect.stringMatching(/casts as a whole: its textures are not all placed alike/)]);
});

test('clear glass is see-through, and too faint to cast', async () => {
  const { material } = await openMaterial(glass({ metallicFactor: 0 }));
  expect(material.alphaMode).toBe('blend');
  expect(material.opacity).toBeLessThan(material.alphaCutoff);
});

test('specular-glossiness keeps its diffuse side', async () => {
  const glossy = { diffuseFactor: [0.5, 0.5, 0, 1], diffuseTexture: { index: 0 }, glossinessFactor: 0.75 };
  const { material } = await openMaterial({ extensions: { KHR_materials_pbrSpecularGlossiness: glossy } });
  expect(material).toMatchObject({
    color: [0.5, 0.5, 0],
    metallic: 0,
    roughness: 0.25,
    maps: { baseColor: { uvSet: 0 } },
  });
});

test('factors out of range are brought into it', async () => {
  const { material } = await openMaterial({
    pbrMetallicRoughness: { baseColorFactor: [2, -1, 0.5, 1], roughnessFactor: 9 },
  });
  expect(material).toMatchObject({ color: [1, 0, 0.5], roughness: 1 });
});

test.each([
  [' Mask ', 'mask', 0],
  ['CUTOUT', 'opaque', 1],
])('an alphaMode of %j is %s, with %d warnings', async (written, alphaMode, warnings) => {
  const opened = await openMaterial({ alphaMode: written });
  expect(opened.material.alphaMode).toBe(alphaMode);
  expect(opened.warnings).toHaveLength(warnings);
});
