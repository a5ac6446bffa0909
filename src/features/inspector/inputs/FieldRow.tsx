import { Components, useInputContext } from 'leva/plugin';
import { createContext, type ReactNode, useContext } from 'react';

const { Row, Label } = Components;

/** The note below each field, by the field's id. Notes change too often to go through leva's store. */
export const FieldNotes = createContext<Record<string, string | undefined>>({});

function Note({ fieldId }: { fieldId: string }): ReactNode {
  const note = useContext(FieldNotes)[fieldId];
  return note && <p className="field-note dim">{note}</p>;
}

/** leva's own row and label, about a control of ours. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  const { label, path } = useInputContext<{ path: string }>();
  return (
    <Row input>
      <Label>{label}</Label>
      {children}
      <Note fieldId={path} />
    </Row>
  );
}
