import { expose, transfer } from 'comlink';
import { type NamedFiles, type Opened, type OpenProgress, openFiles, writeBundle } from '../../engine/index.ts';

const jobs = {
  async open(files: NamedFiles, onProgress: (progress: OpenProgress) => void): Promise<Opened> {
    const opened = await openFiles(files, { onProgress: (progress) => onProgress(progress) });
    const buffers = new Set(Object.values(opened.scene.assets).map(({ bytes }) => bytes.buffer));
    return transfer(opened, [...buffers] as ArrayBuffer[]);
  },
  writeBundle,
};

export type FileJobs = typeof jobs;

expose(jobs);
