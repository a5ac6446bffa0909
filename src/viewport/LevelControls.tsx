import { Flashlight, Footprints, Grid3x3, Plane, Ruler, Slice } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { unitName, unitSymbol } from '../../engine/index.ts';
import { toggleTravel } from '../editor/cameras.ts';
import { toggleCutaway } from '../editor/cutaway.ts';
import { useScene } from '../editor/document.ts';
import { select } from '../editor/selection.ts';
import { toggleView, useView } from '../editor/view.ts';
import { Button, IconButton, Tooltip } from '../ui/index.ts';

/** The buttons for getting about a level and seeing into it. */
export function LevelControls(): ReactNode {
  const { travel, headlight, wireframe, cut } = useView(
    useShallow(({ travel, headlight, wireframe, cutaway }) => ({ travel, headlight, wireframe, cut: !!cutaway })),
  );
  const settings = useScene((scene) => scene.settings);
  return (
    <>
      <IconButton
        icon={Plane}
        label="Fly"
        shortcut="Shift+F"
        pressed={travel === 'fly'}
        onClick={() => toggleTravel('fly')}
      />
      <IconButton
        icon={Footprints}
        label="Walk"
        shortcut="Shift+G"
        pressed={travel === 'walk'}
        onClick={() => toggleTravel('walk')}
      />
      <IconButton
        icon={Flashlight}
        label="Headlight"
        shortcut="H"
        pressed={headlight}
        onClick={() => toggleView('headlight')}
      />
      <IconButton icon={Slice} label="Cutaway" shortcut="X" pressed={cut} onClick={toggleCutaway} />
      <IconButton
        icon={Grid3x3}
        label="Wireframe"
        shortcut="Z"
        pressed={wireframe}
        onClick={() => toggleView('wireframe')}
      />
      <Tooltip content={`This scene is in ${unitName(settings)}. Change that under Scale, in the inspector.`}>
        <Button variant="ghost" icon={Ruler} aria-label={`Unit: ${unitSymbol(settings)}`} onClick={() => select()}>
          {unitSymbol(settings)}
        </Button>
      </Tooltip>
    </>
  );
}
