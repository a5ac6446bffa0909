import { Camera } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { notifyError } from '../../editor/notices.ts';
import { sceneTitle } from '../../storage/recent.ts';
import { DeleteButton } from '../../ui/DeleteButton.tsx';
import { formatTime } from '../../ui/formatTime.ts';
import { Button, Popover } from '../../ui/index.ts';
import { compareWithCurrent } from './comparison.ts';
import { deleteSnapshot, restoreSnapshot, type Snapshot, takeSnapshot, useSnapshots } from './snapshots.ts';

export function Snapshots(): ReactNode {
  const snapshots = useSnapshots((state) => state.snapshots);
  const [name, setName] = useState('');
  const defaultName = `Take ${snapshots.length + 1}`;

  function take(): void {
    compareWithCurrent(takeSnapshot(name.trim() || defaultName));
    setName('');
  }
  const attempt = (verb: string, action: (snapshot: Snapshot) => Promise<void>, snapshot: Snapshot): void =>
    void action(snapshot).catch((error) => notifyError(`Could not ${verb} ${snapshot.name}`, error));

  return (
    <Popover label="Snapshots" side="top" trigger={<Button icon={Camera}>Snapshots</Button>}>
      <form className="row compare-snapshots" action={take}>
        <input
          className="input grow"
          aria-label="Snapshot name"
          placeholder={defaultName}
          maxLength={80}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" variant="primary">
          Take snapshot
        </Button>
      </form>
      {snapshots.length === 0 && (
        <p className="dim compare-snapshots">
          A snapshot keeps the scene and the adapter profile as they are now, to compare with or go back to.
        </p>
      )}
      {snapshots.map((snapshot) => (
        <div key={snapshot.id} className="row compare-snapshots">
          <div className="grow">
            <div className="truncate">{snapshot.name}</div>
            <div className="dim truncate">
              {sceneTitle({ name: snapshot.sceneName })}, {formatTime(snapshot.savedAt)}
            </div>
          </div>
          <Button aria-label={`Restore ${snapshot.name}`} onClick={() => attempt('restore', restoreSnapshot, snapshot)}>
            Restore
          </Button>
          <DeleteButton name={snapshot.name} onDelete={() => attempt('delete', deleteSnapshot, snapshot)} />
        </div>
      ))}
    </Popover>
  );
}
