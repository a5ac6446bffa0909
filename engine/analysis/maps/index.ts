export { drawMap, type MapDisplay } from './draw.ts';
export type { MapLayerId } from './layer.ts';
export { type MapMeasures, measureMap } from './measure.ts';
export { exportMapPng, mapExportBytes } from './png.ts';
export { MAP_COLORS } from './shaders.ts';
export { type MapTexel, readMapTexel } from './texels.ts';
