import { build, type Plugin, type Rolldown } from 'vite';

const MAX_BYTES = 5000;
/** A module that gives one constant would otherwise bring along its cached functions, and all that they use. */
const TREESHAKE = { moduleSideEffects: false, manualPureFunctions: ['cached'] };

/**
 * Bundles a module by itself, and has the page run it before the rest has loaded. As a chunk of the main build, it
 * would wait for all that its imports share with the editor.
 */
export function earlyScript(input: string): Plugin {
  let fileName = '';
  return {
    name: 'early-script',
    apply: 'build',
    async renderStart() {
      const { output } = (await build({
        configFile: false,
        logLevel: 'error',
        build: {
          write: false,
          target: this.environment.config.build.target,
          rolldownOptions: { input, treeshake: TREESHAKE },
        },
      })) as Rolldown.RolldownOutput;
      if (output[0].code.length > MAX_BYTES)
        this.error(`${input} must bundle to under ${MAX_BYTES} bytes, but takes in ${output[0].moduleIds.join(', ')}.`);
      fileName = output[0].fileName;
      this.emitFile({ type: 'asset', fileName, source: output[0].code });
    },
    transformIndexHtml: {
      order: 'post',
      handler: (html) => html.replace('<script ', `<script type="module" src="./${fileName}"></script>\n    $&`),
    },
  };
}
