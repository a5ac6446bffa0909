import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { showTab, useLayout } from '../editor/layout.ts';
import { useSceneKey } from '../editor/sceneStore.ts';
import { Guard, IconButton, Tabs } from '../ui/index.ts';
import type { DockTab } from './registry.ts';

interface DockProps {
  label: string;
  tabs: DockTab[];
  enlarged: boolean;
  onEnlarge(): void;
}

export function Dock({ label, tabs, enlarged, onEnlarge }: DockProps): ReactNode {
  const shown = useLayout(({ shownTabs }) => shownTabs.findLast((id) => tabs.some((tab) => tab.id === id)));
  const active = tabs.find(({ id }) => id === shown) ?? tabs.at(0);
  const sceneKey = useSceneKey();
  if (!active) return null;
  const enlarge = (
    <IconButton
      icon={enlarged ? Minimize2 : Maximize2}
      label={`Enlarge ${label}`}
      pressed={enlarged}
      onClick={onEnlarge}
    />
  );
  return (
    <section className="pane" aria-label={label}>
      <Tabs label={label} tabs={tabs} active={active.id} onChange={showTab} actions={enlarge}>
        <Guard key={sceneKey} name={active.title}>
          <active.Panel />
        </Guard>
      </Tabs>
    </section>
  );
}
