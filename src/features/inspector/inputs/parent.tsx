import { createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import { type ReactNode, useState } from 'react';
import { displayName } from '../../../../engine/index.ts';
import { ownFamily } from '../../../editor/arrange.ts';
import { getScene, useScene } from '../../../editor/document.ts';
import { findEntity } from '../../../editor/graph.ts';
import { getSelection } from '../../../editor/selection.ts';
import { Button, Popover } from '../../../ui/index.ts';
import { type MaybeMixed, MIXED, MIXED_LABEL } from '../mixed.ts';
import { FieldRow } from './FieldRow.tsx';

const MAX_LISTED = 50;

/** A search, since a scene can have far more entities than a list can show. */
function Candidates({ onChoose }: { onChoose(id: string | null): void }): ReactNode {
  const [query, setQuery] = useState('');
  const family = ownFamily(getScene(), getSelection());
  const found = getScene().entities.filter(
    (entity) => !family.has(entity.id) && displayName(entity).toLowerCase().includes(query.toLowerCase()),
  );
  return (
    <>
      <input
        className="input"
        type="search"
        aria-label="Find a parent"
        placeholder="Find a parent"
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="parent-list">
        <Button variant="ghost" onClick={() => onChoose(null)}>
          None
        </Button>
        {found.slice(0, MAX_LISTED).map((entity) => (
          <Button key={entity.id} variant="ghost" onClick={() => onChoose(entity.id)}>
            <span className="truncate">{displayName(entity)}</span>
          </Button>
        ))}
      </div>
      {found.length > MAX_LISTED && <p className="dim">Search to see the other {found.length - MAX_LISTED}.</p>}
    </>
  );
}

function ParentPicker(): ReactNode {
  const { id, value, onUpdate } = useInputContext<LevaInputProps<MaybeMixed<string | null>>>();
  const [open, setOpen] = useState(false);
  const name = useScene((scene) => {
    if (value === MIXED) return MIXED_LABEL;
    const entity = value === null ? undefined : findEntity(scene, value);
    return entity ? displayName(entity) : 'None';
  });
  const trigger = (
    <button
      id={id}
      type="button"
      className="input picker-button row"
      data-mixed={value === MIXED || undefined}
      aria-label={`Parent: ${name}`}
    >
      <span className="truncate">{name}</span>
    </button>
  );
  return (
    <FieldRow>
      <Popover label="Parents" side="left" trigger={trigger} open={open} onOpenChange={setOpen}>
        <Candidates
          onChoose={(chosen) => {
            onUpdate(chosen);
            setOpen(false);
          }}
        />
      </Popover>
    </FieldRow>
  );
}

export const parent = createPlugin({
  component: ParentPicker,
  normalize: ({ initial }: { initial: unknown }) => ({ value: initial }),
});
