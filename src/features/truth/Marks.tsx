import { X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import {
  CAUSE_COLORS,
  CAUSE_NAMES,
  formatPercent,
  MARK_PALETTE,
  percentOf,
  type Truth,
} from '../../../engine/index.ts';
import { IconButton, Swatch } from '../../ui/index.ts';
import { rankedCauses } from './causes.ts';
import { stopTracing } from './tracing.ts';
import './truth.css';

function paint({ marks, width, height }: Truth): ImageData {
  const palette = new Uint32Array(MARK_PALETTE.buffer);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < marks.length; i++) pixels[i] = palette[marks[i]];
  return image;
}

export default function Marks({ truth }: { truth: Truth }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(paint(truth), 0, 0), [truth]);
  const found = rankedCauses(truth).filter((cause) => truth.causes[cause] > 0);
  return (
    <>
      <canvas
        ref={canvas}
        className="truth-marks"
        width={truth.width}
        height={truth.height}
        role="img"
        aria-label="Wrong pixels"
      />
      <section className="truth-legend card" aria-label="Truth legend">
        <div className="row">
          <h2 className="grow">{found.length > 0 ? 'Wrong pixels' : 'No wrong pixels'}</h2>
          <IconButton icon={X} label="Stop tracing" onClick={stopTracing} />
        </div>
        {found.map((cause) => (
          <div key={cause} className="row">
            <Swatch color={CAUSE_COLORS[cause]} />
            <span className="grow">{CAUSE_NAMES[cause]}</span>
            <span className="dim">{formatPercent(percentOf(truth.causes[cause], truth))}</span>
          </div>
        ))}
      </section>
    </>
  );
}
