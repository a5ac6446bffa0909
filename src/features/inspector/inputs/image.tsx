import { createPlugin, type LevaInputProps, useInputContext } from 'leva/plugin';
import { Ban, ImagePlus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { type Assets, BUILTIN_IMAGES, isImage } from '../../../../engine/index.ts';
import { useScene } from '../../../editor/document.ts';
import { Button, Popover } from '../../../ui/index.ts';
import { type MaybeMixed, MIXED, MIXED_LABEL } from '../mixed.ts';
import { labelOf } from '../presentation.ts';
import { FieldRow } from './FieldRow.tsx';
import { importImage } from './importImage.ts';
import { Thumbnail } from './Thumbnail.tsx';

interface Settings {
  name: string;
  allowsNone: boolean;
}

function imageName(reference: MaybeMixed<string | null>, assets: Assets): string {
  if (reference === MIXED) return MIXED_LABEL;
  if (reference === null) return 'None';
  return BUILTIN_IMAGES.includes(reference) ? labelOf('', reference.split(':')[1]) : assets[reference]?.name || 'Image';
}

function ImagePicker(): ReactNode {
  const { id, value, settings, onUpdate } = useInputContext<LevaInputProps<MaybeMixed<string | null>, Settings>>();
  const assets = useScene((scene) => scene.assets);
  const [open, setOpen] = useState(false);
  const fileInput = useRef<HTMLInputElement>(null);

  function choose(reference: string | null): void {
    onUpdate(reference);
    setOpen(false);
  }

  const imported = open ? Object.keys(assets).filter((reference) => isImage(assets[reference])) : [];
  const trigger = (
    <button
      id={id}
      type="button"
      className="input picker-button row"
      data-mixed={value === MIXED || undefined}
      aria-label={`${settings.name}: ${imageName(value, assets)}`}
    >
      {typeof value === 'string' && <Thumbnail reference={value} />}
      <span className="truncate">{imageName(value, assets)}</span>
    </button>
  );
  return (
    <FieldRow>
      <Popover label={`${settings.name} images`} side="left" trigger={trigger} open={open} onOpenChange={setOpen}>
        <div className="image-grid">
          {[...(settings.allowsNone ? [null] : []), ...BUILTIN_IMAGES, ...imported].map((reference) => (
            <button key={reference} type="button" aria-pressed={reference === value} onClick={() => choose(reference)}>
              {reference ? <Thumbnail reference={reference} /> : <Ban className="thumbnail" strokeWidth={1} />}
              <span className="truncate">{imageName(reference, assets)}</span>
            </button>
          ))}
        </div>
        <Button icon={ImagePlus} onClick={() => fileInput.current?.click()}>
          Import a PNG, JPEG or WebP…
        </Button>
      </Popover>
      <input
        ref={fileInput}
        type="file"
        accept="image/png,image/jpeg,image/webp"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void importImage(target.files[0], choose);
          target.value = '';
        }}
      />
    </FieldRow>
  );
}

export const image = createPlugin({
  component: ImagePicker,
  normalize: ({ initial, ...settings }: Settings & { initial: unknown }) => ({ value: initial, settings }),
});
