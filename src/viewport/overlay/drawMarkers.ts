import { lightColor } from '../../editor/lightColors.ts';
import type { Size } from '../../session/resolution.ts';
import type { PlacedMarker } from './placeMarkers.ts';

/** In CSS pixels. */
const RADIUS = 11;
const GLYPH_SIZE = 14;
/** Lucide draws its icons on a grid of this size, with strokes of 2. */
const GLYPH_GRID = 24;

export interface MarkerStyle {
  /** By symbol. */
  outlines: Map<string | undefined, Path2D>;
  color: string;
  background: string;
}

/** Reads the theme's colours from a canvas, and the outlines of the icons inside it, which are paths and circles. */
export function readMarkerStyle(canvas: HTMLCanvasElement): MarkerStyle {
  const outlines: MarkerStyle['outlines'] = new Map();
  for (const icon of canvas.querySelectorAll('svg')) {
    const outline = new Path2D();
    for (const path of icon.querySelectorAll('path')) outline.addPath(new Path2D(path.getAttribute('d') ?? ''));
    for (const circle of icon.querySelectorAll('circle')) {
      const [x, y, radius] = ['cx', 'cy', 'r'].map((name) => Number(circle.getAttribute(name)));
      outline.moveTo(x + radius, y);
      outline.arc(x, y, radius, 0, 2 * Math.PI);
    }
    outlines.set(icon.dataset.symbol, outline);
  }
  const theme = getComputedStyle(canvas);
  return { outlines, color: theme.color, background: theme.getPropertyValue('--bg-overlay') };
}

/** `markers` are from the topmost. */
export function drawMarkers(canvas: HTMLCanvasElement, box: Size, markers: PlacedMarker[], style: MarkerStyle): void {
  const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: style.background, lineCap: 'round', lineJoin: 'round' });
  const circle = (radius: number): void => {
    pen.beginPath();
    pen.arc(0, 0, radius, 0, 2 * Math.PI);
  };
  for (const { kind, id, symbol, on, selected, x, y } of markers.toReversed()) {
    const opacity = on ? 1 : 0.45;
    const ratio = devicePixelRatio;
    pen.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
    pen.strokeStyle = kind === 'light' ? lightColor(id) : style.color;
    pen.globalAlpha = opacity;
    circle(RADIUS);
    pen.fill();
    Object.assign(pen, selected ? { lineWidth: 3 } : { lineWidth: 1, globalAlpha: 0.55 * opacity });
    circle(selected ? RADIUS + 0.5 : RADIUS - 0.5);
    pen.stroke();

    Object.assign(pen, { lineWidth: 2, globalAlpha: opacity });
    pen.translate(-GLYPH_SIZE / 2, -GLYPH_SIZE / 2);
    pen.scale(GLYPH_SIZE / GLYPH_GRID, GLYPH_SIZE / GLYPH_GRID);
    pen.stroke(style.outlines.get(symbol) as Path2D);
  }
}
