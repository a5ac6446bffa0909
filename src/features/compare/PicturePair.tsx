import { type ReactNode, useState } from 'react';
import type { PictureDifference, RgbaImage } from '../../../engine/index.ts';
import { Segmented, Swatch } from '../../ui/index.ts';
import { Picture, Stage } from './Picture.tsx';

export interface Pictures {
  a: RgbaImage;
  b: RgbaImage;
  difference: PictureDifference;
}

export function describeDifference({ share, largest }: PictureDifference): string {
  if (share === 0) return largest === 0 ? 'The pictures are identical.' : 'The pictures differ only by rounding.';
  const percent = share < 0.0001 ? 'Under 0.01' : Number((share * 100).toPrecision(3));
  return `${percent}% of pixels differ, by up to ${largest} of 255.`;
}

const MODES = [
  { value: 'wipe', label: 'Wipe', hint: 'Drag across the picture' },
  { value: 'difference', label: 'Difference' },
];

interface PicturePairProps {
  pictures: Pictures;
  names: [string, string];
  probed?: { x: number; y: number };
  /** More controls, beside the choice of wipe or difference. */
  children?: ReactNode;
}

export function PicturePair({ pictures: { a, b, difference }, names, probed, children }: PicturePairProps): ReactNode {
  const [mode, setMode] = useState('wipe');
  const [percent, setPercent] = useState(50);
  return (
    <div className="compare-pair">
      <Stage image={a} probed={probed}>
        {mode === 'difference' ? (
          <>
            <Picture image={difference.image} label="The difference" />
            <span className="compare-side-name row" style={{ left: 4 }}>
              <Swatch color="rgb(255 153 64)" /> {names[1]} brighter <Swatch color="rgb(64 153 255)" /> darker
            </span>
          </>
        ) : (
          <>
            <Picture image={b} label={`Picture ${names[1]}`} />
            <Picture image={a} label={`Picture ${names[0]}`} style={{ clipPath: `inset(0 ${100 - percent}% 0 0)` }} />
            <input
              type="range"
              aria-label="Wipe"
              step={0.5}
              value={percent}
              onChange={({ target }) => setPercent(target.valueAsNumber)}
            />
            <span className="compare-wipe-line" style={{ left: `${percent}%` }} />
            <span className="compare-side-name" style={{ left: 4 }}>
              {names[0]}
            </span>
            <span className="compare-side-name" style={{ right: 4 }}>
              {names[1]}
            </span>
          </>
        )}
      </Stage>
      <div className="row">
        <Segmented<string> label="Show as" value={mode} options={MODES} onChange={setMode} />
        {children}
      </div>
    </div>
  );
}
