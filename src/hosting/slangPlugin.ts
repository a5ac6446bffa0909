import { normalizePath, type Plugin } from 'vite';

const MODULE = 'virtual:slang';
const RESOLVED = `\0${MODULE}`;

/** Embind's wrapper round a C++ function, as a closure. */
const CALL_INTO_WASM = `function craftInvokerFunction(name, [result, owner, ...types], classType, invoker, target) {
  const isMethod = owner !== null && classType !== null;
  const wiredTypes = isMethod ? [owner, ...types] : types;
  const usesStack = usesDestructorStack([result, owner, ...types]);
  return createNamedFunction(name, function (...args) {
    const destructors = usesStack ? [] : null;
    const values = isMethod ? [this, ...args] : args;
    const wired = wiredTypes.map((type, i) => type.toWireType(destructors, values[i]));
    const returned = invoker(target, ...wired);
    if (usesStack) runDestructors(destructors);
    else wiredTypes.forEach((type, i) => type.destructorFunction?.(wired[i]));
    return result.isVoid ? undefined : result.fromWireType(returned);
  });
}`;

/** And its wrapper round a JavaScript function, method, constructor or cast, in the order of their `kind`. */
const CALL_OUT_OF_WASM = `var __emval_create_invoker = (count, typesPointer, kind) => {
  const [result, ...types] = emval_lookupTypes(count, typesPointer);
  const call = [
    (handle, _, args) => Emval.toValue(handle)(...args),
    (handle, method, args) => Emval.toValue(handle)[getStringOrSymbol(method)](...args),
    (handle, _, args) => new (Emval.toValue(handle))(...args),
    (_, __, args) => args[0],
  ][kind];
  return emval_addMethodCaller((handle, method, destructors, pointer) => {
    const value = call(handle, method, types.map((type, i) => type.readValueFromPointer(pointer + 8 * i)));
    return result.isVoid ? undefined : emval_returnValue(result.toWireType.bind(result), destructors, value);
  });
};`;

/** The loader is pinned by its hash, so each pattern finds what it was written for. */
const EDITS: [RegExp | string, string][] = [
  // These write code for `new Function`, which the content security policy forbids.
  [/function createJsInvoker\(.*?return new Function\(args1,invokerFnBody\)\}/, ''],
  [/function craftInvokerFunction\(.*?return createNamedFunction\(humanName,invokerFn\)\}/, CALL_INTO_WASM],
  [/var __emval_create_invoker=.*?createNamedFunction\(functionName,invokerFunction\)\)\};/, CALL_OUT_OF_WASM],
  // The bundler would follow these.
  [
    'if(ENVIRONMENT_IS_NODE){const{createRequire}=await import("module");var require=createRequire(import.meta.url)}',
    '',
  ],
  ['new URL("slang-wasm.wasm",import.meta.url).href', '"slang-wasm.wasm"'],
];

type SlangFile = (name: 'slang-wasm.js' | 'slang-wasm.wasm') => { path: string; bytes: Buffer };

/** Provides Slang's loader for a browser's worker, with the address and size of its WebAssembly. */
export function slangPlugin(slangFile: SlangFile): Plugin {
  return {
    name: 'slang',
    resolveId: (id) => (id === MODULE ? RESOLVED : undefined),
    load(id) {
      if (id !== RESOLVED) return;
      const wasm = slangFile('slang-wasm.wasm');
      const loader = slangFile('slang-wasm.js').bytes.toString();
      return [
        EDITS.reduce((code, [pattern, text]) => code.replace(pattern, () => text), loader),
        `export { default as WASM_URL } from ${JSON.stringify(`${normalizePath(wasm.path)}?url`)};`,
        `export const WASM_BYTES = ${wasm.bytes.length};`,
      ].join('\n');
    },
  };
}
