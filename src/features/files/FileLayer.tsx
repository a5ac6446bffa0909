import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, Progress } from '../../ui/index.ts';
import { openDropped } from './choose.ts';
import { useOpening } from './open.ts';
import './files.css';

/** Overlays on the whole editor: the drop target, and an import's progress. */
export function FileLayer(): ReactNode {
  return (
    <>
      <DropTarget />
      <OpeningProgress />
    </>
  );
}

function DropTarget(): ReactNode {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Each element that the drag crosses sends its own enter and leave.
    let depth = 0;
    const onDrag = (event: DragEvent): void => {
      const { type, dataTransfer, defaultPrevented } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'dragenter') depth++;
      if (type === 'dragleave') depth--;
      if (type === 'drop') depth = 0;
      setHovering(depth > 0);
      if (type === 'drop' && !defaultPrevented) openDropped(dataTransfer);
    };
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return (
    hovering && (
      <div className="files-drop stack">
        <FileUp size={32} />
        <strong>Drop to open</strong>
        <span className="dim">
          A scene, a bug report, or a glTF, FBX, B3D or OBJ model: as files, a folder or a zip
        </span>
      </div>
    )
  );
}

function OpeningProgress(): ReactNode {
  const opening = useOpening((state) => state.opening);
  return (
    opening && (
      <section className="files-opening card pad stack" aria-label="Opening">
        <div className="row">
          <strong className="grow truncate">Opening {opening.name}</strong>
          <Button onClick={opening.cancel}>Cancel</Button>
        </div>
        <Progress label="Opening" value={opening.fraction || undefined} />
        <span className="dim truncate" role="status">
          {opening.stage}
        </span>
      </section>
    )
  );
}
