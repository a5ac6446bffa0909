export * from './analysis/index.ts';
export * from './io/index.ts';
export * from './math/index.ts';
export * from './render/index.ts';
export * from './samples/index.ts';
export * from './scene/index.ts';
export * from './shadows/index.ts';
export * from './text/format.ts';
