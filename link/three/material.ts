import type { Texture } from 'three';
import { clamp, DEGREES, linearColor } from '../conversions.ts';
import type { Fields, Handle, MaterialState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { type Material, nameOf, SIDES } from './types.ts';

const WRAPS: Record<number, string> = { 1000: 'repeat', 1001: 'clamp', 1002: 'mirror' };
/** The filter within a mip level, and between levels. */
const FILTERS: Record<number, [string, string]> = {
  1003: ['nearest', 'none'],
  1004: ['nearest', 'nearest'],
  1005: ['nearest', 'linear'],
  1006: ['linear', 'none'],
  1007: ['linear', 'nearest'],
  1008: ['linear', 'linear'],
};
const BACK_SIDE = 1;
const DOUBLE_SIDE = 2;
/** What the depth pass tests for under alphaToCoverage. */
const COVERAGE_CUT_OFF = 0.5;

interface Image {
  width?: number;
  height?: number;
  videoWidth?: number;
  videoHeight?: number;
  complete?: boolean;
  data?: ArrayLike<number>;
  /** Set for an image from a `toJSON()` file. */
  file?: Uint8Array;
}

export const isShadowCatcher = (material: Material): boolean =>
  !!(material.isShadowMaterial || material.isShadowNodeMaterial);

export function isUnlit(material: Material): boolean {
  if (isShadowCatcher(material)) return false;
  if (material.isShaderMaterial) return !material.lights;
  return !material.emissive && (!material.lights || /Basic|Matcap|Normal/.test(material.type));
}

/** 0 while it loads, or if it cannot be read. */
export function recordImage(
  out: Recorder,
  texture: Texture,
  use: 'colour' | 'cut-out' | 'alphaMap' | 'cookie',
): Handle {
  const exact = use !== 'colour';
  const image = texture.image as Image | undefined;
  const [width, height] = [image?.videoWidth ?? image?.width, image?.videoHeight ?? image?.height];
  if (!image || !width || !height || image.complete === false) return 0;
  const name = texture.name || 'texture';
  const isBytes = image.data instanceof Uint8Array || image.data instanceof Uint8ClampedArray;
  const isDrawable = !(
    'isCompressedTexture' in texture ||
    ('isRenderTargetTexture' in texture && texture.isRenderTargetTexture)
  );
  if (!isDrawable || (image.data && !(isBytes && image.data.length === 4 * width * height))) {
    if (exact) out.omit('Cut-outs and cookies in compressed, floating-point or rendered textures', name);
    return 0;
  }
  // A cookie has no transform that could turn it over.
  const flipY = use === 'cookie' && !isFlipped(texture);
  const mask = use === 'alphaMap' ? 'green' : undefined;
  return out.image(image, [width, height, flipY, use].join(), name, () => {
    const pixels = image.data && new ImageData(new Uint8ClampedArray(image.data), width, height);
    return { source: image.file ?? pixels ?? (image as CanvasImageSource), width, height, flipY, mask, exact };
  });
}

/** Whether V runs up the image. WebGL ignores flipY for an ImageBitmap. */
const isFlipped = ({ flipY, image }: Texture): boolean => flipY && Object(image).constructor.name !== 'ImageBitmap';

/** three.js turns a texture about its centre and then scales it. */
function textureUse(image: Handle, texture: Texture): Fields[] {
  if (!image) return [];
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const [minFilter, mipmapFilter] = FILTERS[texture.minFilter] ?? [];
  const [u, v] = texture.matrix.elements.slice(6, 8);
  const { x, y } = texture.repeat;
  return [
    {
      ...{ image, uvSet: texture.channel === 1 ? 1 : 0, minFilter, mipmapFilter },
      ...(isFlipped(texture) ? { scale: [x, -y], offset: [u, 1 - v] } : { scale: [x, y], offset: [u, v] }),
      ...{ rotation: texture.rotation * DEGREES, rotateFirst: true },
      ...{ wrap: WRAPS[texture.wrapS], wrapV: WRAPS[texture.wrapT], magFilter: FILTERS[texture.magFilter]?.[0] },
    },
  ];
}

function noteOmissions(out: Recorder, material: Material): void {
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, nameOf(material));
  const { displacementMap, displacementScale, positionNode, vertexNode, castShadowPositionNode } = material;
  const isPatched = Object.hasOwn(material, 'onBeforeCompile') && !material.defines?.USE_CSM;
  omit(
    (displacementMap && displacementScale) || positionNode || vertexNode || castShadowPositionNode,
    'Displacement in a shader, so these are captured as they are before it',
  );
  omit(
    isPatched || material.isShaderMaterial,
    'Custom shader code, which may move vertices, cut holes or read shadows in its own way',
  );
  omit(material.opacityNode || material.maskNode || material.alphaHash, 'Cut-outs by a node or by alphaHash');
  const isAnisotropic = (material.map?.anisotropy ?? 1) > 1 || (material.alphaMap?.anisotropy ?? 1) > 1;
  omit(material.alphaTest > 0 && isAnisotropic, 'The anisotropy of cut-outs, which are read as if it were 1');
  omit(material.clippingPlanes?.length, 'Clipping planes');
  omit(material.wireframe, 'Wireframe materials');
}

