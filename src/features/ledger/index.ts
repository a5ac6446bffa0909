// What other features may use.
export { useLedger } from './ledger.ts';
