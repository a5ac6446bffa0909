import { Pyramid, View } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEBUG_VIEWS, displayName } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { setView, useView } from '../../editor/view.ts';
import { useMissingGpu } from '../../session/gpu.ts';
import { setLookThrough } from '../../session/lookThrough.ts';
import { useSources } from '../../session/sources.ts';
import { IconButton, Menu, MenuItem, MenuLabel, Select, SubMenu } from '../../ui/index.ts';
import { toggleFrusta, useMaps } from '../maps/index.ts';
import { useViewLightId } from './useViewLight.ts';
import { VIEWS } from './views.ts';
import './views.css';

const VIEW_OPTIONS = DEBUG_VIEWS.map((value) => ({ value, label: VIEWS[value].label }));

function LightPicker(): ReactNode {
  const lights = useScene((scene) => scene.lights).filter(({ enabled }) => enabled);
  const lightId = useViewLightId();
  if (lightId === undefined) return null;
  return (
    <Select
      label="Light in view"
      value={lightId}
      options={lights.map((light) => ({ value: light.id, label: displayName(light) }))}
      onChange={(viewLightId) => setView({ viewLightId })}
    />
  );
}

function LookThroughItems(): ReactNode {
  const missing = useMissingGpu();
  const sources = useSources()?.filter(({ views }) => views.length > 0);
  if (missing) return <MenuLabel>Looking through a light needs a GPU. {missing}</MenuLabel>;
  if (!sources) return <MenuLabel>Waiting for the first picture</MenuLabel>;
  const items = sources.map(({ lightId, name, views }) => {
    const item = (label: string, layer: number): ReactNode => (
      <MenuItem key={`${lightId} ${layer}`} onSelect={() => setLookThrough({ lightId, layer })}>
        {label}
      </MenuItem>
    );
    if (views.length === 1) return item(name, 0);
    return (
      <SubMenu key={lightId} label={name}>
        {views.map(({ label }, layer) => item(label, layer))}
      </SubMenu>
    );
  });
  return (
    <>
      <MenuLabel>{sources.length > 0 ? 'Look through' : 'No light has a map to look through'}</MenuLabel>
      {items}
      <MenuItem onSelect={() => setLookThrough(undefined)}>The camera</MenuItem>
    </>
  );
}

/** What the picture shows, and from where. */
export function ViewControls(): ReactNode {
  const view = useView(({ debugView }) => debugView);
  const frusta = useMaps((maps) => maps.frusta);
  return (
    <div className="view-controls row">
      <Select label="View" value={view} options={VIEW_OPTIONS} onChange={(debugView) => setView({ debugView })} />
      {VIEWS[view].oneLight && <LightPicker />}
      <IconButton icon={Pyramid} label="Shadow frusta" shortcut="B" pressed={frusta} onClick={toggleFrusta} />
      <Menu trigger={<IconButton icon={View} label="Look through a light" />}>
        <LookThroughItems />
      </Menu>
    </div>
  );
}
