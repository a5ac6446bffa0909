import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './index.ts';

/** Takes two presses, since what is deleted from storage cannot be brought back by undo. */
export function DeleteButton({ name, onDelete }: { name: string; onDelete(): void }): ReactNode {
  const [armed, setArmed] = useState(false);
  return (
    <Button
      icon={Trash2}
      ignoresDoubleClick
      variant={armed ? 'primary' : 'ghost'}
      aria-label={armed ? `Delete for good: ${name}` : `Delete ${name}`}
      onClick={armed ? onDelete : () => setArmed(true)}
      onBlur={() => setArmed(false)}
    >
      {armed && 'Delete for good'}
    </Button>
  );
}
