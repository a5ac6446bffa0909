import { create } from 'zustand';
import { HlslCompiler, type HlslStatus } from '../../../engine/index.ts';

export const useHlsl = create<HlslStatus>(() => ({ phase: 'idle', share: 0, retries: 0 }));

/** The one compiler of this tab, which every renderer shares. */
export const hlsl = new HlslCompiler(
  (onMessage) => {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) => onMessage({ type: 'failed', message: message || 'Its script is missing.' });
    return worker;
  },
  { onStatus: (status) => useHlsl.setState(status) },
);
