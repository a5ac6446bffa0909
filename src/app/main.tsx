import { StrictMode, startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { setView } from '../editor/view.ts';
import { startFiles } from '../features/files/start.ts';
import { keepOfflineCopy } from '../hosting/offline.ts';
import { startGpu } from '../session/gpuSession.ts';
import { warmUp } from '../session/warmUp.ts';
import { App } from './App.tsx';
import { listenToKeys } from './keyboard.ts';
import { getWindowSize } from './windowSize.ts';

// The card would cover much of a small picture.
setView({ showStats: getWindowSize() === 'wide' });
startGpu();
// A top-level await would stop the bundler from merging chunks into this one.
void startFiles().then(() => {
  warmUp();
  listenToKeys();
  const root = createRoot(document.getElementById('root') as HTMLElement);
  // A transition renders in slices, so a device that arrives meanwhile is put to work at once.
  startTransition(() =>
    root.render(
      <StrictMode>
        <App />
      </StrictMode>,
    ),
  );
  keepOfflineCopy();
});
