import type { ReactNode } from 'react';
import type { Trial, Tuning } from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { usePresentation } from '../../editor/rules.ts';
import { useBox } from '../../ui/useBox.ts';
import { describeTrial, HIGHLIGHTED_TRIALS } from './trials.ts';

const MARGIN = { left: 40, right: 12, top: 10, bottom: 32 };
const TICKS = [0, 0.1, 1, 10, 100];
/** Percentages span four decades and include zero: the scale is linear below this, and logarithmic above. */
const KNEE = 0.03;
const share = (percent: number): number => Math.log1p(percent / KNEE) / Math.log1p(100 / KNEE);

/** A line for each depth bias, along which the normal bias grows. */
function series({ trials }: Tuning): Trial[][] {
  const sorted = trials.toSorted((a, b) => a.normalBias - b.normalBias);
  const depths = new Set(trials.map(({ depthBias }) => depthBias));
  return [...depths].map((depth) => sorted.filter(({ depthBias }) => depthBias === depth));
}

export function BiasPlot({ tuning }: { tuning: Tuning }): ReactNode {
  const [measure, { width, height }] = useBox();
  const { biases } = usePresentation();
  const x = (percent: number): number => MARGIN.left + share(percent) * (width - MARGIN.left - MARGIN.right);
  const y = (percent: number): number => MARGIN.top + (1 - share(percent)) * (height - MARGIN.top - MARGIN.bottom);
  const at = ({ acne, detachment }: Trial): { cx: number; cy: number } => ({ cx: x(detachment), cy: y(acne) });
  const label = `Acne against detachment, for ${tuning.trials.length} pairs of biases`;
  return (
    <div ref={measure} className="tune-plot">
      <svg width={width} height={height} role="img" aria-label={label}>
        {TICKS.map((tick) => (
          <g key={tick}>
            <path d={`M${x(tick)} ${y(0)}V${y(100)}M${x(0)} ${y(tick)}H${x(100)}`} />
            <text x={x(tick)} y={y(0) + 17} textAnchor="middle">
              {tick}
            </text>
            <text x={x(0) - 9} y={y(tick) + 3} textAnchor="end">
              {tick}
            </text>
          </g>
        ))}
        <text x={(x(0) + x(100)) / 2} y={height - 3} textAnchor="middle">
          Detached, %
        </text>
        <text transform={`translate(9 ${(y(0) + y(100)) / 2}) rotate(-90)`} textAnchor="middle">
          Acne, %
        </text>
        {series(tuning).map((trials) => (
          <polyline key={trials[0].depthBias} points={trials.map((trial) => Object.values(at(trial))).join(' ')} />
        ))}
        {tuning.trials.map((trial) => (
          <circle key={describeTrial(trial, biases, getScene().settings)} className="trial" r={2.5} {...at(trial)}>
            <title>{describeTrial(trial, biases, getScene().settings)}</title>
          </circle>
        ))}
        {HIGHLIGHTED_TRIALS.map(({ key, color, radius }) => (
          <circle
            key={key}
            className="landmark"
            r={radius}
            stroke={color}
            fill={key === 'best' ? color : 'none'}
            {...at(tuning[key])}
          />
        ))}
      </svg>
    </div>
  );
}
