import { clamp, linearColor, uvTransform, variantOf } from '../conversions.ts';
import type { Fields, Handle, MaterialState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Material, Mesh, Texture } from './types.ts';

const SKYBOX_MODE = 5;
const WRAPS = ['clamp', 'repeat', 'mirror'];
/** For each `samplingMode` from 1: the filters for magnifying, for minifying, and between mip levels. */
const SAMPLING = 'nn- ll- lll nnn nln nll nl- nnl lnn lnl lln ln-'.split(' ');
const FILTERS: Record<string, string> = { n: 'nearest', l: 'linear', '-': 'none' };
const RGBA = 5;
const LOOK_SIDE = 512;
const SHADOW_CUT_OFF = 0.5;

export const isSky = (mesh: Mesh, material: Material | null): boolean =>
  mesh.infiniteDistance || (material?.reflectionTexture?.coordinatesMode === SKYBOX_MODE && !mesh.receiveShadows);

/** It shows shadows and little else, as the ground of `createDefaultEnvironment` does. */
export const isShadowCatcher = (material: Material): boolean => /ShadowOnly|Background/.test(material.getClassName());

export const isUnlit = (material: Material): boolean =>
  !!(material.disableLighting || material.unlit) || /^(Shader|Grid|Sky)Material/.test(material.getClassName());

/** StandardMaterial and its like multiply light into gamma-encoded colours, and leave π out. */
export const isGammaLit = (material: Material): boolean => !/PBR/.test(material.getClassName());

export const colorKey = (material: Material): 'albedoColor' | 'baseColor' | 'diffuseColor' | undefined =>
  (['albedoColor', 'baseColor', 'diffuseColor'] as const).find((key) => material[key]);

export const gammaOf = (material: Material): number => (isGammaLit(material) ? 2.2 : 1);

/** Babylon.js keeps no image, so it is read back from the GPU, from V = 0. The handle is 0 until it has loaded. */
export function recordImage(out: Recorder, texture: Texture, exact: boolean, flipY = false): Handle {
  const stored = texture.getInternalTexture();
  if (!stored?.isReady) return 0;
  const name = texture.name?.startsWith('data:') ? 'texture' : texture.name;
  // A format of −1 is the default, and a compressed one has WebGL's own number.
  if (stored.format > RGBA || stored.type > 0 || texture.isRenderTarget || stored.isCube) {
    if (exact) out.omit('Cut-outs and cookies in compressed, floating-point or rendered textures', name);
    return 0;
  }
  const level = exact || !stored.generateMipMaps ? 0 : clamp(Math.ceil(Math.log2(stored.width / LOOK_SIDE)), 0, 4);
  const [width, height] = [stored.width, stored.height].map((side) => Math.max(side >> level, 1));
  return out.image(stored, [width, height, exact, flipY].join(), name, async () => {
    const bytes = new Uint8ClampedArray(4 * width * height);
    bytes.set((await texture.readPixels(0, level, null, true, false, 0, 0, width, height)) as Uint8Array);
    return { source: new ImageData(bytes, width, height), width, height, flipY, exact };
  });
}

function layersOf(out: Recorder, texture: Texture | null, exact: boolean): Fields[] {
  const image = texture && recordImage(out, texture, exact);
  if (!image) return [];
  const { m } = texture.getTextureMatrix();
  const [magFilter, minFilter, mipmapFilter] = [...(SAMPLING[texture.samplingMode - 1] ?? 'lll')].map(
    (f) => FILTERS[f],
  );
  return [
    {
      ...uvTransform([m[0], m[1], m[4], m[5], m[8], m[9]]),
      ...{ image, uvSet: texture.coordinatesIndex === 1 ? 1 : 0, magFilter, minFilter },
      ...{ wrap: WRAPS[texture.wrapU], wrapV: WRAPS[texture.wrapV] },
      mipmapFilter: texture.noMipmap ? 'none' : mipmapFilter,
    },
  ];
}

export function alphaModeOf(material: Material, mesh: Mesh): string {
  if (material.needAlphaBlendingForMesh(mesh) && !isShadowCatcher(material)) return 'blend';
  return material.needAlphaTesting() ? 'mask' : 'opaque';
}

/** All but its texture. */
export function materialFields(material: Material, mesh: Mesh): Fields {
  const [key, alphaMode] = [colorKey(material), alphaModeOf(material, mesh)];
  const [color, emission] = [key && material[key], !material.emissiveTexture && material.emissiveColor];
  return {
    ...{ name: material.name, alphaMode, alphaCutoff: clamp(material.alphaCutOff ?? SHADOW_CUT_OFF) },
    color: color && linearColor(color, gammaOf(material)),
    emission: emission ? linearColor(emission, gammaOf(material)) : undefined,
    opacity: alphaMode === 'blend' ? clamp(material.alpha * mesh.visibility) : 1,
    twoSided: !material.backFaceCulling,
  };
}

/** 0 for a material that draws no triangles. */
export function recordMaterial(out: Recorder, material: Material | null, mesh: Mesh): Handle {
  if (!material) return 0;
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, material.name);
  if (material.fillMode !== 0) {
    omit(true, 'Wireframes, points, lines and strips');
    return 0;
  }
  omit(
    /Shader|Node|Custom/.test(material.getClassName()) || material.shadowDepthWrapper,
    'Custom shader code, which may move vertices, cut holes or read shadows in its own way',
  );
  omit(material.clipPlane ?? mesh.getScene().clipPlane, 'Clipping planes');
  const alphaMode = alphaModeOf(material, mesh);
  omit(alphaMode === 'blend' && material.needAlphaTesting(), 'The alpha test of blended materials');
  const read = (): MaterialState => {
    const texture = isShadowCatcher(material) ? null : (material.getAlphaTestTexture() as Texture | null);
    const fields = { ...materialFields(material, mesh), layers: layersOf(out, texture, alphaMode !== 'opaque') };
    return { fields, unlit: isUnlit(material), flipped: material.backFaceCulling && material.cullBackFaces === false };
  };
  return out.material(variantOf(material, mesh.visibility < 1 ? `${mesh.uniqueId}` : alphaMode), read);
}
