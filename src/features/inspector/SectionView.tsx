import { ChevronRight, Minus, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { IconButton } from '../../ui/index.ts';
import { runAction } from './commit.ts';
import { FieldPanel } from './FieldPanel.tsx';
import { MIXED_LABEL } from './mixed.ts';
import { setSectionOpen, useOpenedSections } from './openedSections.ts';
import type { Section } from './sections.ts';
import type { Subject } from './subject.ts';

interface SectionProps {
  subject: Subject;
  section: Section;
}

const isEmpty = ({ fields, sections }: Section): boolean => fields.length + sections.length === 0;

export function SectionBody({ subject, section: { note, fields, sections } }: SectionProps): ReactNode {
  return (
    <>
      {note && <p className="section-note dim">{note}</p>}
      {fields.length > 0 && <FieldPanel key={fields.map(({ id }) => id).join()} subject={subject} fields={fields} />}
      {sections.map(
        (section) =>
          (section.action || !isEmpty(section)) && <SectionView key={section.id} subject={subject} section={section} />,
      )}
    </>
  );
}

function SectionView({ subject, section }: SectionProps): ReactNode {
  const open = useOpenedSections((opened) => opened[section.id] ?? !section.closedAtFirst) && !isEmpty(section);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend cannot be laid out as this heading is.
    <div className="inspector-section" role="group" aria-label={section.title}>
      <Heading subject={subject} section={section} open={open} />
      {open && <SectionBody subject={subject} section={section} />}
    </div>
  );
}

const Heading = memo(
  ({ subject, section, open }: SectionProps & { open: boolean }) => {
    const { id, title, action, mixed } = section;
    return (
      <div className="inspector-heading row">
        <button
          type="button"
          className="row grow"
          aria-expanded={open}
          disabled={isEmpty(section)}
          onClick={() => setSectionOpen(id, !open)}
        >
          <ChevronRight size={12} />
          {title}
        </button>
        {mixed && <span className="dim mixed-note">{MIXED_LABEL}</span>}
        {action && (
          <IconButton
            ignoresDoubleClick={action.kind === 'remove'}
            icon={action.kind === 'add' ? Plus : Minus}
            label={action.label}
            onClick={() => {
              setSectionOpen(id, true);
              runAction(subject, action);
            }}
          />
        )}
      </div>
    );
  },
  // A section is a new object on every step of a drag, and its heading is not new at all.
  (a, b) =>
    a.subject === b.subject &&
    a.open === b.open &&
    a.section.mixed === b.section.mixed &&
    isEmpty(a.section) === isEmpty(b.section) &&
    a.section.action?.label === b.section.action?.label,
);
