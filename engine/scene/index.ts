export { type Asset, type Assets, assetReference, type ImageSize, type RgbaImage } from './assets.ts';
export { cameraFrustum } from './camera.ts';
export { displayName } from './fields.ts';

export { SceneGraph } from './graph.ts';
export { InputError } from './inputError.ts';
export type { Material, MaterialType, TextureLayer, TextureUse } from './material.ts';
export { encodeMesh, type Mesh, type MeshInput } from './mesh.ts';
export { BUILTIN_IMAGES, builtinImage } from './patterns.ts';
export * from './placement.ts';
export { PRIMITIVES, type Primitive } from './primitives.ts';
export * from './schema.ts';
