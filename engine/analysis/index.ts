export { type Cure, findCures } from './cures.ts';
export * from './maps/index.ts';
export * from './probe/index.ts';
