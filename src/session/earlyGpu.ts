import { requestGpu } from '../../engine/index.ts';

// The built site runs this as a script of its own, so that the device opens while the editor's code is on its way.
// After a failure the editor asks again, and says why.
window.earlyGpu = requestGpu(navigator.gpu).catch(() => undefined);
