// What other features may use.
export { probeWorldPoint, useProbe } from './probe.ts';
