import type { Light, Shadow, ShadowCamera } from './types.ts';

const WEBGPU_COORDINATES = 2001;

export const BOX_SIDES = ['left', 'right', 'top', 'bottom'] as const;
type Planes = Record<'near' | 'far', number> & Partial<Record<(typeof BOX_SIDES)[number], number>>;

/** The planes that the camera's properties ask for. */
function askedPlanes({ left, right, top, bottom, near, far, zoom, isPerspectiveCamera }: ShadowCamera): Planes {
  if (isPerspectiveCamera) return { near, far };
  const zoomed = (side: number, other: number): number => (side + other) / 2 + (side - other) / 2 / zoom;
  return {
    left: zoomed(left, right),
    right: zoomed(right, left),
    top: zoomed(top, bottom),
    bottom: zoomed(bottom, top),
    near,
    far,
  };
}

/** The planes that its projection matrix has. Depth starts at −1 under WebGL and at 0 under WebGPU. */
function projectedPlanes({
  projectionMatrix: { elements: e },
  isPerspectiveCamera,
  coordinateSystem,
}: ShadowCamera): Planes {
  const start = coordinateSystem === WEBGPU_COORDINATES ? 0 : -1;
  const depthAt = (z: number): number => (isPerspectiveCamera ? e[14] / (e[10] + z) : (e[14] - z) / e[10]);
  const depths = { near: depthAt(start), far: depthAt(1) };
  if (isPerspectiveCamera) return depths;
  return {
    left: (-1 - e[12]) / e[0],
    right: (1 - e[12]) / e[0],
    top: (1 - e[13]) / e[5],
    bottom: (-1 - e[13]) / e[5],
    ...depths,
  };
}

/** The planes that the map is drawn with, and whether they lag behind the camera's properties. */
export function drawnPlanes({ shadow: { camera, map }, isSunLight }: Light): { planes: Planes; stale: boolean } {
  const asked = askedPlanes(camera);
  if (!map || isSunLight || camera.reversedDepth) return { planes: asked, stale: false };
  const projected = Object.entries(projectedPlanes(camera)) as [keyof Planes, number][];
  const stale = projected.some(([key, value]) => Math.abs(value - (asked[key] ?? 0)) > 1e-4 * (1 + Math.abs(value)));
  const rounded = projected.map(([key, value]) => [key, Number(value.toPrecision(7))]);
  return { planes: stale ? Object.fromEntries(rounded) : asked, stale };
}

/** The size of the map that exists. Older releases never resize it. */
export function drawnMapSize(shadow: Shadow, isPoint: boolean): { size: number[]; stale: boolean } {
  const { map, mapSize } = shadow;
  const asked = [mapSize.x, mapSize.y].map(Math.floor);
  if (!map) return { size: asked, stale: false };
  const { x, y } =
    isPoint && map.width === map.height ? { x: 1, y: 1 } : (shadow.getFrameExtents?.() ?? { x: 1, y: 1 });
  const size = [map.width / x, map.height / y].map(Math.floor);
  return { size, stale: size[0] !== asked[0] };
}
