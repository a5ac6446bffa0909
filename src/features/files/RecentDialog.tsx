import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { closeDialog } from '../../editor/dialogs.ts';
import { useDocument } from '../../editor/document.ts';
import { flushAutosave } from '../../storage/autosave.ts';
import type { DocumentEntry } from '../../storage/database.ts';
import { isPersistent } from '../../storage/persistence.ts';
import { deleteRecent, listRecent, openRecent, sceneTitle } from '../../storage/recent.ts';
import { entryIdOf } from '../../storage/trackedDocuments.ts';
import { DeleteButton } from '../../ui/DeleteButton.tsx';
import { formatTime } from '../../ui/formatTime.ts';
import { Badge, Button, Callout, Dialog, EmptyState, Table } from '../../ui/index.ts';
import { useAsync } from '../../ui/useAsync.ts';

const newListing = () => (): Promise<DocumentEntry[]> => listRecent();

export function RecentDialog(): ReactNode {
  const openId = entryIdOf(useDocument((state) => state.documentId));
  const [listing, setListing] = useState(newListing);
  const [error, setError] = useState('');
  const { value: entries = [], pending } = useAsync(listing);
  const { value: persistent } = useAsync(isPersistent);

  async function remove(entry: DocumentEntry): Promise<void> {
    setError('');
    await deleteRecent(entry).then(flushAutosave, ({ message }) =>
      setError(`${sceneTitle(entry)} was not deleted. ${message}`),
    );
    setListing(newListing);
  }
  function open(entry: DocumentEntry): void {
    closeDialog();
    void openRecent(entry);
  }

  return (
    <Dialog title="Recent scenes" width={560} onClose={closeDialog}>
      {error && <Callout tone="error">{error}</Callout>}
      {entries.length === 0 && !pending && <EmptyState icon={History} title="Nothing is stored in this browser" />}
      {entries.length > 0 && (
        <Table label="Recent scenes" columns={['Scene', 'Stored', { title: 'Actions', numeric: true }]}>
          {entries.map((entry) => (
            <tr key={entry.id} className={entry.id === openId ? 'selected' : undefined}>
              <th scope="row" className="wrap-anywhere">
                {sceneTitle(entry)} {entry.edited && <Badge tone="info">edited</Badge>}
              </th>
              <td className="nowrap">{formatTime(entry.savedAt)}</td>
              <td className="number">
                <div className="row files-actions">
                  {entry.id === openId ? (
                    'The open scene'
                  ) : (
                    <>
                      <Button onClick={() => open(entry)}>Open</Button>
                      <DeleteButton name={sceneTitle(entry)} onDelete={() => remove(entry)} />
                    </>
                  )}
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <p className="dim">
        {persistent
          ? 'Edited scenes stay in this browser until you delete them or clear the site’s data.'
          : 'Shadowscope keeps edited scenes until you delete them, but this browser may clear them when space is short or after days without a visit.'}{' '}
        Save to a file whatever must last.
      </p>
    </Dialog>
  );
}
