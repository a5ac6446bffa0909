import { DEFAULT_ASPECT, type RenderOptions } from '../../engine/index.ts';
import { getScene } from '../editor/document.ts';
import { useGpu } from './gpu.ts';
import { useReport } from './report.ts';

const HEIGHT = 36;

/**
 * Has the renderer load the open scene's images and compile its pipelines before the page has a canvas, by asking it
 * for a tiny picture that nobody sees. It ends at the viewport's first frame.
 */
export function warmUp(): void {
  let texture: GPUTexture | undefined;
  let due = false;
  const stops = [
    useGpu.subscribe(() => {
      if (!due) queueMicrotask(render);
      due = true;
    }),
    useReport.subscribe(({ report }) => report && stop()),
  ];

  function stop(): void {
    for (const unsubscribe of stops.splice(0)) unsubscribe();
    texture?.destroy();
  }

  function render(): void {
    due = false;
    const { session, failure } = useGpu.getState();
    if (failure) stop();
    if (!session || stops.length === 0) return;
    const size = { width: Math.round(HEIGHT * DEFAULT_ASPECT), height: HEIGHT };
    const format = navigator.gpu.getPreferredCanvasFormat();
    const view = (): GPUTextureView => {
      texture = session.context.device.createTexture({ size, format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
      return texture.createView();
    };
    const options: RenderOptions = { ...size, target: { format, view } };
    try {
      if (session.renderer.render(getScene(), options).submitted) stop();
    } catch {
      // The viewport's first frame meets the same error, and shows it.
      stop();
    }
  }

  render();
}
