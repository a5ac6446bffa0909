import { Crosshair } from 'lucide-react';
import type { ClickTool } from '../../state/clickTool.ts';
import { probeAt } from '../../state/probe.ts';

export const PROBE_TOOL: ClickTool = {
  id: 'probe',
  label: 'Probe a pixel',
  icon: Crosshair,
  key: 'P',
  onClick: probeAt,
};
