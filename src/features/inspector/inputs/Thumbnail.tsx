import { type ReactNode, useEffect, useRef } from 'react';
import { builtinImage } from '../../../../engine/index.ts';
import { useScene } from '../../../editor/document.ts';
import { imageBlob } from '../../../session/decodeImage.ts';

const SIDE = 64;

export function Thumbnail({ reference }: { reference: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const asset = useScene(({ assets }) => assets[reference]);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    const pattern = builtinImage(reference, SIDE);
    if (pattern) context?.putImageData(new ImageData(new Uint8ClampedArray(pattern.data), SIDE), 0, 0);
    if (!asset) return;
    createImageBitmap(imageBlob(asset), { resizeWidth: SIDE, resizeHeight: SIDE, resizeQuality: 'medium' }).then(
      (bitmap) => context?.drawImage(bitmap, 0, 0),
      // The viewport names an image that does not decode. Here it stays blank.
      () => undefined,
    );
  }, [reference, asset]);
  return <canvas key={reference} ref={canvas} className="thumbnail" width={SIDE} height={SIDE} />;
}
