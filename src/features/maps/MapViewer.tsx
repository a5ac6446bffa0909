import { ArrowLeft, Download, Mountain, View } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import {
  exportMapPng,
  formatBytes,
  formatTextureSize,
  type MapLayerId,
  mapExportBytes,
  measureMap,
  type Renderer,
  type Vec2,
} from '../../../engine/index.ts';
import { notifyError } from '../../editor/notices.ts';
import { stopMotion, useView } from '../../editor/view.ts';
import { setLookThrough } from '../../session/lookThrough.ts';
import { isStill, readFrame } from '../../session/readFrame.ts';
import type { ShownSource } from '../../session/sources.ts';
import { download, fileNameFor } from '../../storage/save.ts';
import { Button, EmptyState, IconButton, Select } from '../../ui/index.ts';
import { MapStage } from './MapStage.tsx';
import { openMap, toggleRelief, useMaps } from './maps.ts';
import { RangeControl } from './RangeControl.tsx';
import { LayerReadout, TexelReadout } from './readouts.tsx';
import { useLayerRead } from './useLayerRead.ts';

interface MapViewerProps {
  sources: ShownSource[];
  source: ShownSource;
  layer: number;
  texel: Vec2 | undefined;
}

/** Counting every texel waits for a drag to end. It takes one step, so it need not wait for particles. */
const canMeasure = (): boolean => isStill() || useView.getState().playing;

async function savePng(id: MapLayerId, name: string, manual: Vec2 | null, signal: AbortSignal): Promise<void> {
  stopMotion();
  const read = async (renderer: Renderer): Promise<Uint8Array> =>
    exportMapPng(renderer, id, manual ?? (await measureMap(renderer, id)).range ?? [0, 0]);
  const png = await readFrame(read, signal, isStill);
  if (png) download(fileNameFor(`-${name}.png`), png);
}

function LookThroughButton({ lightId, layer }: MapLayerId): ReactNode {
  const looking = useView(({ lookThrough }) => lookThrough?.lightId === lightId && lookThrough.layer === layer);
  const toggle = (): void => setLookThrough(looking ? undefined : { lightId, layer });
  return <IconButton icon={View} label="Look through this layer" pressed={looking} onClick={toggle} />;
}

function Layer({ source, layer, texel }: Omit<MapViewerProps, 'sources'>): ReactNode {
  const { lightId } = source;
  const { width, height } = source.views[layer].viewport;
  const size: Vec2 = [width, height];
  const id = { lightId, layer };
  const start = texel?.every((value, axis) => value < size[axis]) ? texel : undefined;
  const [cursor, setCursor] = useState((start ?? [width / 2, height / 2]).map(Math.floor) as Vec2);
  const [manual, setManual] = useState<Vec2 | null>(null);
  const [exporting, setExporting] = useState<AbortController | null>(null);
  useEffect(() => () => exporting?.abort(), [exporting]);
  const relief = useMaps((maps) => maps.relief);
  const measure = useCallback((renderer: Renderer) => measureMap(renderer, { lightId, layer }), [lightId, layer]);
  const measures = useLayerRead(id, measure, canMeasure);

  function startExport(): void {
    const controller = new AbortController();
    setExporting(controller);
    const words = source.name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    savePng(id, [...words.slice(0, 6), layer + 1].join('-'), manual, controller.signal)
      .catch((error) => notifyError('Could not export the map', error))
      .finally(() => setExporting(null));
  }

  const copies = exporting
    ? `${formatBytes(mapExportBytes(width, height))}, for the export`
    : 'none: this is the live map';
  return (
    <>
      <div className="map-tools row">
        <IconButton icon={Mountain} label="Relief shading" pressed={relief} onClick={toggleRelief} />
        <LookThroughButton {...id} />
        <IconButton
          icon={Download}
          label="Export PNG"
          aria-busy={!!exporting}
          onClick={() => exporting || startExport()}
        />
      </div>
      <MapStage
        {...id}
        size={size}
        rowsUpward={source.views[layer].rowsUpward}
        range={manual ?? measures?.range ?? undefined}
        start={start}
        cursor={cursor}
        onCursor={setCursor}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control. */}
      <div className="map-side" tabIndex={0}>
        <TexelReadout {...id} cursor={cursor} />
        {measures?.range && (
          <RangeControl histogram={measures.histogram} span={measures.range} manual={manual} onChange={setManual} />
        )}
        <LayerReadout {...id} used={measures?.used} copies={copies} />
      </div>
    </>
  );
}

/** One layer, down to its single texels. */
export function MapViewer({ sources, source, layer, texel }: MapViewerProps): ReactNode {
  const { lightId } = source;
  const viewer = useRef<HTMLElement>(null);
  // The button that opened the viewer is gone, and the focus with it.
  useEffect(() => viewer.current?.querySelector<HTMLElement>('[role=application]')?.focus(), []);
  const layers = sources.flatMap((each) =>
    each.views.map(({ label }, index) => ({ lightId: each.lightId, layer: index, label: `${each.name}, ${label}` })),
  );
  const size = source.views[layer] && formatTextureSize(source.views[layer].viewport);

  function close(): void {
    viewer.current?.closest<HTMLElement>('[role=tabpanel]')?.focus();
    openMap(null);
  }
  return (
    <section ref={viewer} className="map-viewer" aria-label="Map viewer">
      <div className="map-bar row">
        <Button variant="ghost" icon={ArrowLeft} onClick={close}>
          All maps
        </Button>
        <Select
          label="Layer"
          value={layers.findIndex((each) => each.lightId === lightId && each.layer === layer)}
          options={layers.map(({ label }, value) => ({ value, label }))}
          onChange={(index) => openMap({ lightId: layers[index].lightId, layer: layers[index].layer })}
        />
        {size && <span className="dim">{size}</span>}
      </div>
      {size ? (
        <Layer key={`${lightId} ${layer} ${size}`} source={source} layer={layer} texel={texel} />
      ) : (
        <EmptyState title={source.absence} />
      )}
    </section>
  );
}
