const RULE_SETTINGS = 'engine/shadows/rules/*/settings.ts';
const BASE = ['engine/math', 'engine/text', 'engine/cache'];
const PLANNING = [...BASE, 'engine/scene', 'engine/shadows'];
const ENGINE = 'engine/index.ts';
const EDITING = [ENGINE, 'src/ui', 'src/editor'];

/**
 * What each part of the project may import besides itself. A file belongs to the first part that holds it, and `*`
 * stands for any one folder. Tests and their helpers are not checked.
 */
export const IMPORT_RULES: Record<string, string[]> = {
  'engine/math': [],
  'engine/text': [],
  'engine/cache': [],
  [RULE_SETTINGS]: ['engine/scene/fields.ts'],
  'engine/scene': [...BASE, RULE_SETTINGS, 'link/protocol.ts'],
  'engine/shaders': [...BASE, 'engine/scene'],
  'engine/shadows': [...PLANNING, 'engine/shaders'],
  'engine/render': [...PLANNING, 'engine/shaders'],
  'engine/analysis': [...PLANNING, 'engine/shaders', 'engine/render', 'link/protocol.ts'],
  'engine/io': [...PLANNING, 'link'],
  'engine/samples': PLANNING,
  engine: [],
  link: [],
  'src/ui': [],
  'src/hosting': [],
  'src/editor': [ENGINE, 'src/ui'],
  // Its worker takes this one file, and so none of the rest of the engine.
  'src/session': [...EDITING, 'engine/shaders/hlsl/serveSlang.js'],
  'src/storage': EDITING,
  'src/viewport': [...EDITING, 'src/session'],
  'src/features/*': [
    'link/protocol.ts',
    ...EDITING,
    'src/session',
    'src/storage',
    'src/viewport/camera',
    'src/viewport/helpers',
    'src/features/*/index.ts',
  ],
  'src/app': [ENGINE, 'src'],
  src: [],
  node: ['engine'],
  cli: ['engine', 'node', 'link/protocol.ts', 'link/index.ts'],
};

/** The engine runs in browsers and in Node, with no interface of its own. */
export const NOT_IN_ENGINE = /^(node:|react|leva$|zustand|@react-three\/)/;