function readMaterial(out: Recorder, material: Material, hasEnvironment: boolean): MaterialState {
  const { map, alphaMap, color, emissive, emissiveMap, side, shadowSide, transparent, transmission = 0 } = material;
  const alphaCutoff = material.alphaToCoverage ? COVERAGE_CUT_OFF : material.alphaTest;
  const isCutOut = alphaCutoff > 0 && !!(map || alphaMap);
  const isCatcher = isShadowCatcher(material);
  const opacity = isCatcher
    ? 1
    : (transparent ? material.opacity : 1) * (material.colorWrite ? 1 - 0.8 * transmission : 0);
  const isBlended = opacity < 1 || (transparent && !!(map || alphaMap));
  const usesAlpha = isCutOut || isBlended;
  const base = map ? textureUse(recordImage(out, map, usesAlpha ? 'cut-out' : 'colour'), map) : [];
  const alpha = alphaMap && usesAlpha ? textureUse(recordImage(out, alphaMap, 'alphaMap'), alphaMap) : [];
  const isStandard = !!(material.isMeshStandardMaterial || material.isMeshStandardNodeMaterial) && alpha.length === 0;
  const flipped = side === BACK_SIDE;
  return {
    flipped,
    unlit: isUnlit(material),
    fields: {
      name: material.name,
      color: color?.isColor && !isCatcher ? linearColor(color) : undefined,
      ...(emissive &&
        !emissiveMap && { emission: linearColor(emissive), emissionStrength: material.emissiveIntensity }),
      opacity: isCutOut ? 1 : clamp(opacity),
      ...(isCutOut
        ? { alphaMode: 'mask', alphaCutoff: Math.min(alphaCutoff, 1) }
        : isBlended && { alphaMode: 'blend' }),
      twoSided: side === DOUBLE_SIDE,
      shadowSide:
        typeof shadowSide === 'number' ? SIDES[flipped && shadowSide < 2 ? 1 - shadowSide : shadowSide] : null,
      ...(isStandard
        ? {
            ...{ type: 'standard', maps: { baseColor: base[0] }, roughness: Math.min(material.roughness ?? 1, 1) },
            // A metal shows only what it reflects, and no environment is carried.
            metallic:
              hasEnvironment || material.envMap || material.metalnessMap ? 0 : Math.min(material.metalness ?? 0, 1),
          }
        : { layers: [...base, ...alpha] }),
    },
  };
}

/** 0 for a material that draws nothing that can be carried. */
export function recordMaterial(out: Recorder, material: Material | undefined, hasEnvironment: boolean): Handle {
  if (!material?.visible) return 0;
  noteOmissions(out, material);
  return material.wireframe ? 0 : out.material(material, () => readMaterial(out, material, hasEnvironment));
}
