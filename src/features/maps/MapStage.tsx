import clsx from 'clsx';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { MathUtils } from 'three';
import type { MapLayerId, Vec2 } from '../../../engine/index.ts';
import { IconButton } from '../../ui/index.ts';
import { useBox } from '../../ui/useBox.ts';
import { closeUp, fitted, type Lens, panned, showing, texelUnder, zoomed } from './lens.ts';
import { MapCanvas } from './MapCanvas.tsx';
import { ProbeMark } from './ProbeMark.tsx';

interface MapStageProps extends MapLayerId {
  /** The layer's width and height in texels. */
  size: Vec2;
  /** Row 0 is shown at the bottom. */
  rowsUpward: boolean;
  range: Vec2 | undefined;
  /** The texel to open close up on, and to follow when it moves. */
  start: Vec2 | undefined;
  cursor: Vec2;
  onCursor(texel: Vec2): void;
}

const ARROWS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS: Record<string, number> = { '+': 2, '=': 2, '-': 0.5, '0': 0 };
/** The wheel's travel, in pixels, that doubles the zoom; and the pixels in one of its lines. */
const WHEEL_DOUBLING = 200;
const WHEEL_LINE = 30;
const MIN_CURSOR_PIXELS = 7;

/** A layer to zoom and pan, with a cursor on one texel. */
export function MapStage(props: MapStageProps): ReactNode {
  const { lightId, layer, size, rowsUpward, range, start, cursor, onCursor } = props;
  const rowStep = rowsUpward ? -1 : 1;
  const [measure, box] = useBox();
  const surface = useRef<HTMLDivElement>(null);
  const [chosen, setLens] = useState<Lens | null>(start ? closeUp(start) : null);
  const lens = chosen ?? fitted(size, box);
  const corner = texelUnder(lens, box, [0, 0]);
  const dragged = useRef<Vec2>([0, 0]);

  const moveCursor = (texel: Vec2): Vec2 => {
    const inside = texel.map((value, axis) => MathUtils.clamp(Math.floor(value), 0, size[axis] - 1)) as Vec2;
    onCursor(inside);
    return inside;
  };
  const zoom = (factor: number, about: Vec2 = [cursor[0] + 0.5, cursor[1] + 0.5]): void =>
    setLens(zoomed(lens, factor, about, size, box));
  const pointed = ({ clientX, clientY }: MouseEvent | WheelEvent): Vec2 => {
    const { left, top, bottom } = (surface.current as HTMLElement).getBoundingClientRect();
    return texelUnder(lens, box, [clientX - left, rowsUpward ? bottom - clientY : clientY - top]);
  };

  const follow = useEffectEvent((centre: Vec2) => {
    moveCursor(centre);
    setLens((before) => before && { ...before, centre });
  });
  useEffect(() => start && follow(start), [start]);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    zoom(2 ** ((-event.deltaY * (event.deltaMode ? WHEEL_LINE : 1)) / WHEEL_DOUBLING), pointed(event));
  });
  // React's own wheel listeners are passive, and could not stop a pinch from zooming the page.
  useEffect(() => {
    const listening = new AbortController();
    surface.current?.addEventListener('wheel', (event) => onWheel(event), { signal: listening.signal, passive: false });
    return () => listening.abort();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in ARROWS || key in ZOOM_KEYS)) return;
    event.preventDefault();
    if (key in ZOOM_KEYS) zoom(ZOOM_KEYS[key]);
    else stepCursor(ARROWS[key], event.shiftKey ? Math.max(Math.round(lens.scale * 16), 8) : 1);
  }

  function stepCursor([right, down]: Vec2, texels: number): void {
    const texel = moveCursor([cursor[0] + right * texels, cursor[1] + down * rowStep * texels]);
    if (chosen) setLens(showing(chosen, texel, box));
  }

  const side = Math.max(1 / lens.scale, MIN_CURSOR_PIXELS);
  const [x, y] = cursor.map((value, axis) => (value + 0.5 - corner[axis]) / lens.scale - side / 2);
  return (
    <div ref={measure} className="map-stage">
      <div
        ref={surface}
        className={clsx('map-surface', rowsUpward && 'rows-upward')}
        role="application"
        aria-label="Map. The arrow keys move the cursor, further with Shift. Plus and minus zoom, and 0 fits."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          dragged.current = [event.clientX, event.clientY];
          moveCursor(pointed(event));
        }}
        onPointerMove={(event) => {
          if (!event.currentTarget.hasPointerCapture(event.pointerId)) return void moveCursor(pointed(event));
          const by: Vec2 = [event.clientX - dragged.current[0], (event.clientY - dragged.current[1]) * rowStep];
          dragged.current = [event.clientX, event.clientY];
          setLens((before) => before && panned(before, by, size));
        }}
        onDoubleClick={(event) => setLens(chosen ? null : closeUp(pointed(event)))}
      >
        <MapCanvas lightId={lightId} layer={layer} {...box} corner={corner} scale={lens.scale} range={range} />
        <svg className="map-marks" aria-hidden="true">
          <rect className="map-cursor" x={x} y={y} width={side} height={side} />
          <ProbeMark lightId={lightId} layer={layer} corner={corner} scale={lens.scale} />
        </svg>
      </div>
      <div className="map-zoom card">
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={() => zoom(2)} />
        <IconButton icon={ZoomOut} label="Zoom out" shortcut="−" onClick={() => zoom(0.5)} />
        <IconButton icon={Maximize} label="Fit the map" shortcut="0" onClick={() => setLens(null)} />
      </div>
      <span className="map-scale card">{Math.round(100 / lens.scale)}%</span>
    </div>
  );
}
