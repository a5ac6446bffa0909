import { StickyNote, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDocument, useScene } from '../state/document.ts';
import { Button, IconButton } from '../ui/index.ts';

/** The scene's own words on what to look at. */
export function NotesCard(): ReactNode {
  const name = useScene((scene) => scene.name);
  const notes = useScene((scene) => scene.notes);
  const documentId = useDocument((state) => state.documentId);
  const [dismissedIn, setDismissedIn] = useState<string>();
  if (!notes.trim()) return null;
  if (dismissedIn === documentId) {
    return (
      <div className="viewport-notes card">
        <Button variant="ghost" icon={StickyNote} onClick={() => setDismissedIn(undefined)}>
          Notes
        </Button>
      </div>
    );
  }
  return (
    <section className="viewport-notes card open" aria-label="Scene notes">
      <div className="row">
        <h2 className="grow truncate">{name || 'Notes'}</h2>
        <IconButton icon={X} label="Dismiss the notes" onClick={() => setDismissedIn(documentId)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long notes scroll. */}
      <p tabIndex={0}>{notes}</p>
    </section>
  );
}
