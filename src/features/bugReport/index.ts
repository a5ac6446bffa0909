// What other features may use.
export { startReplay, useBugReport } from './reportStore.ts';
