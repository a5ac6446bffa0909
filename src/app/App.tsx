import { lazy, type ReactNode } from 'react';
import { useScene } from '../editor/document.ts';
import { Outliner } from '../features/outliner/Outliner.tsx';
import { Timeline } from '../features/timeline/Timeline.tsx';
import { HelpButton, HistoryButtons } from '../features/toolbar/EditMenu.tsx';
import { ShadowControls } from '../features/toolbar/ShadowControls.tsx';
import { Guard, TooltipProvider } from '../ui/index.ts';
import { Viewport } from '../viewport/Viewport.tsx';
import logo from './logo.svg';
import { Notices } from './Notices.tsx';
import { Parts } from './Parts.tsx';
import {
  APP_LAYERS,
  CLICK_TOOLS,
  STATUS_BAR,
  TOOLBAR_ACTIONS,
  TOOLBAR_MENUS,
  VIEWPORT_CONTROLS,
  VIEWPORT_HELPERS,
  VIEWPORT_OVERLAYS,
} from './registry.ts';
import { ShortcutSheet } from './ShortcutSheet.tsx';
import { Workspace } from './Workspace.tsx';
import './app.css';

const Inspector = lazy(async () => ({ default: (await import('../features/inspector/Inspector.tsx')).Inspector }));

function PageTitle(): ReactNode {
  const name = useScene((scene) => scene.name);
  return <title>{name ? `${name} · Shadowscope` : 'Shadowscope'}</title>;
}

export function App(): ReactNode {
  return (
    <TooltipProvider delayDuration={250}>
      <PageTitle />
      <div className="app">
        <header className="toolbar row">
          <img src={logo} alt="" width={18} height={18} />
          <h1>Shadowscope</h1>
          <Parts name="The menu" parts={TOOLBAR_MENUS} />
          <Parts name="The toolbar" parts={[HistoryButtons, ShadowControls]} />
          <Parts name="The toolbar" parts={TOOLBAR_ACTIONS} />
          <HelpButton />
        </header>
        <main>
          <Workspace
            Outliner={Outliner}
            viewport={
              <div className="stage">
                <Guard name="The viewport">
                  <Viewport
                    controls={<Parts name="The view control" parts={VIEWPORT_CONTROLS} />}
                    overlays={<Parts name="The overlay" parts={VIEWPORT_OVERLAYS} />}
                    helpers={VIEWPORT_HELPERS}
                    clickTools={CLICK_TOOLS}
                  />
                </Guard>
                <Guard name="The timeline">
                  <Timeline />
                </Guard>
              </div>
            }
            Inspector={Inspector}
          />
        </main>
        <footer className="status-bar row">
          <Parts name="The status bar" parts={STATUS_BAR} />
        </footer>
      </div>
      <Parts name="The dialog" parts={APP_LAYERS} />
      <ShortcutSheet />
      <Notices />
    </TooltipProvider>
  );
}
