import { type CSSProperties, type ReactNode, useState } from 'react';
import { findingLabel, formatShare, type ProbedLight, type ProbedSurface, unlitTerms } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { Button, Swatch } from '../../ui/index.ts';
import { findingTone } from './findingTones.ts';
import { chooseProbedLight } from './probe.ts';

/** Past this many lights, those that are off or out of reach are folded away. */
const MAX_UNFOLDED_LIGHTS = 8;

const shareBar = (share: number): CSSProperties => ({ backgroundSize: `${Math.max(share, 0) * 100}% 2px` });

interface LightRowsProps {
  surface: ProbedSurface;
  lights: ProbedLight[];
  shown: ProbedLight | undefined;
}

/** What the colour is made of: each light with its finding, then the terms that come from none. */
export function LightRows({ surface, lights, shown }: LightRowsProps): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const matters = ({ ray, finding, share }: ProbedLight): boolean => !!ray || finding === 'not-listed' || share > 0;
  const [near, far] = [lights.filter(matters), lights.filter((light) => !matters(light))];
  const folds = lights.length > MAX_UNFOLDED_LIGHTS && far.length > 0;
  const row = (light: ProbedLight): ReactNode => (
    <li key={light.id}>
      <button
        type="button"
        className="probe-term"
        style={shareBar(light.share)}
        aria-pressed={light === shown}
        onClick={() => chooseProbedLight(light.id)}
      >
        <Swatch color={lightColor(light.id)} />
        <span>{light.name}</span> <span>{formatShare(light.share)}</span>{' '}
        <small data-tone={findingTone(light)}>{findingLabel(light)}</small>
      </button>
    </li>
  );
  return (
    <ul className="probe-terms" aria-label="Shares of the colour">
      {(folds ? near : [...near, ...far]).map(row)}
      {unlitTerms(surface).map(({ name, share }) => (
        <li key={name} className="probe-term" style={shareBar(share)}>
          <Swatch color="var(--line-strong)" />
          <span>{name}</span> <span>{formatShare(share)}</span>
        </li>
      ))}
      {folds && (
        <li>
          <Button variant="ghost" className="dim" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {far.length} that do not reach
          </Button>
        </li>
      )}
      {folds && unfolded && far.map(row)}
    </ul>
  );
}
