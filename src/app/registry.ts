import { type ComponentType, lazy } from 'react';
import type { ClickTool } from '../editor/clickTool.ts';
import { AutosaveStatus } from '../features/files/AutosaveStatus.tsx';
import { FileLayer } from '../features/files/FileLayer.tsx';
import { FileMenu, ReportButton } from '../features/files/FileMenu.tsx';
import { BudgetBar } from '../features/ledger/BudgetBar.tsx';
import { LedgerPanel } from '../features/ledger/LedgerPanel.tsx';
import { LightListsPanel } from '../features/lightLists/LightListsPanel.tsx';
import { MapsPanel } from '../features/maps/MapsPanel.tsx';
import { ProbeCursor } from '../features/probe/ProbeCursor.tsx';
import { PROBE_TOOL } from '../features/probe/tool.ts';
import { CompilerLayer } from '../features/shader/CompilerLayer.tsx';
import { SourcesPanel } from '../features/sources/SourcesPanel.tsx';
import { DayButton } from '../features/timeline/DayButton.tsx';
import { EditMenu } from '../features/toolbar/EditMenu.tsx';
import { SamplesMenu } from '../features/toolbar/SamplesMenu.tsx';
import { TruthOverlay } from '../features/truth/TruthOverlay.tsx';
import { Legend } from '../features/views/Legend.tsx';
import { ViewControls } from '../features/views/ViewControls.tsx';
import { DialogLayer } from './DialogLayer.tsx';

// Each feature joins the editor by a line in one of these lists. Wrap a heavy one in `lazy`, so that it loads on demand.

export interface DockTab {
  id: string;
  title: string;
  Panel: ComponentType;
}

/** The left dock: what was decided. The first tab is open at the start. */
export const PLAN_TABS: DockTab[] = [
  { id: 'sources', title: 'Sources', Panel: SourcesPanel },
  { id: 'adapter', title: 'Adapter', Panel: lazy(() => import('../features/adapter/AdapterPanel.tsx')) },
  { id: 'ledger', title: 'Ledger', Panel: LedgerPanel },
  { id: 'lightLists', title: 'Light lists', Panel: LightListsPanel },
  { id: 'page', title: 'Page', Panel: lazy(() => import('../features/link/PagePanel.tsx')) },
];

/** The right dock: what was drawn. The first tab is open at the start. */
export const TOOL_TABS: DockTab[] = [
  { id: 'maps', title: 'Maps', Panel: MapsPanel },
  { id: 'probe', title: 'Probe', Panel: lazy(() => import('../features/probe/ProbePanel.tsx')) },
  { id: 'truth', title: 'Truth', Panel: lazy(() => import('../features/truth/TruthPanel.tsx')) },
  { id: 'tune', title: 'Tune', Panel: lazy(() => import('../features/tune/TunePanel.tsx')) },
  { id: 'audit', title: 'Audit', Panel: lazy(() => import('../features/audit/AuditPanel.tsx')) },
  { id: 'compare', title: 'Compare', Panel: lazy(() => import('../features/compare/ComparePanel.tsx')) },
  { id: 'shader', title: 'Shader', Panel: lazy(() => import('../features/shader/ShaderPanel.tsx')) },
];

/** The strip along the bottom of the window. */
export const STATUS_BAR: ComponentType[] = [BudgetBar, AutosaveStatus];

/** Menus at the start of the toolbar. */
export const TOOLBAR_MENUS: ComponentType[] = [FileMenu, EditMenu, SamplesMenu];

/** Buttons at the end of the toolbar. */
export const TOOLBAR_ACTIONS: ComponentType[] = [ReportButton];

/** Controls in the bar above the picture. */
export const VIEWPORT_CONTROLS: ComponentType[] = [ViewControls, DayButton];

/** DOM laid over the picture. Each places itself, and takes the pointer only where it asks to. */
export const VIEWPORT_OVERLAYS: ComponentType[] = [ProbeCursor, Legend, TruthOverlay, CompilerLayer];

/** three.js objects drawn over the picture, in world space. */
export const VIEWPORT_HELPERS: ComponentType[] = [
  lazy(() => import('../features/maps/SourceFrusta.tsx')),
  lazy(() => import('../features/probe/ProbeRays.tsx')),
  lazy(() => import('../features/lightLists/LightListLines.tsx')),
  lazy(() => import('../features/audit/FindingRing.tsx')),
];

export const CLICK_TOOLS: ClickTool[] = [PROBE_TOOL];

/** Always mounted: dialogs, drop targets and the like. */
export const APP_LAYERS: ComponentType[] = [FileLayer, DialogLayer];
