import { Slider } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { MathUtils } from 'three';
import { MAP_COLORS, type MapMeasures, unitName, unitSymbol, type Vec2 } from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { readTypedNumber } from '../../editor/typedNumber.ts';
import { Button } from '../../ui/index.ts';

interface RangeControlProps {
  histogram: MapMeasures['histogram'];
  /** The metres that the histogram spans. */
  span: Vec2;
  /** Null while the range is automatic. */
  manual: Vec2 | null;
  onChange(range: Vec2 | null): void;
}

const ENDS = ['Near end', 'Far end'];
const SLIDER_STEPS = 256;

function MetresField(props: { label: string; value: number; onChange(metres: number): void }): ReactNode {
  const { label, value, onChange } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const commit = (): void => {
    const metres = typed === null ? null : readTypedNumber(label, typed);
    if (metres !== null && Number.isFinite(metres)) onChange(metres);
    setTyped(null);
  };
  return (
    <input
      className="input grow"
      role="spinbutton"
      inputMode="decimal"
      aria-valuenow={value}
      aria-label={`${label}, in ${unitName(getScene().settings)}`}
      value={typed ?? Number(value.toFixed(3))}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    />
  );
}

/** The histogram of a layer's distances, and the part of it that runs from light to dark. */
export function RangeControl({ histogram, span, manual, onChange }: RangeControlProps): ReactNode {
  const range = manual ?? span;
  const width = span[1] - span[0];
  const stepOf = (metres: number, end: number): number =>
    width > 0
      ? MathUtils.clamp(Math.round(((metres - span[0]) / width) * SLIDER_STEPS), 0, SLIDER_STEPS)
      : end * SLIDER_STEPS;
  const steps = range.map(stepOf);
  const setEnds = (ends: number[]): void => onChange(ends.toSorted((a, b) => a - b) as Vec2);

  // A logarithmic scale, since the floor's bar would otherwise dwarf the casters'.
  const tallest = Math.log1p(Math.max(...histogram));
  const bars = histogram.map((count, bin) => `M${bin} 1h1v${-Math.log1p(count) / tallest}h-1z`).join('');
  const [near, far] = [MAP_COLORS.near, MAP_COLORS.far].map(
    (grey, end) => `hsl(0 0% ${grey * 100}%) ${(steps[end] / SLIDER_STEPS) * 100}%`,
  );
  return (
    <div className="map-range">
      <Slider.Root
        className="map-slider"
        max={SLIDER_STEPS}
        value={steps}
        minStepsBetweenThumbs={1}
        disabled={width === 0}
        onValueChange={(moved) =>
          setEnds(
            moved.map((step, end) => (step === steps[end] ? range[end] : span[0] + (step / SLIDER_STEPS) * width)),
          )
        }
      >
        <Slider.Track className="map-track" style={{ borderImage: `linear-gradient(to right, ${near}, ${far}) 1` }}>
          <svg role="img" viewBox={`0 0 ${histogram.length} 1`} preserveAspectRatio="none">
            <title>Histogram of distances, on a logarithmic scale</title>
            <path d={bars} />
          </svg>
        </Slider.Track>
        {ENDS.map((name, end) => (
          <Slider.Thumb
            key={name}
            className="map-thumb"
            aria-label={name}
            aria-valuetext={`${range[end].toFixed(3)} ${unitSymbol(getScene().settings)}`}
          />
        ))}
      </Slider.Root>
      <div className="row">
        {ENDS.map((name, end) => (
          <MetresField key={name} label={name} value={range[end]} onChange={(to) => setEnds(range.with(end, to))} />
        ))}
        <span className="dim">m</span>
        <Button pressed={!manual} aria-label="Automatic range" onClick={() => onChange(manual ? null : span)}>
          Auto
        </Button>
      </div>
    </div>
  );
}
