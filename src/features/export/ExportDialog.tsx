import { Download } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { Settings } from '../../../engine/index.ts';
import { formatBytes } from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { closeDialog } from '../../editor/dialogs.ts';
import { getScene } from '../../editor/document.ts';
import { rulesOptions } from '../../editor/rules.ts';
import { getLimits } from '../../session/plan.ts';
import { download, fileNameFor } from '../../storage/save.ts';
import { Checkbox, Select } from '../../ui/choices.tsx';
import { Button, Callout, Dialog, Segmented } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { useAsync } from '../../ui/useAsync.ts';
import { SameCamera, SideSelects, useComparison } from '../compare/index.ts';
import { ConversionResult } from './ConversionResult.tsx';
import { FORMATS } from './formats.ts';
import { useConversion } from './useConversion.ts';
import './export.css';

/** A text area slows down past this, and nobody reads further in a preview. */
const MAX_PREVIEW_LENGTH = 30_000;

export function ExportDialog(): ReactNode {
  const [source] = useState(() => ({ scene: getScene(), limits: getLimits() }));
  const [index, setIndex] = useState(0);
  const [wantedRules, setWantedRules] = useState<Settings['rules']>();
  const [tune, setTune] = useState(true);
  const choice = useComparison();
  const format = FORMATS[index];
  const own = source.scene.settings.rules;
  const target = [wantedRules, own, format.rules?.[0]].find((rules) => rules && format.rules?.includes(rules));
  const converts = !!target && target !== own;
  const conversion = useConversion(source, converts ? target : undefined, tune);
  const scene = converts ? (conversion.pending ? undefined : conversion.value?.scene) : source.scene;
  const { value, error, pending } = useAsync(
    useCallback(async () => scene && format.write(scene, source.limits, choice), [format, scene, source, choice]),
  );
  const result = pending ? undefined : value;
  const text = typeof result?.content === 'string' ? result.content : undefined;
  const name = fileNameFor(format.ending);

  const versions = rulesOptions().filter(({ value: rules }) => format.rules?.includes(rules));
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
      <div className="row wrap">
        <Segmented<number>
          label="Format"
          value={index}
          onChange={setIndex}
          options={FORMATS.map(({ label }, value) => ({ label, value }))}
        />
        <span className="dim grow">{format.summary}</span>
      </div>
      {target && (
        <div className="row wrap">
          {versions.length > 1 && (
            <Select
              showLabel
              label="Rules"
              value={target}
              options={versions}
              onChange={(rules) => setWantedRules(rules)}
            />
          )}
          {converts ? (
            <Checkbox label="Tune under these rules" checked={tune} onChange={setTune} />
          ) : (
            <span className="dim">The scene follows these rules, so its settings are written as they are.</span>
          )}
        </div>
      )}
      {converts && (
        <div className="export-result">
          <ConversionResult source={source} conversion={conversion} />
        </div>
      )}
      <div className="dialog-columns">
        <div className="stack">
          {format.compares && (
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
            placeholder={result ? 'A binary file has no preview.' : 'Writing…'}
          />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
        <section className="stack" aria-label="Left out" tabIndex={0}>
          <h3>What it cannot carry</h3>
          {error && <Callout tone="error">{error}</Callout>}
          <Sentences label="What it cannot carry" items={result?.omitted ?? []} />
        </section>
      </div>
    </Dialog>
  );
}
