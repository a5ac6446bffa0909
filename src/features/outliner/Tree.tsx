import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Light, Scene } from '../../../engine/index.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { entitiesBy } from '../../editor/graph.ts';
import { useSelection } from '../../editor/selection.ts';
import { EmptyState } from '../../ui/index.ts';
import { useOutliner } from './outlinerState.ts';
import { outlinerRows, type Rows, rowKey, SCENE_ROW } from './rows.ts';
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
  const { query, opened, cursor, reveals, renaming } = useOutliner();
  // `inputs` stands for the scene.
  const rows = useMemo(() => outlinerRows(getScene(), opened, query), [inputs, opened, query]);
  const items = useSelection((state) => state.items);
  const selected = useMemo(() => new Set(items.length > 0 ? items.map(rowKey) : [SCENE_ROW]), [items]);
  const cursorAt = useMemo(() => rows.placeOf(cursor), [rows, cursor]);
  const latestRows = useRef(rows);
  useLayoutEffect(() => {
    latestRows.current = rows;
  });
  const lastListed = useRef<{ rows: Rows; query: string }>(null);
  useLayoutEffect(() => {
    if (cursorAt >= 0) lastListed.current = { rows, query };
    else if (lastListed.current?.query !== query) lastListed.current = null;
  });
  const { scroller, start, end, firstKey } = useRowWindow(rows.length, ROW_HEIGHT, Math.max(cursorAt, 0), reveals);

  const places = Array.from({ length: end - start }, (_, i) => start + i);
  // A name that is being typed stays in the page, and so keeps the focus, however far the list is scrolled.
  const renamedAt = renaming === null ? -1 : rows.placeOf(renaming);
  if (renamedAt >= end) places.push(renamedAt);
  else if (renamedAt >= 0 && renamedAt < start) places.unshift(renamedAt);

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
      onKeyDown={(event) => handleTreeKey(event, rows, lastListed.current?.rows)}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {places.map((place) => {
          const row = rows.at(place);
          return (
            <TreeRow
              // Elements are reused by place, but a name that is being typed keeps its own when rows come and go above it.
              key={place === renamedAt ? renaming : firstKey + place - start}
              id={`tree-row-${place}`}
              rows={latestRows}
              row={row}
              top={place * ROW_HEIGHT}
              selected={selected.has(row.key)}
              atCursor={place === cursorAt}
            />
          );
        })}
      </div>
    </div>
  );
}
