import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { Lightbulb } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { poseScene, rulesOf } from '../../../engine/index.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { EmptyState } from '../../ui/index.ts';
import { PanelFrame } from '../../ui/PanelFrame.tsx';
import { Diagnostics } from './Diagnostics.tsx';
import { listedLights } from './listedLights.ts';
import { SourceRow } from './SourceRow.tsx';
import './sources.css';

/** With more lights than this, the list can be searched, and only a selected light shows its cures. */
const MAX_PLAIN_LIGHTS = 12;
const HEADER_HEIGHT = 22;
const ROW_HEIGHT = 42;

export function SourcesPanel(): ReactNode {
  const planned = useSteadyPlan();
  const { scene, plan } = planned;
  const many = scene.lights.length > MAX_PLAIN_LIGHTS;
  const [query, setQuery] = useState('');
  const listed = useMemo(() => listedLights(planned, many ? query : ''), [planned, many, query]);
  const selected = useSelection(useShallow(({ items }) => idsOf(items, 'light')));
  const [focusedId, setFocusedId] = useState<string>();
  const placeOf = (id?: string): number => listed.findIndex((index) => scene.lights[index].id === id);
  const focusedAt = placeOf(focusedId);

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: listed.length,
    getScrollElement: () => scroller.current,
    getItemKey: (place) => scene.lights[listed[place]].id,
    estimateSize: () => ROW_HEIGHT,
    overscan: MAX_PLAIN_LIGHTS / 2,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    // A new priority can send the row that is being edited far away, and it must keep the focus.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), focusedAt])].filter((place) => place >= 0).sort((a, b) => a - b),
  });
  const reveal = (place: number): void => void (place >= 0 && list.scrollToIndex(place));
  useEffect(() => reveal(placeOf(selected.at(-1))), [selected.at(-1)]);
  // Only a row that moves is followed. Scrolling as a row takes the focus would pull its button from under a click.
  const followed = useRef(focusedId);
  useEffect(() => {
    if (followed.current === focusedId) reveal(focusedAt);
    followed.current = focusedId;
  }, [focusedId, focusedAt]);

  if (scene.lights.length === 0) {
    return (
      <EmptyState icon={Lightbulb} title="The scene has no lights">
        Add one in the outliner, and its verdict appears here.
      </EmptyState>
    );
  }
  const { lightFields } = rulesOf(scene).presentation;
  const showsPriority = lightFields(poseScene(scene), scene.lights[0]).some(({ path }) => path === 'priority');

  const search = (
    <>
      <span className="grow dim">
        {plan.sources.length} of {scene.lights.length} have maps. Select a light for cures.
      </span>
      <input
        className="input"
        type="search"
        aria-label="Find a light"
        placeholder="Find a light"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
    </>
  );
  return (
    <PanelFrame bar={many && search}>
      <Diagnostics scene={scene} plan={plan} onCured={() => scroller.current?.querySelector('button')?.focus()} />
      <div ref={scroller} className={clsx('panel-scroller sources', !showsPriority && 'no-priority')}>
        <table aria-label="Sources" aria-rowcount={listed.length + 1}>
          <thead>
            <tr aria-rowindex={1} style={{ height: HEADER_HEIGHT }}>
              <th scope="col">Rank</th>
              <th scope="col">Light</th>
              {showsPriority && (
                <th scope="col" className="source-priority">
                  Priority
                </th>
              )}
              <th scope="col" className="source-size">
                Maps
              </th>
              <th scope="col" className="source-size">
                Bytes
              </th>
              <th scope="col" className="sr-only">
                Verdict
              </th>
            </tr>
          </thead>
          <tbody style={{ height: list.getTotalSize() }} onBlur={() => setFocusedId(undefined)}>
            {list.getVirtualItems().map(({ index: place, start }) => {
              const { id } = scene.lights[listed[place]];
              return (
                <SourceRow
                  key={id}
                  ref={list.measureElement}
                  planned={planned}
                  index={listed[place]}
                  place={place}
                  top={start - HEADER_HEIGHT}
                  selected={selected.includes(id)}
                  showsCures={!many || selected.at(-1) === id}
                  showsPriority={showsPriority}
                  onFocus={setFocusedId}
                />
              );
            })}
          </tbody>
        </table>
        {listed.length === 0 && <p className="pad dim">No light has that name.</p>}
      </div>
    </PanelFrame>
  );
}
