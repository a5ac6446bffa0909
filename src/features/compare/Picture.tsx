import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { RgbaImage } from '../../../engine/index.ts';
import './compare.css';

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
  return (
    <canvas ref={canvas} className="compare-picture" role="img" aria-label={label} {...{ width, height, style }} />
  );
}

interface StageProps {
  image: RgbaImage;
  probed?: { x: number; y: number };
  children: ReactNode;
}

/** Letterboxes its children at the image's aspect ratio, and circles the probed pixel. */
export function Stage({ image: { width, height }, probed, children }: StageProps): ReactNode {
  const share = (pixel: number, side: number): string => `${Math.min((pixel + 0.5) / side, 1) * 100}%`;
  return (
    <div className="compare-stage">
      <div className="compare-frame" style={{ '--aspect': width / height } as CSSProperties}>
        {children}
        {probed && (
          <span className="compare-probed" style={{ left: share(probed.x, width), top: share(probed.y, height) }} />
        )}
      </div>
    </div>
  );
}
