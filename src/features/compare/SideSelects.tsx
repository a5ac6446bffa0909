import { type ReactNode, useEffect } from 'react';
import { usePresentation } from '../../editor/rules.ts';
import { Select } from '../../ui/index.ts';
import { chooseSide, listSides, useComparison } from './comparison.ts';
import { loadSnapshots, useSnapshots } from './snapshots.ts';
import './compare.css';

export function SideSelects(): ReactNode {
  const { a, b } = useComparison();
  // The list depends on the rules.
  usePresentation();
  const options = listSides(useSnapshots((state) => state.snapshots)).map(({ id, label }) => ({ value: id, label }));
  const listed = (id: string): string => (options.some(({ value }) => value === id) ? id : options[0].value);
  useEffect(() => void loadSnapshots(), []);
  return (
    <div className="row compare-sides">
      <Select showLabel label="A" value={listed(a)} options={options} onChange={(id) => chooseSide('a', id)} />
      <Select showLabel label="B" value={listed(b)} options={options} onChange={(id) => chooseSide('b', id)} />
    </div>
  );
}
