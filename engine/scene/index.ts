export * from './animation/index.ts';
export { type Asset, type Assets, assetReference, type ImageSize, isImage, type RgbaImage } from './assets.ts';
export { cameraFrustum, heightAtTarget } from './camera.ts';
export { countInconsistencies } from './consistency.ts';
export { displayName, MAX_COORDINATE } from './fields.ts';
export { SceneGraph } from './graph.ts';
export type { ImportRecord } from './imports.ts';
export { InputError } from './inputError.ts';
export { submittedLights } from './lights.ts';
export type { Material, MaterialType, TextureLayer, TextureUse } from './material.ts';
export { encodeMesh, type Mesh, type MeshInput } from './mesh.ts';
export type { CapturedFault, CapturedPage } from './page.ts';
export { applyPatch, diffScenes, invertPatch, type Patch, withoutOverlap, withValueChange } from './patch.ts';
export { BUILTIN_IMAGES, builtinImage } from './patterns.ts';
export * from './placement.ts';
export {
  attachCamera,
  attachLight,
  attachmentParents,
  type Posed,
  type PosedScene,
  poseCamera,
  poseScene,
} from './pose.ts';
export { PRIMITIVES, type Primitive } from './primitives.ts';
export { castRay, type RayHit } from './rays.ts';
export * from './schema.ts';
export * from './units.ts';
