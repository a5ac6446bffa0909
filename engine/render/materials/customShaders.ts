import { prune } from '../../cache/prune.ts';
import type { CustomShader } from '../../scene/schema.ts';
import { locateErrors } from '../../shaders/custom/compilerErrors.ts';
import { composeCustomProgram } from '../../shaders/custom/customProgram.ts';
import type { Manifest, ShaderProblem } from '../../shaders/custom/manifest.ts';
import type { ShadowShader } from '../../shaders/shadow/shadowShader.ts';
import { Pipelines } from '../device/pipelines.ts';
import type { Services } from '../device/services.ts';
import { type MeshProgram, meshPipeline } from './meshPipelines.ts';

export interface CompiledShader extends MeshProgram {
  manifest: Manifest;
}

interface ShaderState {
  /** The text that was last sent to compile. */
  text: Pick<CustomShader, 'manifest' | 'source'> | null;
  compiling: boolean;
  lastGood: CompiledShader | undefined;
  problems: ShaderProblem[];
}

/** Compiles the scene's custom shaders as they are edited, one attempt at a time each, and keeps the last good version. */
export class CustomShaders {
  private readonly states = new Map<string, ShaderState>();
  /** The rules that they are compiled with. */
  private shadows: ShadowShader | undefined;
  private readonly services: Services;
  private readonly goodVersions: Map<string, CustomShader>;

  constructor(services: Services, goodVersions = new Map<string, CustomShader>()) {
    this.services = services;
    this.goodVersions = goodVersions;
  }

  /** Returns the version of each shader that draws, by id. */
  update(shaders: readonly CustomShader[], shadows: ShadowShader, samples: number): Map<string, CompiledShader> {
    if (shadows !== this.shadows) this.states.clear();
    this.shadows = shadows;
    const enabled = new Map(shaders.filter((shader) => shader.enabled).map((shader) => [shader.id, shader]));
    prune(this.states, enabled);
    prune(this.goodVersions, enabled);
    for (const shader of enabled.values()) {
      if (this.states.get(shader.id)?.lastGood && !this.goodVersions.has(shader.id)) this.states.delete(shader.id);
      const state = this.states.get(shader.id) ?? { text: null, compiling: false, lastGood: undefined, problems: [] };
      this.states.set(shader.id, state);
      if (state.compiling || (state.text?.manifest === shader.manifest && state.text.source === shader.source))
        continue;
      state.text = shader;
      state.compiling = true;
      const compile = this.compile(shader, shadows, samples).then(async (result) => {
        state.problems = Array.isArray(result) ? result : [];
        const version = Array.isArray(result) ? !state.lastGood && this.goodVersions.get(shader.id) : shader;
        if (!version) return;
        const program = Array.isArray(result) ? await this.compile(version, shadows, samples) : result;
        if (Array.isArray(program) || this.states.get(shader.id) !== state) return;
        state.lastGood = program;
        this.goodVersions.set(shader.id, version);
      });
      this.services.tasks.start(compile.finally(() => Object.assign(state, { compiling: false })));
    }
    return new Map([...this.states].flatMap(([id, { lastGood }]) => (lastGood ? [[id, lastGood]] : [])));
  }

  /** Whether a shader has nothing to draw with yet, and may soon. */
  get awaitingFirstVersion(): boolean {
    return [...this.states.values()].some(({ compiling, lastGood }) => compiling && !lastGood);
  }

  problems(): Map<string, ShaderProblem[]> {
    return new Map([...this.states].flatMap(([id, { problems }]) => (problems.length > 0 ? [[id, problems]] : [])));
  }

  private async compile(
    shader: CustomShader,
    shadows: ShadowShader,
    samples: number,
  ): Promise<CompiledShader | ShaderProblem[]> {
    const { device, tier, tasks } = this.services;
    const composed = composeCustomProgram(shader, { cookies: tier.cookies, shadows });
    if (Array.isArray(composed)) return composed;

    // A mistake in the user's WGSL is not a fault of the device, so its validation error is caught here.
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ label: 'custom shader', code: composed.code });
    const [, { messages }] = await Promise.all([device.popErrorScope(), module.getCompilationInfo()]);
    const errors = locateErrors(messages, composed);
    if (errors.length > 0) return errors;

    const pipelines = new Pipelines(device, tasks);
    const program = {
      key: 'custom',
      standard: false,
      cutOut: true,
      module: () => module,
      pipelines,
      manifest: composed.manifest,
    };
    // Some mistakes, such as a binding that the layout lacks, show only when a pipeline is built.
    const trial = meshPipeline(this.services, program, {
      pass: 'color',
      cullMode: 'back',
      flipped: false,
      blended: false,
      samples,
    });
    await trial.done;
    return trial.error === undefined ? program : [{ part: 'source', line: 1, column: 1, message: trial.error }];
  }
}
