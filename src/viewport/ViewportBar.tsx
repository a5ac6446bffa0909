import { Activity, Axis3d, ChevronDown, Eye, Focus, Magnet, Pause, Play, Snowflake } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { unitName } from '../../engine/index.ts';
import { frameSelection } from '../editor/cameras.ts';
import { type ClickTool, GIZMO_TOOLS } from '../editor/clickTool.ts';
import { useScene } from '../editor/document.ts';
import { emitterIndices } from '../editor/graph.ts';
import { readTypedNumber } from '../editor/typedNumber.ts';
import { freezeCamera, setView, toggleSpace, toggleView, useView, type ViewState } from '../editor/view.ts';
import { Button, IconButton, Popover } from '../ui/index.ts';
import { LevelControls } from './LevelControls.tsx';

const snapLabels = (unit: string): [keyof ViewState['snapSteps'], string][] => [
  ['metres', `Move, in ${unit}`],
  ['degrees', 'Rotate, in degrees'],
  ['scale', 'Scale factor'],
];

function SnapSteps(): ReactNode {
  const steps = useView(({ snapSteps }) => snapSteps);
  const unit = useScene(({ settings }) => unitName(settings));
  return snapLabels(unit).map(([key, label]) => (
    <label key={key} className="row">
      <span className="grow">{label}</span>
      <input
        className="input viewport-snap-step"
        inputMode="decimal"
        defaultValue={steps[key]}
        onChange={({ target }) => {
          const step = readTypedNumber(label, target.value) ?? 0;
          if (step > 0 && Number.isFinite(step)) setView({ snapSteps: { ...steps, [key]: step } });
        }}
      />
    </label>
  ));
}

function PlayButton(): ReactNode {
  const playing = useView((view) => view.playing);
  const hasParticles = useScene((scene) => emitterIndices(scene).length > 0);
  const hasTimeline = useScene(({ animation }) => animation.clips.length > 0 || animation.day.hour !== null);
  if (!hasParticles && (!playing || hasTimeline)) return null;
  const label = playing ? 'Pause particles' : 'Play particles';
  return <IconButton icon={playing ? Pause : Play} label={label} shortcut="K" onClick={() => toggleView('playing')} />;
}

export function ViewportBar({
  clickTools,
  children,
}: {
  clickTools: readonly ClickTool[];
  children: ReactNode;
}): ReactNode {
  const { tool, space, snapping, frozen, showHelpers, showStats } = useView(
    useShallow(({ tool, space, snapping, viewCamera, showHelpers, showStats }) => {
      return { tool, space, snapping, frozen: viewCamera !== null, showHelpers, showStats };
    }),
  );
  return (
    <div className="viewport-bar row">
      {[...GIZMO_TOOLS, ...clickTools].map(({ id, label, icon, key }) => (
        <IconButton
          key={id}
          icon={icon}
          label={label}
          shortcut={key.toUpperCase()}
          pressed={tool === id}
          onClick={() => setView({ tool: id })}
        />
      ))}
      <span className="divider" />
      <IconButton icon={Axis3d} label="Local axes" shortcut="L" pressed={space === 'local'} onClick={toggleSpace} />
      <IconButton icon={Magnet} label="Snap" shortcut="S" pressed={snapping} onClick={() => toggleView('snapping')} />
      <Popover
        label="Snap steps"
        trigger={
          <Button variant="ghost" className="icon-only viewport-more" icon={ChevronDown} aria-label="Snap steps" />
        }
      >
        <SnapSteps />
      </Popover>
      <IconButton icon={Focus} label="Frame the selection" shortcut="F" onClick={frameSelection} />
      <span className="divider" />
      <LevelControls />
      <span className="divider" />
      <div className="row wrap">{children}</div>
      <div className="viewport-bar-toggles row">
        <PlayButton />
        <IconButton
          icon={Snowflake}
          label="Freeze the camera"
          shortcut="C"
          pressed={frozen}
          onClick={() => freezeCamera(!frozen)}
        />
        <IconButton
          icon={Eye}
          label="Icons and outlines"
          shortcut="G"
          pressed={showHelpers}
          onClick={() => toggleView('showHelpers')}
        />
        <IconButton
          icon={Activity}
          label="Stats"
          shortcut="I"
          pressed={showStats}
          onClick={() => toggleView('showStats')}
        />
      </div>
    </div>
  );
}
