import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Light, Scene } from '../../../engine/index.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { entitiesBy } from '../../editor/graph.ts';
import { useSelection } from '../../editor/selection.ts';
import { EmptyState } from '../../ui/index.ts';
import { useOutliner } from './outlinerState.ts';
import { outlinerRows, rowKey, SCENE_ROW, sliceRows } from './rows.ts';
import { TreeRow } from './TreeRow.tsx';
import { handleTreeKey } from './treeKeys.ts';
import { useRowWindow } from './useRowWindow.ts';

const ROW_HEIGHT = 22;

const listedEntities = entitiesBy('id', 'name', 'parent', 'visible', 'mesh', 'particles', 'material');

const lightTexts = new WeakMap<Light[], string>();

function listedLights(lights: Light[]): string {
  const text =
    lightTexts.get(lights) ??
    JSON.stringify(lights.map(({ id, name, type, enabled, parent }) => [id, name, type, enabled, parent]));
  lightTexts.set(lights, text);
  return text;
}

/** All that the rows show, and nothing that a drag or an orbit changes. */
function rowInputs(scene: Scene): unknown[] {
  const { name, camera, cameras, lights } = scene;
  return [
    name,
    camera.name,
    camera.shadows,
    camera.parent,
    scene.settings.rules,
    cameras,
    listedEntities(scene),
    listedLights(lights),
  ];
}

/** Only the rows in view are in the page. */
export function Tree(): ReactNode {
  const inputs = useScene(useShallow(rowInputs));
  const { query, opened, cursor, renaming } = useOutliner();
  // `inputs` stands for the scene.
  const rows = useMemo(() => outlinerRows(getScene(), opened, query), [inputs, opened, query]);
  const items = useSelection((state) => state.items);
  const selected = useMemo(() => new Set(items.length > 0 ? items.map(rowKey) : [SCENE_ROW]), [items]);
  const cursorAt = useMemo(() => rows.placeOf(cursor), [rows, cursor]);
  const latestRows = useRef(rows);
  useLayoutEffect(() => {
    latestRows.current = rows;
  });
  const { scroller, start, end, firstKey } = useRowWindow(rows.length, ROW_HEIGHT, cursorAt);

  if (rows.length === 0) return <EmptyState title="Nothing has that name" />;
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      aria-label="Scene contents"
      aria-multiselectable
      aria-activedescendant={cursorAt >= start && cursorAt < end ? `tree-row-${cursorAt}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => handleTreeKey(event, rows)}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {sliceRows(rows, start, end).map((row, i) => (
          <TreeRow
            // Elements are reused by place, but a name that is being typed keeps its own when rows come and go above it.
            key={row.key === renaming ? row.key : firstKey + i}
            id={`tree-row-${start + i}`}
            rows={latestRows}
            row={row}
            top={(start + i) * ROW_HEIGHT}
            selected={selected.has(row.key)}
            atCursor={start + i === cursorAt}
          />
        ))}
      </div>
    </div>
  );
}
