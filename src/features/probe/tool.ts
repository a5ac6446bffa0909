import { Crosshair } from 'lucide-react';
import type { ClickTool } from '../../editor/clickTool.ts';
import { probeAt } from './probe.ts';

export const PROBE_TOOL: ClickTool = {
  id: 'probe',
  label: 'Probe a pixel',
  icon: Crosshair,
  key: 'P',
  onClick: probeAt,
};
