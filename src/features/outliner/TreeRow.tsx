import clsx from 'clsx';
import { dequal } from 'dequal';
import { ChevronRight, Eye, EyeOff } from 'lucide-react';
import { type MouseEvent, memo, type ReactNode, type RefObject } from 'react';
import { rename } from '../../editor/arrange.ts';
import { cancelTyping, endTyping } from '../../editor/document.ts';
import { lightColor } from '../../editor/lightColors.ts';
import type { Selected } from '../../editor/selection.ts';
import { useIsSource } from '../../session/plan.ts';
import { SCENE_ICONS } from '../../ui/index.ts';
import { endRenaming, goToRow, openRowMenu, setExpanded, useOutliner } from './outlinerState.ts';
import { rowDragProps } from './rowDrag.ts';
import type { Row, Rows } from './rows.ts';
import { openRow, switchRow } from './treeKeys.ts';

const INDENT = 11;
const MAX_INDENT_DEPTH = 10;

const CHEVRON = <ChevronRight size={12} />;
const EYE = <Eye size={13} />;
const EYE_OFF = <EyeOff size={13} />;

interface TreeRowProps {
  id: string;
  /** The whole list as it is now. It is not a prop itself, so that a change elsewhere in it renders no row. */
  rows: RefObject<Rows>;
  row: Row;
  top: number;
  selected: boolean;
  atCursor: boolean;
}

const takeFocus = (input: HTMLInputElement | null): void => {
  input?.focus();
  input?.select();
};

function NameInput({ item, label }: { item: Selected; label: string }): ReactNode {
  return (
    <input
      ref={takeFocus}
      className="input grow"
      aria-label="New name"
      defaultValue={label}
      onClick={(event) => event.stopPropagation()}
      onFocus={endTyping}
      onChange={({ target }) => rename(item, target.value.trim())}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (nativeEvent.isComposing) return;
        if (key === 'Escape') cancelTyping();
        if (key === 'Escape' || key === 'Enter') currentTarget.closest<HTMLElement>('[role=tree]')?.focus();
      }}
      onBlur={() => {
        endRenaming();
      }}
    />
  );
}

const RowIcon = memo(({ symbol, color }: { symbol: keyof typeof SCENE_ICONS; color: string }) => {
  const Glyph = SCENE_ICONS[symbol];
  return <Glyph size={14} color={color} />;
});

function SourceNote({ id }: { id: string }): ReactNode {
  return useIsSource(id) && <span className="tree-note dim">shadow</span>;
}

/** For the small buttons in a row, whose clicks are not the row's. */
const only = (action: () => void) => ({
  tabIndex: -1,
  onMouseDown: (event: MouseEvent) => event.preventDefault(),
  onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
  onClick: (event: MouseEvent) => {
    event.stopPropagation();
    action();
  },
});

function RowView({ id, rows, row, top, selected, atCursor }: TreeRowProps): ReactNode {
  const { key, label, depth, item, symbol, on, expanded, note, attachment } = row;
  const renaming = useOutliner((state) => state.renaming === key);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys.
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus, and names this row as active.
    <div
      id={id}
      role="treeitem"
      className={clsx('tree-row row', { heading: !symbol, off: on === false, cursor: atCursor })}
      style={{ top, paddingLeft: Math.min(depth, MAX_INDENT_DEPTH) * INDENT }}
      aria-label={label}
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={expanded}
      onClick={({ shiftKey, ctrlKey, metaKey }) => {
        if (!symbol) setExpanded([key], !expanded);
        goToRow(rows.current, row, shiftKey ? 'range' : ctrlKey || metaKey ? 'toggle' : 'only');
      }}
      onContextMenu={(event) => {
        if (!item || renaming) return;
        event.preventDefault();
        if (!selected) goToRow(rows.current, row);
        openRowMenu({ x: event.clientX, y: event.clientY });
      }}
      onDoubleClick={() => renaming || openRow(row)}
      {...(renaming ? {} : rowDragProps(row))}
    >
      <span className="tree-twisty">
        {expanded !== undefined && (
          <button
            type="button"
            aria-label={expanded ? 'Collapse' : 'Expand'}
            {...only(() => setExpanded([key], !expanded))}
          >
            {CHEVRON}
          </button>
        )}
      </span>
      {symbol && <RowIcon symbol={symbol} color={item?.kind === 'light' ? lightColor(item.id) : 'var(--text-dim)'} />}
      {renaming && item ? (
        <NameInput item={item} label={label} />
      ) : (
        <span className="grow truncate" title={attachment && `${label}, ${attachment}`}>
          {label}
          {attachment && <span className="dim"> {attachment}</span>}
        </span>
      )}
      {note && <span className="tree-note dim">{note}</span>}
      {item?.kind === 'light' && <SourceNote id={item.id} />}
      {on !== undefined && (
        <button type="button" className="tree-eye" aria-label={on ? 'Hide' : 'Show'} {...only(() => switchRow(row))}>
          {on ? EYE : EYE_OFF}
        </button>
      )}
    </div>
  );
}

export const TreeRow = memo(RowView, ({ rows: _, ...before }, { rows: __, ...now }) => dequal(before, now));
