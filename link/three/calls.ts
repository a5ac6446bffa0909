import type { Camera, Scene, Vector4, WebGLRenderTarget } from 'three';
import { Overrides } from '../overrides.ts';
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

/** Makes the calls again, and leaves the renderer's state as it was. `clears` is the call that starts its picture. */
export function replay(renderer: Renderer, render: Renderer['render'], calls: Call[], clears: Call): void {
  const before = noteCall(renderer, clears.scene, clears.camera, false);
  const aim = ({ target, viewport: [x, y, width, height], scissor }: Call): void => {
    renderer.setViewport(x, y, width, height);
    if (scissor) renderer.setScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    renderer.setScissorTest(!!scissor);
    renderer.setRenderTarget(target);
  };
  // WebGPURenderer updates lights and shadows once in each of its frames.
  renderer._nodes?.nodeFrame.update();
  const changes = new Overrides();
  try {
    for (const call of calls) {
      aim(call);
      changes.set(renderer, 'autoClear', call.autoClear || call === clears);
      if (call.material) changes.set(call.scene as unknown as Mesh, 'material', call.material);
      else changes.set(call.scene, 'overrideMaterial', call.overrideMaterial);
      render.call(renderer, call.scene, call.camera);
    }
  } finally {
    changes.restore();
    aim(before);
  }
}
