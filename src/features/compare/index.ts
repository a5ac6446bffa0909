// What other features may use.

export { type ComparisonChoice, readSides, useComparison } from './comparison.ts';
export { Differences } from './Differences.tsx';
export { drawPair, type ScoredPictures } from './drawPair.ts';
export { Picture, Stage } from './Picture.tsx';
export { describeDifference, PicturePair } from './PicturePair.tsx';
export { SameCamera } from './SameCamera.tsx';
export { Scores } from './Scores.tsx';
export { SideSelects } from './SideSelects.tsx';
