import { lazy, type ReactNode, Suspense } from 'react';
import { useDialog } from '../editor/dialogs.ts';

const Dialogs = lazy(() => import('./Dialogs.tsx'));

export function DialogLayer(): ReactNode {
  const dialog = useDialog((state) => state.dialog);
  return <Suspense>{dialog && <Dialogs dialog={dialog} />}</Suspense>;
}
