import { Components, useInputContext } from 'leva/plugin';
import type { ReactNode } from 'react';

const { Row, Label } = Components;

/** leva's own row and label, about a control of ours. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  const { label } = useInputContext();
  return (
    <Row input>
      <Label>{label}</Label>
      {children}
    </Row>
  );
}
