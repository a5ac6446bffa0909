import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import type { LayerReport, MapLayerId, Renderer } from '../../../engine/index.ts';
import { afterHold } from '../../editor/hold.ts';
import { notifyError } from '../../editor/notices.ts';
import { useGpu } from '../../session/gpu.ts';
import { readFrame } from '../../session/readFrame.ts';
import { type ReportState, useReport } from '../../session/report.ts';

/** How many drawings and readings of maps are still to finish. */
export const usePendingReads = create<number>(() => 0);

const countReads = (change: number): void => usePendingReads.setState((count) => count + change, true);

export function layerReport({ report }: ReportState, { lightId, layer }: MapLayerId): LayerReport | undefined {
  return report?.sources.find((source) => source.lightId === lightId)?.views[layer];
}

/**
 * Runs `read` whenever it is a new function or the layer is redrawn, and at no other time. Runs never overlap, and
 * one that is superseded while it waits is skipped. Returns the latest value.
 */
export function useLayerRead<Value>(
  { lightId, layer }: MapLayerId,
  read: ((renderer: Renderer) => Promise<Value>) | null,
  ready?: () => boolean,
): Value | undefined {
  const session = useGpu((gpu) => gpu.session);
  const queue = useRef(Promise.resolve());
  const [value, setValue] = useState<Value>();
  // The layer is watched outside React, so that a drag renders only what shows a value.
  useEffect(() => {
    if (!read || !session) return;
    let controller: AbortController | undefined;
    let seen: LayerReport['lastRedraw'] | undefined;
    // With no reason given, every step of a drag would pay for an exception and its stack, once for each layer.
    const supersede = (): void => controller?.abort('superseded');
    const follow = (state: ReportState): void => {
      const redraw = layerReport(state, { lightId, layer })?.lastRedraw;
      if (redraw === seen) return;
      seen = redraw;
      supersede();
      if (!redraw) return;
      controller = new AbortController();
      const { signal } = controller;
      countReads(1);
      queue.current = queue.current
        .then(() => new Promise<void>(afterHold))
        .then(() => readFrame(read, signal, ready))
        .then((result) => (result === undefined ? undefined : setValue(result)))
        .catch((error) => notifyError('A shadow map could not be read', error))
        .finally(() => countReads(-1));
    };
    follow(useReport.getState());
    const stop = useReport.subscribe(follow);
    return () => {
      stop();
      supersede();
    };
  }, [read, ready, session, lightId, layer]);
  return value;
}
