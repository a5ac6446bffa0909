// Made by src/hosting/slangPlugin.ts.
declare module 'virtual:slang' {
  export const WASM_URL: string;
  export const WASM_BYTES: number;
  export default function loadSlang(options: {
    wasmBinary: ArrayBuffer;
    printErr(text: string): void;
  }): Promise<import('../../../engine/index.ts').Slang>;
}
