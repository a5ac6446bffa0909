import clsx from 'clsx';
import { type CSSProperties, type ReactNode, useId } from 'react';
import { formatTextureSize } from '../../../engine/index.ts';
import { lightColor, textureColor } from '../../editor/lightColors.ts';
import { usePaced } from '../../editor/paced.ts';
import { textureName } from '../../session/lightNames.ts';
import type { ShownSource } from '../../session/sources.ts';
import { Swatch } from '../../ui/index.ts';
import { useBox } from '../../ui/useBox.ts';
import { useLedger } from '../ledger/index.ts';
import { type Blocks, fitBlocks, SPACING, tileGrid } from './atlasLayout.ts';
import { MapCanvas } from './MapCanvas.tsx';
import { openMap } from './maps.ts';
import { ProbeMark } from './ProbeMark.tsx';
import type { ShownTexture, Tile } from './textures.ts';
import { shownTextures } from './textures.ts';

/** A smaller tile of an atlas has no room for a label, and has only its tooltip. */
const MIN_LABELLED_WIDTH = 44;

interface TileProps extends Tile {
  /** Texels across one CSS pixel. */
  scale: number;
  /** Other lights are in the same texture. */
  shared: boolean;
}

function TileButton({ source: { lightId, name, views }, view, viewport, scale, shared }: TileProps): ReactNode {
  const { label, rowsUpward } = views[view];
  const place = { left: viewport.x / scale, [rowsUpward ? 'bottom' : 'top']: viewport.y / scale };
  const [width, height] = [viewport.width / scale, viewport.height / scale];
  // The device may have given a smaller map than the engine would have.
  const drawnScale = views[view].viewport.width / width;
  return (
    <button
      type="button"
      className={clsx('atlas-tile', rowsUpward && 'rows-upward')}
      style={{ ...place, '--outline': shared ? lightColor(lightId) : undefined } as CSSProperties}
      aria-label={`${name}, ${label}`}
      title={`${name}, ${label}: ${formatTextureSize(viewport)}${shared ? ` at ${viewport.x}, ${viewport.y}` : ''}`}
      onClick={() => openMap({ lightId, layer: view })}
    >
      <MapCanvas lightId={lightId} layer={view} width={width} height={height} scale={drawnScale} />
      <svg className="map-marks" aria-hidden="true">
        <ProbeMark lightId={lightId} layer={view} corner={[0, 0]} scale={drawnScale} />
      </svg>
      {(!shared || width >= MIN_LABELLED_WIDTH) && (
        <span className="atlas-label">{shared && view === 0 ? name : label}</span>
      )}
    </button>
  );
}

function TextureBlock({ texture, blocks }: { texture: ShownTexture; blocks: Blocks }): ReactNode {
  const { sources, layers } = texture;
  const heading = useId();
  const aspect = texture.width / texture.height;
  const { side, width } = tileGrid(layers.length, blocks, aspect);
  const lightIds = sources.map(({ lightId }) => lightId);
  const name = textureName({ lightIds }, () => sources[0].name);
  const size = layers.length > 0 && formatTextureSize({ ...texture, layers: layers.length });
  return (
    // biome-ignore lint/a11y/useSemanticElements: it groups pictures, not the fields of a form.
    <div role="group" aria-labelledby={heading} className="atlas-source">
      <div className="atlas-heading row">
        <span className="atlas-name row">
          <Swatch color={textureColor({ lightIds })} />
          <span id={heading} className="truncate" title={size ? `${name}, ${size}` : name}>
            {name}
          </span>
        </span>
        {size && <span className="dim">{size}</span>}
      </div>
      <div className="atlas-tiles" style={{ width }}>
        {layers.length === 0 && (
          <span className="atlas-absent dim" style={{ width: side, height: side }}>
            {sources[0].absence}
          </span>
        )}
        {[...layers.entries()].map(([layer, tiles]) => (
          <div key={layer} className="atlas-layer" style={{ width: side * aspect, height: side }}>
            {tiles.map((tile) => (
              <TileButton
                key={`${tile.source.lightId} ${tile.view}`}
                {...tile}
                scale={texture.height / side}
                shared={sources.length > 1}
              />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** Every shadow texture, as large as will fit, with each cascade or face where it lies in it. */
export function Atlas({ sources }: { sources: ShownSource[] }): ReactNode {
  const [measure, box] = useBox();
  // The ledger has the sizes that the device gave, which may be smaller than the plan's.
  const held = usePaced(useLedger, ({ current }) => current?.maps)?.filter(({ state }) => state !== 'retiring');
  const textures = shownTextures(sources, held ?? []);
  const blocks = fitBlocks(
    textures.map(({ layers }) => layers.length),
    box,
    textures.map(({ width, height }) => width / height),
  );
  const spacing = Object.fromEntries(Object.entries(SPACING).map(([name, pixels]) => [`--${name}`, `${pixels}px`]));
  return (
    <div ref={measure} className="atlas" style={spacing as CSSProperties}>
      {box.width > 0 && textures.map((texture) => <TextureBlock key={texture.key} texture={texture} blocks={blocks} />)}
    </div>
  );
}
