import { Bug } from 'lucide-react';
import type { ReactNode } from 'react';
import { FAULTS, type Fault } from '../../../engine/index.ts';
import { openScene } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { setView } from '../../editor/view.ts';
import { MenuItem, SubMenu } from '../../ui/index.ts';
import { showTunePart } from '../tune/index.ts';

function openFault({ title, create, tool, textureLimit }: Fault): void {
  openScene(create(), `Open ${title}`);
  if (textureLimit) setView({ profile: { maxSampledTexturesPerShaderStage: textureLimit } });
  if (tool === 'tune') showTunePart('remedies');
  showTab(tool);
}

export function GalleryMenu(): ReactNode {
  return (
    <SubMenu label="Gallery of faults" icon={Bug}>
      {FAULTS.map((fault) => (
        <MenuItem key={fault.id} detail={fault.summary} onSelect={() => openFault(fault)}>
          {fault.title}
        </MenuItem>
      ))}
    </SubMenu>
  );
}
