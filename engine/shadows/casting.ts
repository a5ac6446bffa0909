import type { Material } from '../scene/material.ts';

/** Which sides of a triangle are drawn into a map. */
export type Faces = 'both' | 'front' | 'back';

/** How casters are drawn into one light's views. Lights whose castings are equal share their pipelines. */
export interface Casting {
  /** Of a one-sided material, and of a two-sided one. */
  faces: Faces;
  twoSidedFaces: Faces;
  /** A material's own `shadowSide`, where it has one, replaces both. */
  usesShadowSide: boolean;
  /** What a see-through material casts: where it is as opaque as its cut-off, everywhere, or nowhere. */
  blended: 'cut-out' | 'solid' | 'none';
  /** Entities that receive shadows cast too, whatever their own flag says. */
  receiversCast: boolean;
  /** The rasteriser's polygon offset: WebGPU's `depthBias` and `depthBiasSlopeScale`. */
  depthBias: number;
  slopeBias: number;
  /** Each vertex moves against its normal by this many metres, times the sine of the angle between that and the light. */
  inset: number;
  /** The views are mirrored by `withGlRows`, which reverses the winding of every triangle. */
  rowsUpward?: boolean;
  /** A mirrored entity keeps the winding of the others, so its other side casts. */
  ignoresMirroring?: boolean;
  /** A cut-out casts by its textures' alpha alone, without its opacity or its vertex colours. */
  cutsByTexture?: boolean;
}

/** Every caster from both sides, as it is. */
export const PLAIN_CASTING: Casting = {
  faces: 'both',
  twoSidedFaces: 'both',
  usesShadowSide: false,
  blended: 'cut-out',
  receiversCast: false,
  depthBias: 0,
  slopeBias: 0,
  inset: 0,
};

/** The faces of a material that are drawn into a map, or null for none. */
export function castingFaces(casting: Casting, material: Material): Faces | null {
  if (material.alphaMode === 'blend' && casting.blended === 'none') return null;
  if (casting.usesShadowSide && material.shadowSide) return material.shadowSide;
  return material.twoSided ? casting.twoSidedFaces : casting.faces;
}

/** Whether a material casts only where it is as opaque as its cut-off. */
export function castsCutOut(casting: Casting, { alphaMode }: Material): boolean {
  return alphaMode === 'mask' || (alphaMode === 'blend' && casting.blended === 'cut-out');
}
