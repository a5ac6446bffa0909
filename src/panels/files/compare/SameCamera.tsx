import type { ReactNode } from 'react';
import { setSameCamera, useComparison } from '../../../state/files/comparison.ts';
import { Checkbox } from '../../../ui/index.ts';

export function SameCamera(): ReactNode {
  return <Checkbox label="Same camera" checked={useComparison((state) => state.sameCamera)} onChange={setSameCamera} />;
}
