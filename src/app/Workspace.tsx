import { type ComponentType, type ReactNode, useRef, useState } from 'react';
import { Group, type Layout, Panel, Separator, useGroupRef } from 'react-resizable-panels';
import { Guard } from '../ui/index.ts';
import { Dock } from './Dock.tsx';
import { type DockTab, PLAN_TABS, TOOL_TABS } from './registry.ts';
import { useWindowSize } from './windowSize.ts';

type DockName = 'plan' | 'tools';

/** Room for four sources and a cure, unless that would take over half of the window. */
const DOCKS_HEIGHT = Math.min(Math.max(256, innerHeight / 3), innerHeight / 2);

interface WorkspaceProps {
  Outliner: ComponentType;
  Inspector: ComponentType;
  viewport: ReactNode;
}

/**
 * The resizable panes. A wide window has the outliner and viewport above two docks, and the inspector beside them all.
 * A narrow one has one dock, and the outliner above the inspector. On a phone, those two become tabs of the dock.
 * The viewport keeps its place in the tree, so that a change of layout does not remount its canvas.
 */
export function Workspace({ Outliner, Inspector, viewport }: WorkspaceProps): ReactNode {
  const size = useWindowSize();
  const rows = useGroupRef();
  const docks = useGroupRef();
  const [enlarged, setEnlarged] = useState<DockName | null>(null);
  const usual = useRef<{ rows?: Layout; docks?: Layout }>({});

  function toggle(dock: DockName): void {
    if (!enlarged) usual.current = { rows: rows.current?.getLayout(), docks: docks.current?.getLayout() };
    const restoring = size === 'wide' ? enlarged === dock : enlarged !== null;
    const plan = dock === 'plan' ? 76 : 24;
    rows.current?.setLayout((restoring && usual.current.rows) || { stage: 34, docks: 66 });
    docks.current?.setLayout((restoring && usual.current.docks) || { plan, tools: 100 - plan });
    setEnlarged(restoring ? null : dock);
  }

  const outliner = (
    <Guard name="The outliner">
      <Outliner />
    </Guard>
  );
  const inspector = (
    <Guard name="The inspector">
      <Inspector />
    </Guard>
  );
  const editingTabs: DockTab[] = [
    { id: 'outliner', title: 'Outliner', Panel: Outliner },
    { id: 'inspector', title: 'Inspector', Panel: Inspector },
  ];
  const oneDock = (
    <Dock
      label="Panels"
      tabs={[...PLAN_TABS, ...TOOL_TABS, ...(size === 'phone' ? editingTabs : [])]}
      enlarged={enlarged !== null}
      onEnlarge={() => toggle('plan')}
    />
  );
  const twoDocks = (
    <Group groupRef={docks}>
      <Panel id="plan" defaultSize="50%" minSize={160}>
        <Dock label="Plan" tabs={PLAN_TABS} enlarged={enlarged === 'plan'} onEnlarge={() => toggle('plan')} />
      </Panel>
      <Separator className="splitter" aria-label="Share the docks’ width" />
      <Panel id="tools" minSize={160}>
        <Dock label="Tools" tabs={TOOL_TABS} enlarged={enlarged === 'tools'} onEnlarge={() => toggle('tools')} />
      </Panel>
    </Group>
  );
  const sidebar = (
    <Group orientation="vertical">
      <Panel id="outliner" defaultSize="35%" minSize={90} collapsible>
        {outliner}
      </Panel>
      <Separator className="splitter" aria-label="Resize the outliner" />
      <Panel id="fields" minSize={90}>
        {inspector}
      </Panel>
    </Group>
  );

  return (
    <Group>
      <Panel id="main" minSize={size === 'wide' ? 480 : 280}>
        <Group orientation="vertical" groupRef={rows}>
          <Panel id="stage" minSize={120}>
            <Group>
              {size === 'wide' && (
                <>
                  <Panel
                    id="outliner"
                    defaultSize={216}
                    minSize={150}
                    groupResizeBehavior="preserve-pixel-size"
                    collapsible
                  >
                    {outliner}
                  </Panel>
                  <Separator className="splitter" aria-label="Resize the outliner" />
                </>
              )}
              <Panel id="viewport" minSize={240}>
                {viewport}
              </Panel>
            </Group>
          </Panel>
          <Separator className="splitter" aria-label="Resize the docks" />
          <Panel
            id="docks"
            defaultSize={size === 'phone' ? '52%' : DOCKS_HEIGHT}
            minSize={90}
            collapsedSize={29}
            collapsible
          >
            {size === 'wide' ? twoDocks : oneDock}
          </Panel>
        </Group>
      </Panel>
      {size !== 'phone' && (
        <>
          <Separator className="splitter" aria-label="Resize the inspector" />
          <Panel
            id="inspector"
            defaultSize={size === 'wide' ? 292 : 276}
            minSize={250}
            groupResizeBehavior="preserve-pixel-size"
            collapsible
          >
            {size === 'wide' ? inspector : sidebar}
          </Panel>
        </>
      )}
    </Group>
  );
}
