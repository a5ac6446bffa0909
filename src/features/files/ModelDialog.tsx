import { FileUp, PackagePlus, RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Opened } from '../../../engine/index.ts';
import { closeDialog, showOpenError } from '../../editor/dialogs.ts';
import { Button, Dialog } from '../../ui/index.ts';
import { addToScene, earlierVersions, updateScene } from './models.ts';
import { openAsScene } from './open.ts';

/** Asks what should become of a model that was dropped on a scene. */
export function ModelDialog({ model }: { model: Opened }): ReactNode {
  const [earlier] = useState(() => earlierVersions(model));
  const first = useRef<HTMLButtonElement>(null);
  // After the dialog has focused its own Close button.
  useEffect(() => {
    const frame = requestAnimationFrame(() => first.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, []);
  const update = {
    icon: RefreshCw,
    label: 'Import it again',
    detail: 'Takes the file’s changes. Your lights, tuning and edits stay.',
    run: () => updateScene(model, earlier),
  };
  const choices = [
    ...(earlier.length > 0 ? [update] : []),
    {
      icon: PackagePlus,
      label: 'Add it to this scene',
      detail: 'It lands where you are looking, in this scene’s unit.',
      run: () => addToScene(model),
    },
    {
      icon: FileUp,
      label: 'Open it as a new scene',
      detail: 'Undo brings this scene back.',
      run: () => openAsScene(model),
    },
  ];
  async function choose(run: () => unknown): Promise<void> {
    closeDialog();
    try {
      await run();
    } catch (error) {
      showOpenError(model.name, error);
    }
  }
  return (
    <Dialog title={model.name} width={540} onClose={closeDialog}>
      {choices.map(({ icon, label, detail, run }, index) => (
        <div key={label} className="files-choice row wrap">
          <Button
            ref={index === 0 ? first : undefined}
            variant={index === 0 ? 'primary' : 'default'}
            icon={icon}
            onClick={() => choose(run)}
          >
            {label}
          </Button>
          <span className="dim">{detail}</span>
        </div>
      ))}
    </Dialog>
  );
}
