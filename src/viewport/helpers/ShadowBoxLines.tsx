import type { ReactNode } from 'react';
import { frustumCorners } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { getViewCamera } from '../../editor/view.ts';
import { useEditableBox } from '../gizmo/boxDrag.ts';
import { focusDepth } from '../gizmo/shadowBox.ts';
import { BoldLines } from './BoldLines.tsx';
import { boxEdges, Lines } from './Lines.tsx';

/** The selected light's shadow box, and in bold, the cross-section that its handles stand on. */
export function ShadowBoxLines(): ReactNode {
  const editable = useEditableBox();
  if (!editable) return null;
  const { light, box } = editable;
  const [a, b, c, d] = frustumCorners({ ...box, near: focusDepth(box, getViewCamera().target) });
  return (
    <>
      <Lines points={boxEdges(frustumCorners(box))} color={lightColor(light.id)} opacity={0.6} />
      <BoldLines points={[a, b, b, d, d, c, c, a]} color={lightColor(light.id)} />
    </>
  );
}
