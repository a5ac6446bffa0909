import type { ReactNode } from 'react';
import { type Vec3, VIEW_COLORS } from '../../../engine/index.ts';
import { useView } from '../../editor/view.ts';
import { useSources } from '../../session/sources.ts';
import { Swatch } from '../../ui/index.ts';
import { useViewLightId } from './useViewLight.ts';
import { VIEWS, type ViewInfo } from './views.ts';

const css = (color: Vec3): string => `color(srgb-linear ${color.join(' ')})`;

function Key({ info }: { info: ViewInfo }): ReactNode {
  const { label, caption, oneLight, ramp, keys = [] } = info;
  const lightId = useViewLightId();
  const labels =
    useSources()
      ?.find((source) => source.lightId === lightId)
      ?.views.map((view) => view.label) ?? [];
  const layers = info === VIEWS.layers ? labels.map((name, i) => [name, VIEW_COLORS.layers[i]] as const) : [];
  const stops = ramp?.map(([, color]) => css(color)).join();
  return (
    <section className="view-legend card" aria-label={`Legend: ${label}`}>
      <p>{caption}</p>
      {ramp && (
        <div className="view-ramp" style={{ borderImageSource: `linear-gradient(to right in srgb-linear, ${stops})` }}>
          {ramp.map(([value]) => (
            <span key={value}>{value}</span>
          ))}
        </div>
      )}
      <div className="view-keys row wrap">
        {[...layers, ...keys].map(([name, color]) => (
          <span key={name} className="row">
            <Swatch color={css(color)} />
            {name}
          </span>
        ))}
      </div>
      {oneLight && labels.length === 0 && (
        <p className="view-warning">{lightId === undefined ? 'No light is on.' : 'This light has no shadow map.'}</p>
      )}
    </section>
  );
}

/** Says what a debug view's colours mean. */
export function Legend(): ReactNode {
  const view = useView(({ debugView }) => debugView);
  return view !== 'lit' && <Key info={VIEWS[view]} />;
}
