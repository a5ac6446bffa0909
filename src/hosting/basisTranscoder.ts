import type { Plugin } from 'vite';

export const BASIS_SCRIPT = 'three/addons/libs/basis/basis_transcoder.js';

/**
 * The two places where Emscripten's Embind writes a function as text, each with a closure that does the same. The names
 * in them are the script's own.
 */
const WITHOUT_EVAL = {
  // A call from JavaScript into C++.
  'newFunc(Function,args)(...closureArgs)': `function (...given) {
    const destructors = [];
    const wired = given.map((value, i) => argTypes[i + 2].toWireType(destructors, value));
    if (isClassMethodFunc) wired.unshift(argTypes[1].toWireType(destructors, this));
    const result = cppInvokerFunc(cppTargetFunc, ...wired);
    runDestructors(destructors);
    return returns ? argTypes[0].fromWireType(result) : undefined;
  }`,
  // A call from C++ to a JavaScript method, or with a kind of 1 to a constructor.
  'newFunc(Function,params)(...args)': `(object, callee, destructors, pointer) => {
    const given = types.map((type) => type.readValueFromPointer((pointer += type.argPackAdvance) - type.argPackAdvance));
    const result = kind === 1 ? new callee(...given) : callee.apply(object, given);
    return retType.isVoid ? undefined : emval_returnValue(retType, destructors, result);
  }`,
};

/** Makes three.js's KTX2 transcoder an ES module that needs no `eval`, which the content security policy forbids. */
export function basisTranscoder(): Plugin {
  return {
    name: 'basis-transcoder',
    transform: {
      filter: { id: /basis_transcoder\.js(\?|$)/ },
      handler(source) {
        let code = source.slice(0, source.lastIndexOf("if (typeof exports === 'object'"));
        for (const [generated, closure] of Object.entries(WITHOUT_EVAL)) {
          if (!code.includes(generated))
            this.error(`The Basis transcoder has changed: it no longer holds ${generated}.`);
          code = code.replace(generated, closure);
        }
        return { code: `${code}\nexport default BASIS;`, map: null };
      },
    },
  };
}
