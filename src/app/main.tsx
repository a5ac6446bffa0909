import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { keepOfflineCopy } from '../hosting/offline.ts';
import { startFiles } from '../state/files/start.ts';
import { startGpu } from '../state/gpuSession.ts';
import { App } from './App.tsx';
import { listenToKeys } from './keyboard.ts';

startGpu();
await startFiles();
listenToKeys();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
keepOfflineCopy();
