export * from './analysis/index.ts';
export * from './gpu/index.ts';
export * from './io/index.ts';
export * from './plan/index.ts';
export * from './samples/index.ts';
export * from './scene/index.ts';
