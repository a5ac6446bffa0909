import { type ReactNode, useState } from 'react';
import { displayName, fieldAt, javaScriptFor, jsxFor, type Scene } from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { getScene, useScene } from '../../editor/document.ts';
import { Badge, Button, Segmented, Table, type Tone } from '../../ui/index.ts';
import { keyOf, type PageChange } from './changes.ts';
import { applyAgain, forgetSettledChanges } from './link.ts';
import { useChanges } from './store.ts';

const STATUSES: Record<PageChange['status'], [Tone, string]> = {
  applied: ['success', 'In the page'],
  kept: ['neutral', 'In your code'],
  lost: ['warning', 'Not in the page'],
  refused: ['neutral', 'Editor only'],
};
const LANGUAGES = [
  { value: 'jsx', label: 'JSX' },
  { value: 'javascript', label: 'JavaScript' },
];
const MAX_ROWS = 50;

function shown(value: unknown): string {
  if (Array.isArray(value) && typeof value[0] !== 'object') return value.map(shown).join(', ');
  if (typeof value === 'number') return String(Number(value.toPrecision(4)));
  return value && typeof value === 'object' ? '…' : String(value ?? 'none');
}

function describe(scene: Scene, { path, before, after, object }: PageChange): string {
  const [root, id, ...field] = path;
  if (root === 'page')
    return `Cured ${field[0].split(':')[0].replaceAll('-', ' ')}${object ? `, ${object.name || object.type}` : ''}`;
  const values = `${shown(before)} → ${shown(after)}`;
  if (!['lights', 'entities', 'shaders'].includes(root)) return `${path.join('.')}: ${values}`;
  const owner = fieldAt(scene, [root, id]) as { id: string; name: string } | undefined;
  const name = owner ? displayName(owner) : id;
  if (field.length === 0) return `${after ? 'Added' : 'Removed'} ${name}`;
  return `${name}, ${field.slice(field[0] === 'shadows' && field.length > 2 ? 2 : 0).join('.')}: ${values}`;
}

/** What the user has changed in the page, and the code that keeps it. */
export function Changes(): ReactNode {
  const changes = useChanges((state) => state.changes);
  const engine = useScene(({ page }) => page?.engine ?? 'three.js');
  const isFiber = useScene(({ page }) => !!page?.fiber);
  const [language, setLanguage] = useState('jsx');
  if (changes.length === 0)
    return (
      <p className="dim">
        Edit a light or apply a cure. It takes effect in the page, and the code to keep it appears here.
      </p>
    );
  const wanted = changes.filter(({ status }) => status === 'applied' || status === 'lost');
  const code = isFiber && language === 'jsx' ? jsxFor(wanted) : javaScriptFor(engine, wanted);
  const has = (status: PageChange['status']): boolean => changes.some((change) => change.status === status);
  return (
    <>
      <div className="row wrap">
        {code && <CopyButton text={code}>Copy the code</CopyButton>}
        {code && isFiber && (
          <Segmented label="Language" value={language} options={LANGUAGES} onChange={(value) => setLanguage(value)} />
        )}
        {has('lost') && (
          <Button variant="primary" onClick={applyAgain}>
            Apply again
          </Button>
        )}
        {(has('lost') || has('kept')) && (
          <Button onClick={forgetSettledChanges}>{has('lost') ? 'Forget them' : 'Clear those in your code'}</Button>
        )}
      </div>
      {code && (
        <textarea
          className="input mono page-code"
          aria-label="Code"
          readOnly
          wrap="off"
          rows={Math.min(code.split('\n').length, 14)}
          value={code}
        />
      )}
      <Table label="Changes" columns={['Change', 'Where']}>
        {changes.slice(0, MAX_ROWS).map((change) => (
          <tr key={keyOf(change)}>
            <td className="wrap-anywhere">{describe(getScene(), change)}</td>
            <td>
              <Badge tone={STATUSES[change.status][0]}>{STATUSES[change.status][1]}</Badge>
            </td>
          </tr>
        ))}
      </Table>
      {changes.length > MAX_ROWS && <p className="dim">And {changes.length - MAX_ROWS} more.</p>}
    </>
  );
}
