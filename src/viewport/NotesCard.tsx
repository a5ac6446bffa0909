import { StickyNote, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useScene } from '../editor/document.ts';
import { Button, IconButton } from '../ui/index.ts';

/** In a narrower window the notes would cover the picture, so they start folded. */
const MIN_WINDOW_WIDTH = 980;

/** The scene's notes, which fold down to a button. */
export function NotesCard(): ReactNode {
  const name = useScene((scene) => scene.name);
  const notes = useScene((scene) => scene.notes);
  const [open, setOpen] = useState(innerWidth >= MIN_WINDOW_WIDTH);
  if (!notes.trim()) return null;
  if (!open) {
    return (
      <div className="viewport-notes card">
        <Button variant="ghost" icon={StickyNote} onClick={() => setOpen(true)}>
          Notes
        </Button>
      </div>
    );
  }
  return (
    <section className="viewport-notes card open" aria-label="Scene notes">
      <div className="row">
        <h2 className="grow">{name || 'Notes'}</h2>
        <IconButton icon={X} label="Dismiss the notes" onClick={() => setOpen(false)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long notes scroll. */}
      <p tabIndex={0}>{notes}</p>
    </section>
  );
}
