import type { ReactNode } from 'react';
import { TooltipProvider } from '../ui/index.ts';
import logo from './logo.svg';
import { Notices } from './Notices.tsx';
import { APP_LAYERS, STATUS_BAR, TOOLBAR_ACTIONS, TOOLBAR_MENUS } from './registry.ts';
import { Slot } from './Slot.tsx';
import { Workspace } from './Workspace.tsx';
import './app.css';

export function App(): ReactNode {
  return (
    <TooltipProvider delayDuration={250}>
      <div className="app">
        <header className="toolbar row">
          <img src={logo} alt="" width={18} height={18} />
          <h1>Shadowscope</h1>
          <Slot name="The menu" parts={TOOLBAR_MENUS} />
          <span className="grow" />
          <Slot name="The toolbar" parts={TOOLBAR_ACTIONS} />
        </header>
        <main>
          <Workspace outliner={null} viewport={null} inspector={null} />
        </main>
        <footer className="status-bar row">
          <Slot name="The status bar" parts={STATUS_BAR} />
        </footer>
      </div>
      <Slot name="The dialog" parts={APP_LAYERS} />
      <Notices />
    </TooltipProvider>
  );
}
