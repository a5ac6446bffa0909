import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { RgbaImage } from '../../../../engine/index.ts';

export function Picture({
  image,
  label,
  style,
}: {
  image: RgbaImage;
  label: string;
  style?: CSSProperties;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = image;
  useLayoutEffect(() => {
    const pixels = new ImageData(new Uint8ClampedArray(image.data), image.width, image.height);
    canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0);
  }, [image]);
  return <canvas ref={canvas} className="files-picture" role="img" aria-label={label} {...{ width, height, style }} />;
}
