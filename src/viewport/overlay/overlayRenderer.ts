import type { Renderer } from '@react-three/fiber';
import { WebGLRenderer, type WebGLRendererParameters } from 'three';
import { notify } from '../../editor/notices.ts';

const NO_RENDERER = { render(): void {}, setSize(): void {}, setPixelRatio(): void {} };

/** With no WebGL, it says so and gives fiber a renderer that draws nothing, so that the camera and the pointer still work. */
export function createOverlayRenderer({ canvas, ...attributes }: WebGLRendererParameters): Renderer {
  const context = (canvas as HTMLCanvasElement).getContext('webgl2', attributes);
  if (context) return new WebGLRenderer({ canvas, context: context as WebGL2RenderingContext });
  notify({
    tone: 'warning',
    title: 'The gizmo and outlines cannot be drawn',
    detail:
      'They need WebGL 2, which this browser has switched off or lacks. You can still orbit, select and drag, and type transforms into the inspector.',
  });
  return NO_RENDERER;
}
