import type { RgbaImage } from '../../../scene/assets.ts';
import { InputError } from '../../../scene/inputError.ts';

/** The little that is used of Binomial's Basis Universal transcoder, which three.js ships with no types. */
interface Transcoder {
  initializeBasis(): void;
  KTX2File: new (
    bytes: Uint8Array,
  ) => {
    isValid(): boolean;
    startTranscoding(): number;
    /** After the output come the level, layer, face, format, and three options for other formats. */
    transcodeImage(output: Uint8Array, ...choices: number[]): number;
    close(): void;
    delete(): void;
  };
}
type CreateTranscoder = (options: object) => Promise<Transcoder>;

const RGBA32 = 13;

let loading: Promise<Transcoder> | undefined;

/** Transcodes the first image of an ETC1S or UASTC file. Undefined if it is damaged. */
export async function transcodeBasis(bytes: Uint8Array, width: number, height: number): Promise<RgbaImage | undefined> {
  loading ??= loadTranscoder();
  const file = new (await loading).KTX2File(bytes);
  try {
    const data = new Uint8Array(width * height * 4);
    const done = file.isValid() && file.startTranscoding() && file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1);
    return done ? { width, height, data } : undefined;
  } finally {
    file.close();
    file.delete();
  }
}

async function loadTranscoder(): Promise<Transcoder> {
  // A bundler turns this into the address of its own copy.
  const wasm = new URL('three/addons/libs/basis/basis_transcoder.wasm', import.meta.url);
  const transcoder = await (wasm.protocol === 'file:' ? createInNode() : createInBrowser(wasm));
  transcoder.initializeBasis();
  return transcoder;
}

/** The script is CommonJS inside a package of ES modules, so neither `import` nor `require` gives its export. */
function createInNode(): Promise<Transcoder> {
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const path = require.resolve('three/addons/libs/basis/basis_transcoder.js');
  const source = process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
  const run = process.getBuiltinModule('node:vm').compileFunction(`${source}\nreturn BASIS;`, ['require', '__dirname']);
  return (run(require, process.getBuiltinModule('node:path').dirname(path)) as CreateTranscoder)({});
}

/** The site's build gives the script its export: see src/hosting/basisTranscoder.ts. */
async function createInBrowser(wasm: URL): Promise<Transcoder> {
  // @ts-expect-error This file has no types.
  const script: { default?: CreateTranscoder } = await import('three/addons/libs/basis/basis_transcoder.js');
  if (!script.default) throw new InputError('this build has no transcoder for Basis Universal images');
  return script.default({ locateFile: () => wasm.href });
}
