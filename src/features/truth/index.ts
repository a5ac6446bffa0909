// What other features may use.
export { traceLight } from './truth.ts';
