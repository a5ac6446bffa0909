import { Overrides } from '../overrides.ts';
import { type Call, noteCall } from './calls.ts';
import type { Mesh, Renderer } from './types.ts';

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
