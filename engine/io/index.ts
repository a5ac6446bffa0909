export { type ParsedScene, parseScene } from './scene/parse.ts';
export { serializeScene } from './scene/serialize.ts';
