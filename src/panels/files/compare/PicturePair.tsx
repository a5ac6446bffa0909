import { type CSSProperties, type ReactNode, useState } from 'react';
import type { PictureDifference, RgbaImage } from '../../../../engine/index.ts';
import { Segmented } from '../../../ui/index.ts';
import { Picture } from './Picture.tsx';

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
  { value: 'difference', label: 'Difference', hint: 'Orange where the second is brighter, blue where it is darker' },
];

interface PicturePairProps {
  pictures: Pictures;
  names: [string, string];
  /** More controls, beside the choice of wipe or difference. */
  children?: ReactNode;
}

export function PicturePair({ pictures: { a, b, difference }, names, children }: PicturePairProps): ReactNode {
  const [mode, setMode] = useState('wipe');
  const [percent, setPercent] = useState(50);
  return (
    <div className="files-pair">
      <div className="files-stage">
        <div className="files-frame" style={{ '--aspect': a.width / a.height } as CSSProperties}>
          {mode === 'difference' ? (
            <Picture image={difference.image} label="The difference" />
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
              <span className="files-wipe-line" style={{ left: `${percent}%` }} />
              <span className="files-side-name" style={{ left: 4 }}>
                {names[0]}
              </span>
              <span className="files-side-name" style={{ right: 4 }}>
                {names[1]}
              </span>
            </>
          )}
        </div>
      </div>
      <div className="row">
        <Segmented<string> label="Show as" value={mode} options={MODES} onChange={setMode} />
        {children}
      </div>
    </div>
  );
}
