// What other features may use.
export { Remedies, RemedyButtons } from './Remedies.tsx';
