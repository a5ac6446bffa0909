import { Flashlight, Footprints, Grid3x3, Plane, Slice } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { toggleTravel } from '../editor/cameras.ts';
import { toggleCutaway } from '../editor/cutaway.ts';
import { toggleView, useView } from '../editor/view.ts';
import { IconButton } from '../ui/index.ts';

/** The buttons for getting about a level and seeing into it. */
export function LevelControls(): ReactNode {
  const { travel, headlight, wireframe, cut } = useView(
    useShallow(({ travel, headlight, wireframe, cutaway }) => ({ travel, headlight, wireframe, cut: !!cutaway })),
  );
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
    </>
  );
}
