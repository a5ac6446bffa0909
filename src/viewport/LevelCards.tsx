import { FlipVertical2, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { formatMetres, unitSymbol } from '../../engine/index.ts';
import { cutAcross, cutawayStep, levelBounds } from '../editor/cutaway.ts';
import { useScene } from '../editor/document.ts';
import { PACES, travelSpeed } from '../editor/travel.ts';
import { type Cutaway, setView, useView } from '../editor/view.ts';
import { IconButton, Segmented } from '../ui/index.ts';

const AXES = ([0, 1, 2] as const).map((value) => ({ value, label: 'XYZ'[value] }));

export function LevelCards(): ReactNode {
  return (
    <div className="viewport-level-cards stack">
      <TravelCard />
      <CutawayCard />
    </div>
  );
}

/** Says which keys move the camera, and sets their speed. */
function TravelCard(): ReactNode {
  const travel = useView((view) => view.travel);
  const pace = useView((view) => view.pace);
  const settings = useScene((scene) => scene.settings);
  if (travel === 'orbit') return null;
  const speed = `${formatMetres(travelSpeed(travel, pace) * settings.metresPerUnit)}/s`;
  return (
    <section className="viewport-level card row" aria-label={travel === 'fly' ? 'Flying' : 'Walking'}>
      <span>
        <kbd>WASD</kbd> {travel}, <kbd>QE</kbd> {travel === 'fly' ? 'down and up' : 'change floor'}, drag to look
      </span>
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={speed}
        min={Math.log2(PACES.min)}
        max={Math.log2(PACES.max)}
        step={0.25}
        value={Math.log2(pace)}
        onChange={({ target }) => setView({ pace: 2 ** target.valueAsNumber })}
      />
      <span className="number">{speed}</span>
      <IconButton icon={X} label="Back to orbiting" shortcut="Esc" onClick={() => setView({ travel: 'orbit' })} />
    </section>
  );
}

function CutawayCard(): ReactNode {
  const cutaway = useView((view) => view.cutaway);
  return cutaway && <CutawayFields {...cutaway} />;
}

function CutawayFields(cutaway: Cutaway): ReactNode {
  const { axis, position, reversed } = cutaway;
  const entities = useScene((scene) => scene.entities);
  const symbol = useScene(({ settings }) => unitSymbol(settings));
  const { min, max } = useMemo(levelBounds, [entities]);
  const step = cutawayStep(max[axis] - min[axis]);
  return (
    <section className="viewport-level card row" aria-label="Cutaway plane">
      <span>Cut at</span>
      <Segmented label="Cutaway axis" value={axis} options={AXES} onChange={cutAcross} />
      <input
        type="range"
        aria-label="Cutaway position"
        min={Number((Math.floor(min[axis] / step) * step).toPrecision(12))}
        max={max[axis] + step}
        step={step}
        value={position}
        onChange={({ target }) => setView({ cutaway: { ...cutaway, position: target.valueAsNumber } })}
      />
      <span className="number">{`${position} ${symbol}`}</span>
      <IconButton
        icon={FlipVertical2}
        label="Hide the other side"
        pressed={reversed}
        onClick={() => setView({ cutaway: { ...cutaway, reversed: !reversed } })}
      />
      <IconButton icon={X} label="Remove the cutaway" shortcut="X" onClick={() => setView({ cutaway: null })} />
    </section>
  );
}
