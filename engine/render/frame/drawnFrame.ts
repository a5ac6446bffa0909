import type { Bounds } from '../../math/bounds.ts';
import type { Mat4, Vec3 } from '../../math/vectors.ts';
import type { Material } from '../../scene/material.ts';
import type { Mesh } from '../../scene/mesh.ts';
import type { PosedScene } from '../../scene/pose.ts';
import type { Entity } from '../../scene/schema.ts';
import type { DebugView } from '../../shaders/mesh/debugViews.ts';
import type { Casting } from '../../shadows/casting.ts';
import type { Plan } from '../../shadows/plan.ts';
import type { FittedSource } from '../../shadows/rules/shadowRules.ts';
import type { Services } from '../device/services.ts';
import type { DrawnMaterial } from '../materials/materials.ts';
import type { LightingProgram, LightingRun } from '../passes/lightingPass.ts';
import type { SurfaceDrawer } from '../passes/surfacePass.ts';
import type { SourceReport } from '../report.ts';
import type { Lighting, SceneSetup } from './lighting.ts';
import type { ViewSetup } from './viewBuffer.ts';

/** A planned source as a frame drew it. One with no map has no views. */
export interface DrawnSource extends FittedSource {
  state: SourceReport['state'];
  /** The depth array that holds its views. */
  map: GPUTextureView | undefined;
}

/** One part of one entity. */
export interface DrawnInstance {
  entity: Entity;
  mesh: Mesh;
  part: number;
  /** Instances of one batch share their mesh, their part, and all of their material but its name and colours. */
  batch: number;
  material: Material;
  drawn: DrawnMaterial;
  shown: boolean;
  casts: boolean;
  bounds: Bounds;
  /** A view of the renderer's own numbers: copy it to keep it. */
  worldFromLocal: Mat4;
  /** Its picture, if it is a mirror that has one. */
  mirrorView: GPUTextureView | undefined;
}

/** A finished frame. This is all that analysis sees of the renderer, and nothing in it changes the frame. */
export interface DrawnFrame {
  /** With its lights and cameras in world space. Edits go to the stored scene, not to this one. */
  scene: PosedScene;
  plan: Plan;
  /** By source index. */
  sources: DrawnSource[];
  view: ViewSetup;
  /** Positions on the GPU are relative to this point. */
  origin: Vec3;
  /** The finished picture, and what was drawn in it besides lit meshes. */
  picture: { view: GPUTextureView; debugView: DebugView; fog: boolean; particles: boolean };
  /** Shaders name instances by these indices. `bounds` is the box about all that are shown. */
  instances: { count: number; bounds: Bounds; at(index: number): DrawnInstance };
  gpu: Pick<Services, 'device' | 'software' | 'pipelines' | 'tasks'>;
  /** Aborts, with a `StaleFrameError`, once a later frame has changed any of it. Check it after every await. */
  signal: AbortSignal;

  /** See `compileSurfacePass`. */
  surfaceDrawer(kind: 'surface' | 'pixel', casting?: Casting): Promise<SurfaceDrawer>;
  /** See `compileLightingPass`. */
  lightingRunner(program: LightingProgram): Promise<(run: LightingRun) => void>;
  /**
   * Calls `submit` with the lighting of a variant of the scene, over the same maps and light lists. The variant may
   * differ only in what leaves those alone, such as biases and intensities. The lighting lasts until `submit` returns.
   */
  relit<Result>(variant: SceneSetup, submit: (lighting: Lighting) => Result): Result;
}

export class StaleFrameError extends Error {
  override name = 'StaleFrameError';

  constructor() {
    super('The picture changed before it could be measured.');
  }
}
