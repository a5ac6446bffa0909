export { type Cure, findCures } from './cures.ts';
