import { prune } from '../../cache/prune.ts';
import type { CustomShader } from '../../scene/schema.ts';
import { locateErrors } from '../../shaders/custom/compilerErrors.ts';
import { type CustomProgram, composeCustomProgram } from '../../shaders/custom/customProgram.ts';
import { type Manifest, problemAt, type ShaderProblem } from '../../shaders/custom/manifest.ts';
import type { HlslCompiler } from '../../shaders/hlsl/compiler.ts';
import type { ShadowShader } from '../../shaders/shadow/shadowShader.ts';
import { Pipelines } from '../device/pipelines.ts';
import type { Services } from '../device/services.ts';
import { type MeshProgram, meshPipeline } from './meshPipelines.ts';

export interface CompiledShader extends MeshProgram {
  manifest: Manifest;
}

/** One go at compiling a text. */
interface Attempt {
  shader: CustomShader;
  shadows: ShadowShader;
  samples: number;
  /** The HLSL compiler's count of retries when it began. */
  retries: number | undefined;
  /** Aborted once its result is no longer wanted. */
  controller: AbortController;
  /** `slow` has taken too long to hold the picture back for. */
  state: 'running' | 'slow' | 'done';
}

interface ShaderState {
  attempt: Attempt | null;
  lastGood: CompiledShader | undefined;
  problems: ShaderProblem[];
}

/** While HLSL takes longer than this to become WGSL, a shader with no good version is drawn as Classic. */
const HOLD_PICTURE_MS = 3000;
/** WebGPU cannot be interrupted, so after this long its answer is given up on. */
const PIPELINE_LIMIT_MS = 170_000;

const sameText = (a: CustomShader, b: CustomShader): boolean =>
  a.language === b.language && a.manifest === b.manifest && a.source === b.source;

/** Compiles the scene's custom shaders as they are edited, one attempt at a time each, and keeps the last good version. */
export class CustomShaders {
  private readonly states = new Map<string, ShaderState>();
  /** The rules that they are compiled with. */
  private shadows: ShadowShader | undefined;
  private readonly services: Services;
  private readonly goodVersions: Map<string, CustomShader>;
  private readonly hlsl: HlslCompiler | undefined;

  constructor(services: Services, goodVersions = new Map<string, CustomShader>(), hlsl?: HlslCompiler) {
    this.services = services;
    this.goodVersions = goodVersions;
    this.hlsl = hlsl;
  }

  /** Returns the version of each shader that draws, by id. */
  update(shaders: readonly CustomShader[], shadows: ShadowShader, samples: number): Map<string, CompiledShader> {
    if (shadows !== this.shadows) this.destroy();
    this.shadows = shadows;
    const enabled = new Map(shaders.filter((shader) => shader.enabled).map((shader) => [shader.id, shader]));
    prune(this.states, enabled, ({ attempt }) => attempt?.controller.abort());
    prune(this.goodVersions, enabled);
    const retries = this.hlsl?.retries;
    for (const shader of enabled.values()) {
      if (this.states.get(shader.id)?.lastGood && !this.goodVersions.has(shader.id)) this.states.delete(shader.id);
      const state = this.states.get(shader.id) ?? { attempt: null, lastGood: undefined, problems: [] };
      this.states.set(shader.id, state);
      const last = state.attempt;
      const edited = !last || !sameText(last.shader, shader);
      const unanswered = state.problems.some((problem) => problem.unanswered);
      if (last && last.state !== 'done') {
        if (edited) last.controller.abort();
      } else if (edited || last.controller.signal.aborted || (unanswered && last.retries !== retries)) {
        const attempt: Attempt = {
          shader,
          shadows,
          samples,
          retries,
          controller: new AbortController(),
          state: 'running',
        };
        state.attempt = attempt;
        this.services.tasks.start(this.run(attempt, state).finally(() => Object.assign(attempt, { state: 'done' })));
      }
    }
    return new Map([...this.states].flatMap(([id, { lastGood }]) => (lastGood ? [[id, lastGood]] : [])));
  }

  /** Whether a shader has nothing to draw with yet, and may soon. */
  get awaitingFirstVersion(): boolean {
    return [...this.states.values()].some(({ attempt, lastGood }) => attempt?.state === 'running' && !lastGood);
  }

  problems(): Map<string, ShaderProblem[]> {
    return new Map([...this.states].flatMap(([id, { problems }]) => (problems.length > 0 ? [[id, problems]] : [])));
  }

  destroy(): void {
    prune(this.states, new Set(), ({ attempt }) => attempt?.controller.abort());
  }

  private async run(attempt: Attempt, state: ShaderState): Promise<void> {
    const { shader, controller } = attempt;
    const result = await this.compile(shader, attempt);
    if (Array.isArray(result) && controller.signal.aborted) return;
    state.problems = Array.isArray(result) ? result : [];
    const version = Array.isArray(result) ? !state.lastGood && this.goodVersions.get(shader.id) : shader;
    if (!version) return;
    const program = Array.isArray(result) ? await this.compile(version, attempt) : result;
    if (Array.isArray(program) || this.states.get(shader.id) !== state) return;
    state.lastGood = program;
    this.goodVersions.set(shader.id, version);
  }

  private async compile(shader: CustomShader, attempt: Attempt): Promise<CompiledShader | ShaderProblem[]> {
    const lighting = { cookies: this.services.tier.cookies, shadows: attempt.shadows };
    const composed =
      shader.language === 'hlsl' ? await this.fromHlsl(shader, attempt) : composeCustomProgram(shader, lighting);
    if (Array.isArray(composed)) return composed;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const overdue = new Promise<ShaderProblem[]>((resolve) => {
      const message = `The GPU’s driver did not finish compiling this shader in ${PIPELINE_LIMIT_MS / 1000} s.`;
      timer = setTimeout(resolve, PIPELINE_LIMIT_MS, [problemAt(1, message)]);
    });
    return Promise.race([this.build(composed, attempt.samples), overdue]).finally(() => clearTimeout(timer));
  }

  private async fromHlsl(shader: CustomShader, attempt: Attempt): Promise<CustomProgram | ShaderProblem[]> {
    const { tier, tasks } = this.services;
    if (!this.hlsl) return [problemAt(1, 'The renderer was given no HLSL compiler, in its "hlsl" option.')];
    const timer = setTimeout(() => {
      attempt.state = 'slow';
      // A task that ends asks for a frame.
      tasks.start(Promise.resolve());
    }, HOLD_PICTURE_MS);
    try {
      const { composeHlslProgram } = await import('../../shaders/hlsl/translate.ts');
      const lighting = { cookies: tier.cookies, shadows: attempt.shadows };
      return await composeHlslProgram(shader, lighting, this.hlsl, attempt.controller.signal);
    } catch (error) {
      return [problemAt(1, `HLSL could not be compiled. ${(error as Error).message}`)];
    } finally {
      clearTimeout(timer);
    }
  }

  private async build(composed: CustomProgram, samples: number): Promise<CompiledShader | ShaderProblem[]> {
    const { device, tasks } = this.services;
    // A mistake in the user's WGSL is not a fault of the device, so its validation error is caught here.
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ label: 'custom shader', code: composed.code });
    const [, { messages }] = await Promise.all([device.popErrorScope(), module.getCompilationInfo()]);
    const errors = locateErrors(messages, composed);
    if (errors.length > 0) return errors.map((error) => composed.toSource?.(error) ?? error);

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
    return trial.error === undefined ? program : [problemAt(1, trial.error)];
  }
}
