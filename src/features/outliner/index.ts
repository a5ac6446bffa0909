// What other features may use.
export { SelectionItems } from './SelectionItems.tsx';
