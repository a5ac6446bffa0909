// PlayCanvas's types, widened to what its releases and subclasses may have. Nothing of the engine is bundled.
import type {
  Material as BaseMaterial,
  MeshInstance as BaseMeshInstance,
  Entity,
  GraphNode,
  StandardMaterial,
} from 'playcanvas';

export type {
  AppBase as App,
  Batch,
  CameraComponent as Camera,
  Layer,
  LightComponent as Light,
  Mesh,
  Texture,
} from 'playcanvas';

export type Node = GraphNode & Partial<Pick<Entity, 'render' | 'model' | 'light'>>;
export type Material = BaseMaterial & Partial<Omit<StandardMaterial, keyof BaseMaterial>>;
export type MeshInstance = BaseMeshInstance & { material: Material; node: Node };

/** By their numbers in PlayCanvas. */
export const SHADOW_TYPES = 'PCF3_32F - VSM_16F VSM_32F PCF5_32F PCF1_32F PCSS_32F PCF1_16F PCF3_16F PCF5_16F'
  .split(' ')
  .map((name) => (name === '-' ? 'SHADOW_VSM_16F' : `SHADOW_${name}`));

export const GAMMA = 2.2;
export const UPDATE = { none: 0, thisFrame: 1, realtime: 2 };
export const LINEAR_FALLOFF = 0;
export const NO_TONE_MAPPING = 6;

/** Older releases name a mesh instance's flags in the singular. */
export const flagName = (instance: MeshInstance, flag: 'castShadows' | 'receiveShadows'): typeof flag =>
  flag in instance ? flag : (flag.slice(0, -1) as typeof flag);
