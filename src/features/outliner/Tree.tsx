import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Scene } from '../../../engine/index.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { entitiesBy } from '../../editor/graph.ts';
import { useSelection } from '../../editor/selection.ts';
import { EmptyState } from '../../ui/index.ts';
import { useOutliner } from './outlinerState.ts';
import { outlinerRows, rowKey, SCENE_ROW } from './rows.ts';
import { TreeRow } from './TreeRow.tsx';
import { handleTreeKey } from './treeKeys.ts';

const ROW_HEIGHT = 22;

const listedEntities = entitiesBy('id', 'name', 'parent', 'visible', 'mesh', 'particles', 'material');

/** All that the rows show, and nothing that a drag or an orbit changes. */
function rowInputs(scene: Scene): unknown[] {
  const { name, camera, cameras, lights } = scene;
  const lightFields = lights.flatMap(({ id, name, type, enabled, parent }) => [id, name, type, enabled, parent]);
  return [
    name,
    camera.name,
    camera.shadows,
    camera.parent,
    scene.settings.rules,
    cameras,
    listedEntities(scene),
    ...lightFields,
  ];
}

/** Only the rows in view are in the page. */
export function Tree(): ReactNode {
  const inputs = useScene(useShallow(rowInputs));
  const { query, opened, cursor } = useOutliner();
  // `inputs` stands for the scene.
  const rows = useMemo(() => outlinerRows(getScene(), opened, query), [inputs, opened, query]);
  const items = useSelection((state) => state.items);
  const selected = useMemo(() => new Set(items.length > 0 ? items.map(rowKey) : [SCENE_ROW]), [items]);
  const cursorAt = useMemo(() => rows.findIndex(({ key }) => key === cursor), [rows, cursor]);

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => {
    if (cursorAt >= 0) list.scrollToIndex(cursorAt);
  }, [list, cursorAt]);

  if (rows.length === 0) return <EmptyState title="Nothing has that name" />;
  const inView = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      aria-label="Scene contents"
      aria-multiselectable
      aria-activedescendant={inView.some(({ index }) => index === cursorAt) ? `tree-row-${cursorAt}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => handleTreeKey(event, rows)}
    >
      <div style={{ height: list.getTotalSize() }}>
        {inView.map(({ index, start }) => (
          <TreeRow
            key={rows[index].key}
            id={`tree-row-${index}`}
            rows={rows}
            row={rows[index]}
            top={start}
            selected={selected.has(rows[index].key)}
            atCursor={index === cursorAt}
          />
        ))}
      </div>
    </div>
  );
}
