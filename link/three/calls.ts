import type { Camera, Scene, Vector4, WebGLRenderTarget } from 'three';
import type { Mesh, Renderer } from './types.ts';

/** One call of `renderer.render`, with the state that it needs to be made again. */
export interface Call {
  scene: Scene;
  camera: Camera;
  target: WebGLRenderTarget | null;
  viewport: number[];
  /** Null while the scissor test is off. */
  scissor: number[] | null;
  autoClear: boolean;
  overrideMaterial: Scene['overrideMaterial'];
  /** Post-processing draws one bare mesh with one material after another. */
  material: Mesh['material'] | undefined;
  /** It was made within another call that draws the same scene, as a mirror's or a shadow's is. */
  inner: boolean;
}

/** The renderer copies a rectangle into any object with a `copy` method. */
function rectangle(get: (into: Vector4) => unknown): number[] {
  let found: number[] = [];
  const into = {
    copy({ x, y, z, w }: Vector4) {
      found = [x, y, z, w];
    },
  };
  get(into as Vector4);
  return found;
}

export function noteCall(renderer: Renderer, scene: Scene, camera: Camera, inner: boolean): Call {
  const scissor = renderer.getScissorTest?.() ? rectangle((into) => renderer.getScissor(into)) : null;
  return {
    ...{
      scene,
      camera,
      inner,
      scissor,
      autoClear: renderer.autoClear,
      target: renderer.getRenderTarget() as WebGLRenderTarget | null,
    },
    ...{ overrideMaterial: scene.overrideMaterial, material: (scene as unknown as Mesh).material },
    viewport: rectangle((into) => renderer.getViewport(into)),
  };
}

/**
 * How likely a call is to be the one that the user sees, or 0 if it cannot be. Behind post-processing the scene goes to
 * a texture of the canvas's shape, while environment maps, mirrors and shadows have cameras or materials of their own.
 */
export function likelihood({ domElement: { width, height } }: Renderer, call: Call): number {
  const { target, camera, viewport, overrideMaterial, inner } = call;
  if (overrideMaterial || inner) return 0;
  if (!target) return 3 + Math.min((viewport[2] * viewport[3]) / (width * height), 1);
  if (
    camera.parent?.type === 'CubeCamera' ||
    ((camera as { fov?: number }).fov === 90 && target.width === target.height)
  )
    return 0;
  const e = camera.projectionMatrix.elements;
  return Math.abs((e[5] / e[0]) * (height / width) - 1) < 0.02 ? 3 : 1;
}
