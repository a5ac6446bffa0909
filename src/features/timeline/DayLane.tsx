import { Globe, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { type Day, daylightHours, displayName, editAtRest, sunOf, towardSun } from '../../../engine/index.ts';
import { setHour } from '../../editor/clock.ts';
import { edit, useScene } from '../../editor/document.ts';
import { setView } from '../../editor/view.ts';
import { Button, IconButton, Popover, Select } from '../../ui/index.ts';
import { endDay } from './DayButton.tsx';
import { PlayButton } from './PlayButton.tsx';
import { Scrubber } from './Scrubber.tsx';
import { TypedValue } from './TypedValue.tsx';

const SPACINGS = [1, 2, 3, 6, 12];
const FIVE_MINUTES = 1 / 12;

function clockTime(hour: number): string {
  const minutes = Math.round(hour * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

function readClockTime(text: string): number | undefined {
  const found = /^\s*(\d{1,2}):([0-5]\d)\s*$/.exec(text);
  return found ? Number(found[1]) + Number(found[2]) / 60 : undefined;
}

export default function DayLane(): ReactNode {
  return (
    <div className="lane">
      <PlayButton lane="day" />
      <Sun />
      <div className="row lane-options">
        <Popover label="Place and date" side="top" trigger={<Button icon={Globe}>Place</Button>}>
          <Place />
        </Popover>
        <IconButton icon={X} label="End the sweep" onClick={endDay} />
      </div>
    </div>
  );
}

function Sun(): ReactNode {
  const day = useScene(({ animation }) => animation.day);
  const hour = day.hour ?? 0;
  const height = (Math.asin(towardSun(day, hour)[1]) * 180) / Math.PI;
  return (
    <>
      <span className="truncate dim number lane-sun">
        {height < -1e-6 ? 'Night: sun off' : `Sun ${Math.abs(height).toFixed(0)}° high`}
      </span>
      <Scrubber
        label="Hour of the day"
        value={hour}
        valueText={clockTime(hour)}
        max={24}
        keyStep={FIVE_MINUTES}
        spacings={SPACINGS}
        tickLabel={clockTime}
        span={daylightHours(day)}
        onChange={setHour}
      />
      <TypedValue
        label="Hour"
        text={clockTime(hour)}
        min={0}
        max={24}
        read={readClockTime}
        onFocus={() => setView({ playing: false })}
        onChange={setHour}
      />
    </>
  );
}

function editDay(label: string, changes: Partial<Day>): void {
  edit(label, (scene) =>
    editAtRest(scene, (rest) => ({
      ...rest,
      animation: { ...rest.animation, day: { ...rest.animation.day, ...changes } },
    })),
  );
}

const PLACE_FIELDS = [
  { field: 'latitude', label: 'Latitude', unit: '° north', min: -90, max: 90 },
  { field: 'date', label: 'Day of the year', unit: '172 is 21 June', min: 1, max: 365 },
  { field: 'north', label: 'North', unit: '° from −Z', min: -360, max: 360 },
] as const;

function Place(): ReactNode {
  const day = useScene(({ animation }) => animation.day);
  const sunId = useScene((scene) => sunOf(scene)?.id ?? '');
  const suns = useScene(useShallow(({ lights }) => lights.filter(({ type }) => type === 'directional')));
  const [sunrise, sunset] = daylightHours(day);
  return (
    <div className="lane-settings stack">
      {suns.length > 1 && (
        <Select
          label="Sun"
          showLabel
          value={sunId}
          options={suns.map((sun) => ({ value: sun.id, label: displayName(sun) }))}
          onChange={(light) => editDay('Choose the sun', { light, orbit: null })}
        />
      )}
      {PLACE_FIELDS.map(({ field, label, unit, min, max }) => (
        <div key={field} className="row">
          <span className="dim">{label}</span>
          <TypedValue
            {...{ label, min, max }}
            text={String(day[field])}
            onChange={(value) =>
              editDay(`Change ${label.toLowerCase()}`, { [field]: field === 'date' ? Math.round(value) : value })
            }
          />
          <span className="dim">{unit}</span>
        </div>
      ))}
      <p className="dim">
        {sunrise === sunset
          ? 'The sun does not rise.'
          : sunrise === 0
            ? 'The sun does not set.'
            : `Sunrise at ${clockTime(sunrise)}, sunset at ${clockTime(sunset)}.`}
      </p>
    </div>
  );
}
