import type { ReactNode } from 'react';
import { lightColor } from '../../editor/lightColors.ts';
import { useViewCamera } from '../../editor/view.ts';
import { lensFor, project } from '../camera/lens.ts';
import { type EditableBox, useEditableBox } from '../gizmo/boxDrag.ts';

/** The handles of the selected light's shadow box. Like the markers, they take no pointer events of their own. */
export function BoxHandles({ aspect }: { aspect: number }): ReactNode {
  const editable = useEditableBox();
  return editable && <Handles editable={editable} aspect={aspect} />;
}

function Handles({ editable, aspect }: { editable: EditableBox; aspect: number }): ReactNode {
  const lens = lensFor(useViewCamera(), aspect);
  return editable.handles.map(({ side, label, metres, shownAt, position }) => {
    const at = project(lens, position);
    if (!at) return null;
    return (
      <span
        key={side}
        className="box-handle"
        role="img"
        aria-label={`Shadow box, ${label}`}
        data-side={side}
        data-distant={shownAt !== metres || undefined}
        style={{ left: `${at.u * 100}%`, top: `${at.v * 100}%`, color: lightColor(editable.light.id) }}
      >
        <span>{label}</span>
      </span>
    );
  });
}
