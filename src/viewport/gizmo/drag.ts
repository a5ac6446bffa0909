import type { PicturePoint } from '../../editor/clickTool.ts';

export interface Pointer extends PicturePoint {
  /** Shift is held. */
  vertical: boolean;
  snapping: boolean;
}

/** Something that follows the pointer, inside an open gesture. */
export interface Drag {
  move(pointer: Pointer): void;
  end?(): void;
}
