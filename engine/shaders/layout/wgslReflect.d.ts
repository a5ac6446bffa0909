// The package's main file is CommonJS marked as a module, which Node cannot import. Its module build has no types of its own.
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
  export * from 'wgsl_reflect';
}
