import { type ReactNode, useRef, useState } from 'react';
import { Group, type Layout, Panel, Separator, useGroupRef } from 'react-resizable-panels';
import { Dock } from './Dock.tsx';
import { PLAN_TABS, TOOL_TABS } from './registry.ts';

type DockName = 'plan' | 'tools';

/** Even in a low window, enough for four sources and a cure. */
const DOCKS_HEIGHT = Math.max(256, innerHeight / 3);

interface WorkspaceProps {
  outliner: ReactNode;
  viewport: ReactNode;
  inspector: ReactNode;
}

/** The resizable panes: outliner and viewport above the two docks, and the inspector beside them all. */
export function Workspace({ outliner, viewport, inspector }: WorkspaceProps): ReactNode {
  const rows = useGroupRef();
  const docks = useGroupRef();
  const [enlarged, setEnlarged] = useState<DockName | null>(null);
  const usual = useRef<{ rows?: Layout; docks?: Layout }>({});

  function toggle(dock: DockName): void {
    if (!enlarged) usual.current = { rows: rows.current?.getLayout(), docks: docks.current?.getLayout() };
    const restoring = enlarged === dock;
    const plan = dock === 'plan' ? 76 : 24;
    rows.current?.setLayout((restoring && usual.current.rows) || { stage: 34, docks: 66 });
    docks.current?.setLayout((restoring && usual.current.docks) || { plan, tools: 100 - plan });
    setEnlarged(restoring ? null : dock);
  }

  return (
    <Group>
      <Panel minSize={480}>
        <Group orientation="vertical" groupRef={rows}>
          <Panel id="stage" minSize={160}>
            <Group>
              <Panel defaultSize={216} minSize={150} groupResizeBehavior="preserve-pixel-size" collapsible>
                {outliner}
              </Panel>
              <Separator className="splitter" aria-label="Resize the outliner" />
              <Panel minSize={240}>{viewport}</Panel>
            </Group>
          </Panel>
          <Separator className="splitter" aria-label="Resize the docks" />
          <Panel id="docks" defaultSize={DOCKS_HEIGHT} minSize={90} collapsedSize={29} collapsible>
            <Group groupRef={docks}>
              <Panel id="plan" defaultSize="50%" minSize={160}>
                <Dock label="Plan" tabs={PLAN_TABS} enlarged={enlarged === 'plan'} onEnlarge={() => toggle('plan')} />
              </Panel>
              <Separator className="splitter" aria-label="Share the docks’ width" />
              <Panel id="tools" minSize={160}>
                <Dock
                  label="Tools"
                  tabs={TOOL_TABS}
                  enlarged={enlarged === 'tools'}
                  onEnlarge={() => toggle('tools')}
                />
              </Panel>
            </Group>
          </Panel>
        </Group>
      </Panel>
      <Separator className="splitter" aria-label="Resize the inspector" />
      <Panel defaultSize={292} minSize={250} groupResizeBehavior="preserve-pixel-size" collapsible>
        {inspector}
      </Panel>
    </Group>
  );
}
