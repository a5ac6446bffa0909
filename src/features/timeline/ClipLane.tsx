import { ChevronUp, Ellipsis, Repeat } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { activeDuration, type Clip, clipDuration, displayName, MAX_TIME } from '../../../engine/index.ts';
import { setTime, useClock } from '../../editor/clock.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { useSelection } from '../../editor/selection.ts';
import { setView } from '../../editor/view.ts';
import { Button, IconButton, Menu, MenuItem, Popover, Select } from '../../ui/index.ts';
import { chooseClips, deleteClip, ownedBy, stopAnimatingSelection } from './clips.ts';
import { PlayButton } from './PlayButton.tsx';
import { Scrubber } from './Scrubber.tsx';
import { TypedValue } from './TypedValue.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `${value}×` }));
const SPACINGS = [0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, power * 2, power * 5]);
const FRAME = 1 / 30;

const seconds = (value: number): string => `${Number(value.toFixed(2))} s`;

export default function ClipLane(): ReactNode {
  return (
    <div className="lane">
      <PlayButton lane="clips" />
      <ClipChoice />
      <Playhead />
      <div className="row lane-options">
        <Playback />
        <Menu trigger={<Button variant="ghost" className="icon-only" icon={Ellipsis} aria-label="Edit the clips" />}>
          <ClipActions />
        </Menu>
      </div>
    </div>
  );
}

function Playhead(): ReactNode {
  const time = useScene(({ animation }) => animation.time);
  const clips = useScene(({ animation }) => animation.clips);
  const duration = useMemo(
    () => activeDuration({ ...getScene(), animation: { ...getScene().animation, clips } }),
    [clips],
  );
  return (
    <>
      <Scrubber
        label="Time in the clip"
        value={time}
        valueText={time === null ? 'Rest pose' : `${seconds(time)} of ${seconds(duration)}`}
        max={duration}
        keyStep={FRAME}
        spacings={SPACINGS}
        tickLabel={seconds}
        onChange={setTime}
      />
      <TypedValue
        label="Time, in seconds"
        text={time?.toFixed(3) ?? ''}
        placeholder="at rest"
        min={0}
        max={MAX_TIME}
        onFocus={() => setView({ playing: false })}
        onChange={setTime}
      />
    </>
  );
}

function ClipChoice(): ReactNode {
  const clips = useScene(({ animation }) => animation.clips);
  const atRest = useScene(({ animation }) => animation.time === null);
  const models = [...new Set(clips.map(({ model }) => model))];
  const selects = models.map((model) => (
    <ClipSelect key={model} {...{ model, clips, atRest }} showLabel={models.length > 1} />
  ));
  if (models.length === 1) return selects;
  const trigger = (
    <Button className="lane-models">
      {models.length} models
      <ChevronUp size={14} />
    </Button>
  );
  return (
    <Popover label="Each model’s clip" side="top" trigger={trigger}>
      <div className="lane-settings stack">{selects}</div>
    </Popover>
  );
}

const [REST, ALL] = [-1, -2];

const ClipSelect = memo((props: { model: string; clips: Clip[]; atRest: boolean; showLabel: boolean }) => {
  const { model, atRest, showLabel } = props;
  const clips = props.clips.filter((clip) => clip.model === model);
  const active = atRest ? [] : clips.filter((clip) => clip.active);
  const { assets } = getScene();
  return (
    <Select
      label={showLabel ? model || 'Scene' : 'Clip'}
      showLabel={showLabel}
      value={active.length > 1 ? ALL : active.length === 0 ? REST : clips.indexOf(active[0])}
      options={[
        { value: REST, label: 'Rest pose' },
        ...clips.map((clip, value) => ({
          value,
          label: `${displayName(clip)} (${seconds(clipDuration(clip, assets))})`,
        })),
        ...(clips.length > 1 ? [{ value: ALL, label: 'All at once' }] : []),
      ]}
      onChange={(value) => chooseClips(model, value === ALL ? clips : value === REST ? [] : [clips[value]])}
    />
  );
});

function Playback(): ReactNode {
  const { loop, speed } = useClock();
  return (
    <>
      <Select label="Speed" value={speed} options={SPEEDS} onChange={(value) => useClock.setState({ speed: value })} />
      <IconButton icon={Repeat} label="Loop" pressed={loop} onClick={() => useClock.setState({ loop: !loop })} />
    </>
  );
}

/** A longer list would leave the window. */
const MAX_LISTED_CLIPS = 12;

function ClipActions(): ReactNode {
  const clips = useScene(({ animation }) => animation.clips);
  const isSelected = ownedBy(
    getScene(),
    useSelection(({ items }) => items),
  );
  return (
    <>
      <MenuItem
        detail="It goes back to its rest pose, in every clip."
        disabled={!clips.some(({ tracks }) => tracks.some(isSelected))}
        onSelect={stopAnimatingSelection}
      >
        Stop animating the selection
      </MenuItem>
      {clips
        .filter(({ active }) => active)
        .slice(0, MAX_LISTED_CLIPS)
        .map((clip) => (
          <MenuItem key={clip.id} onSelect={() => deleteClip(clip)}>
            {`Delete the clip ${displayName(clip)}`}
          </MenuItem>
        ))}
    </>
  );
}
