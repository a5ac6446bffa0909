// What other features may use.
export { showTunePart, tuneLight } from './tune.ts';
