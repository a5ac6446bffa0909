import { MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { useScene } from '../../editor/document.ts';
import { usePresentation } from '../../editor/rules.ts';
import { SettingSelect } from '../../editor/SettingSelect.tsx';
import { EmptyState } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { EntityLists } from './EntityLists.tsx';
import { useSelectedLights } from './lightList.ts';
import './lightLists.css';

export function LightListsPanel(): ReactNode {
  const settings = useScene((scene) => scene.settings);
  const { sentence, choices } = usePresentation().lightLists(settings);
  const lists = useSelectedLights();
  const bar =
    choices.length > 0 && choices.map((choice) => <SettingSelect key={choice.path} choice={choice} showLabel />);
  return (
    <PanelFrame bar={bar}>
      <PanelScroller label="The selected entity’s lights">
        {lists ? (
          <EntityLists lists={lists} rule={sentence} />
        ) : (
          <EmptyState icon={MousePointerClick} title="Select an entity with a mesh to see its lights">
            {sentence}
          </EmptyState>
        )}
      </PanelScroller>
    </PanelFrame>
  );
}
