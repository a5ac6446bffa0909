import type { ReactNode } from 'react';
import { Facts } from '../../ui/Facts.tsx';

const WAYS = [
  ['Live', 'npx shadowscope attach http://localhost:5173/'],
  ['In any browser', "import 'shadowscope/link';"],
  ['To a file', 'npx shadowscope capture http://localhost:5173/ --out page.json'],
];

export function HowToLink(): ReactNode {
  return (
    <>
      <strong>Debug the shadows of your own running page</strong>
      <p className="dim">
        Shadowscope reads a three.js, React Three Fiber, Babylon.js or PlayCanvas page, names what is wrong with its
        shadows, cures it in the page, and gives you the lines to paste.
      </p>
      <Facts facts={WAYS.map(([label, code]) => [label, <code key={label}>{code}</code>])} />
    </>
  );
}
