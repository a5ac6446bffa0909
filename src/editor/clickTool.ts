import { Move, RotateCw, Scaling } from 'lucide-react';
import type { ComponentType } from 'react';

/** From 0 to 1, across and down the picture. */
export interface PicturePoint {
  u: number;
  v: number;
}

/** A viewport tool that takes clicks in place of selection. Dragging still orbits. */
export interface ClickTool {
  id: string;
  label: string;
  icon: ComponentType<{ size?: number }>;
  /** The letter that picks it. */
  key: string;
  onClick(point: PicturePoint): void;
}

export const GIZMO_TOOLS: Omit<ClickTool, 'onClick'>[] = [
  { id: 'move', label: 'Move', icon: Move, key: 'W' },
  { id: 'rotate', label: 'Rotate', icon: RotateCw, key: 'E' },
  { id: 'scale', label: 'Scale', icon: Scaling, key: 'R' },
];
