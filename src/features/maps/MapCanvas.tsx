import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { drawMap, type MapLayerId, type Renderer, type RenderTarget, type Vec2 } from '../../../engine/index.ts';
import type { Box } from '../../ui/useBox.ts';
import { useMaps } from './maps.ts';
import { useLayerRead } from './useLayerRead.ts';

interface MapCanvasProps extends MapLayerId, Box {
  /** The texel at the top left, and the texels across one CSS pixel. */
  corner?: Vec2;
  scale: number;
  range?: Vec2;
}

const configured = new WeakMap<HTMLCanvasElement, GPUDevice>();

function canvasTarget(canvas: HTMLCanvasElement, device: GPUDevice, size: Box): RenderTarget {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const view = (): GPUTextureView => {
    const context = canvas.getContext('webgpu') as GPUCanvasContext;
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    if (configured.get(canvas) !== device) context.configure({ device, format, alphaMode: 'premultiplied' });
    configured.set(canvas, device);
    return context.getCurrentTexture().createView();
  };
  return { format, view };
}

/** Shows a layer as it is now. It draws only when the layer has been redrawn, and only while it can be seen. */
export function MapCanvas({ lightId, layer, width, height, corner, scale, range }: MapCanvasProps): ReactNode {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [seen, setSeen] = useState(true);
  const relief = useMaps((maps) => maps.relief);
  useEffect(() => {
    if (!canvas) return;
    const observer = new IntersectionObserver((entries) => setSeen(entries[entries.length - 1].intersectionRatio > 0));
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [canvas]);

  const [left, top] = corner ?? [0, 0];
  const draw = useCallback(
    async (renderer: Renderer) => {
      if (!canvas) return;
      const size = { width: Math.ceil(width * devicePixelRatio), height: Math.ceil(height * devicePixelRatio) };
      const display = { corner: [left, top] as Vec2, texelsPerPixel: (scale * width) / size.width, range, relief };
      await drawMap(renderer, { lightId, layer }, canvasTarget(canvas, renderer.context.device, size), display);
    },
    [canvas, lightId, layer, width, height, left, top, scale, range, relief],
  );
  useLayerRead({ lightId, layer }, seen && width > 0 && height > 0 ? draw : null);
  return <canvas ref={setCanvas} style={{ width, height }} />;
}
