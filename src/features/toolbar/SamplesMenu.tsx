import type { ReactNode } from 'react';
import { SAMPLES } from '../../../engine/index.ts';
import { openScene } from '../../editor/document.ts';
import { Menu, MenuItem, MenuSeparator } from '../../ui/index.ts';
import { GalleryMenu } from './GalleryMenu.tsx';

export function SamplesMenu(): ReactNode {
  return (
    <Menu trigger="Samples">
      {SAMPLES.map(({ id, title, summary, create }) => (
        <MenuItem key={id} detail={summary} onSelect={() => openScene(create(), `Open ${title}`)}>
          {title}
        </MenuItem>
      ))}
      <MenuSeparator />
      <GalleryMenu />
    </Menu>
  );
}
