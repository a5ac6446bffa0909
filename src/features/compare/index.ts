// What other features may use.

export { type ComparisonChoice, readSides, useComparison } from './comparison.ts';
export { Differences } from './Differences.tsx';
export { Picture, Stage } from './Picture.tsx';
export { describeDifference, PicturePair } from './PicturePair.tsx';
export { SameCamera } from './SameCamera.tsx';
export { SideSelects } from './SideSelects.tsx';
