import type { ReactNode } from 'react';
import { Checkbox } from '../../ui/index.ts';
import { setSameCamera, useComparison } from './comparison.ts';

export function SameCamera(): ReactNode {
  return <Checkbox label="Same camera" checked={useComparison((state) => state.sameCamera)} onChange={setSameCamera} />;
}
