import { type ReactNode, useEffect } from 'react';
import { useScene } from '../../editor/document.ts';
import { useAutosave } from '../../storage/autosave.ts';
import { sceneTitle } from '../../storage/recent.ts';
import { Badge } from '../../ui/index.ts';

/** Also names the browser's tab after the scene. */
export function AutosaveStatus(): ReactNode {
  const status = useAutosave((state) => state.status);
  const title = useScene(sceneTitle);
  useEffect(() => {
    document.title = `${title} · Shadowscope`;
  }, [title]);
  return (
    <span className="files-autosave dim">
      {status === 'failed' ? (
        <Badge tone="warning">Not autosaved</Badge>
      ) : status === 'saved' ? (
        'Autosaved'
      ) : (
        'Autosaving…'
      )}
    </span>
  );
}
