// What other features may use.
export { openMap, toggleFrusta, useMaps } from './maps.ts';
