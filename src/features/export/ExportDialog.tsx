import { Download } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import {
  type Export,
  exportBlitz,
  exportGltf,
  exportMarkdown,
  exportThree,
  formatBytes,
} from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { closeDialog } from '../../editor/dialogs.ts';
import { getScene } from '../../editor/document.ts';
import { getLimits } from '../../session/plan.ts';
import { download, fileNameFor } from '../../storage/save.ts';
import { Button, Callout, Dialog, Segmented } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { useAsync } from '../../ui/useAsync.ts';
import { type ComparisonChoice, readSides, SameCamera, SideSelects, useComparison } from '../compare/index.ts';

interface Format {
  label: string;
  ending: string;
  summary: string;
  write(choice: ComparisonChoice): Promise<Export<string | Uint8Array>>;
}

const FORMATS: Format[] = [
  {
    label: 'Markdown',
    ending: '.md',
    summary: 'The settings that differ between two scenes, and what that does to the shadow maps.',
    write: (choice) => readSides(choice).then(([a, b]) => exportMarkdown(a, b, choice)),
  },
  {
    label: 'three.js',
    ending: '.lights.js',
    summary: 'A module that adds these lights and their shadow settings to a three.js scene.',
    write: async () => exportThree(getScene(), getLimits()),
  },
  {
    label: 'glTF',
    ending: '.glb',
    summary: 'The meshes, materials and cameras, with the tuned lights as KHR_lights_punctual.',
    write: () => exportGltf(getScene()),
  },
  {
    label: 'Blitz3D',
    ending: '.bb',
    summary: 'A program that builds the scene and its lights in Blitz3D’s left-handed space.',
    write: async () => exportBlitz(getScene()),
  },
];

/** A text area slows down past this, and nobody reads further in a preview. */
const MAX_PREVIEW_LENGTH = 30_000;

export function ExportDialog(): ReactNode {
  const [index, setIndex] = useState(0);
  const choice = useComparison();
  const format = FORMATS[index];
  const { value, error, pending } = useAsync(useCallback(() => format.write(choice), [format, choice]));
  const result = pending ? undefined : value;
  const text = typeof result?.content === 'string' ? result.content : undefined;
  const name = fileNameFor(format.ending);

  const footer = (
    <>
      <span className="grow dim truncate">
        {result && `${name}, ${formatBytes(new Blob([result.content as BlobPart]).size)}`}
      </span>
      <CopyButton text={text}>Copy</CopyButton>
      <Button
        variant="primary"
        icon={Download}
        disabled={!result}
        onClick={() => result && download(name, result.content)}
      >
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Export" width={860} onClose={closeDialog} footer={footer}>
      <div className="row">
        <Segmented<number>
          label="Format"
          value={index}
          onChange={setIndex}
          options={FORMATS.map(({ label }, value) => ({ label, value }))}
        />
        <span className="dim grow">{format.summary}</span>
      </div>
      <div className="dialog-columns">
        <div className="stack">
          {index === 0 && (
            <div className="row">
              <SideSelects />
              <div className="nowrap">
                <SameCamera />
              </div>
            </div>
          )}
          <textarea
            className="input mono dialog-preview"
            aria-label="Preview"
            readOnly
            value={
              text && text.length > MAX_PREVIEW_LENGTH
                ? `${text.slice(0, MAX_PREVIEW_LENGTH)}\n… (the download has the rest)`
                : (text ?? '')
            }
            placeholder={pending ? 'Writing…' : 'A binary file has no preview.'}
          />
        </div>
        <div className="stack">
          <h3>What it cannot carry</h3>
          {error && <Callout tone="error">{error}</Callout>}
          <Sentences label="What it cannot carry" items={result?.omitted ?? []} />
        </div>
      </div>
    </Dialog>
  );
}
