// What other features may use.
export { Remedies } from './Remedies.tsx';
