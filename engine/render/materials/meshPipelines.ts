import { EVERY_LIGHT } from '../../shaders/lighting/lighting.ts';
import { meshProgramWgsl, type ProgramFeatures, perPixelWgsl } from '../../shaders/mesh/meshProgram.ts';
import { SOLID_CASTER_WGSL } from '../../shaders/mesh/positions.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT, SURFACE_FORMAT } from '../device/layouts.ts';
import type { Pipelines } from '../device/pipelines.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { VERTEX_BUFFERS } from '../world/geometry.ts';

/** The entry points of a mesh program: the picture, that with view aids, a shadow map, a debug view, every pixel's surface, one pixel's surface. */
export type MeshPass = 'color' | 'aided' | 'coverage' | 'debug' | 'surface' | 'pixel';

export const isLit = (pass: MeshPass): boolean => pass === 'color' || pass === 'aided';

/** A shader module for meshes, and the cache that its pipelines live in, which goes when a custom shader is replaced. */
export interface MeshProgram {
  key: string;
  standard: boolean;
  /** Without a cut-out, shadow passes need neither this program nor a fragment stage. */
  cutOut: boolean;
  module(): GPUShaderModule;
  /** What a built-in program is made from. */
  features?: ProgramFeatures;
  /** Values for the fragment stage's overrides. */
  constants?: Record<string, number>;
  pipelines: Pipelines;
}

export interface MeshState {
  pass: MeshPass;
  cullMode: GPUCullMode;
  flipped: boolean;
  /** In a shadow map: as `Casting.cutsByTexture`. */
  byTexture?: boolean;
  blended: boolean;
  samples: number;
  /** False draws a cut-out whole, in a shadow map or a surface pass. */
  cutOut?: boolean;
  /** For a shadow map. See `Casting`. */
  depthBias?: number;
  slopeBias?: number;
  inset?: boolean;
}

/** What sets apart the pipelines of casters that need only their positions. */
export interface CasterState extends Pick<MeshState, 'cullMode' | 'flipped' | 'depthBias' | 'slopeBias'> {
  /** It is drawn into the picture's depth pre-pass, and not a map. */
  occluder?: boolean;
}

export const casterKey = ({ cullMode, flipped, depthBias = 0, slopeBias = 0 }: CasterState): string =>
  `cull ${cullMode} ${flipped ? 'cw' : 'ccw'}, bias ${depthBias} ${slopeBias}`;

export function casterStages({ cullMode, flipped, depthBias = 0, slopeBias = 0 }: CasterState): {
  primitive: GPUPrimitiveState;
  depthStencil: GPUDepthStencilState;
} {
  return {
    primitive: { cullMode, frontFace: flipped ? 'cw' : 'ccw' },
    depthStencil: {
      format: DEPTH_FORMAT,
      depthWriteEnabled: true,
      depthCompare: 'less',
      depthBias,
      depthBiasSlopeScale: slopeBias,
    },
  };
}

/** The picture's depth is reversed. */
export const VIEW_DEPTH: GPUDepthStencilState = {
  format: DEPTH_FORMAT,
  depthWriteEnabled: true,
  depthCompare: 'greater',
};

export const ALPHA_BLEND: GPUBlendState = {
  color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
};

export function builtInProgram(
  { pipelines }: Services,
  features: ProgramFeatures,
  lightLoop = EVERY_LIGHT,
): MeshProgram {
  const { shadows, ...flags } = features;
  const named = Object.entries(flags).flatMap(([name, value]) =>
    value ? [value === true ? name : `${value} ${name}`] : [],
  );
  const ownLoop = lightLoop !== EVERY_LIGHT;
  const key = [shadows.key, ...named, ...(ownLoop ? [lightLoop.key] : [])].join(', ');
  const { standard, cutOut } = features;
  return {
    key,
    standard,
    cutOut,
    features,
    pipelines,
    module: () =>
      pipelines.module(`mesh (${key})`, () => meshProgramWgsl(features, ownLoop ? perPixelWgsl(lightLoop) : undefined)),
  };
}

export function meshPipeline(services: Services, program: MeshProgram, state: MeshState): Task<GPURenderPipeline> {
  const { pass, cullMode, cutOut = program.cutOut, depthBias = 0, slopeBias = 0, inset = false } = state;
  const { layouts, pipelines } = services;
  const { primitive, depthStencil: shadowDepth } = casterStages(state);
  const offsets = pass === 'coverage' ? `, bias ${depthBias} ${slopeBias}${inset ? ', inset' : ''}` : '';

  if (pass === 'coverage' && !cutOut && !inset) {
    return pipelines.render(`solid caster, ${casterKey(state)}`, () => ({
      layout: layouts.pipeline(layouts.empty),
      vertex: {
        module: pipelines.module('solid caster', () => SOLID_CASTER_WGSL),
        buffers: VERTEX_BUFFERS.slice(0, 2),
      },
      primitive,
      depthStencil: shadowDepth,
    }));
  }

  const inPicture = isLit(pass) || pass === 'debug';
  const blended = state.blended && isLit(pass);
  const whole = program.cutOut && !cutOut;
  const count = inPicture ? state.samples : 1;
  const key = `${pass} (${program.key}), cull ${cullMode} ${primitive.frontFace}, ${count}×${blended ? ', blended' : ''}${offsets}${whole ? ', whole' : ''}${state.byTexture ? ', by texture' : ''}`;
  return program.pipelines.render(key, () => {
    const module = program.module();
    const surfaceTargets: GPUColorTargetState[] =
      pass === 'coverage' ? [] : [{ format: SURFACE_FORMAT }, { format: SURFACE_FORMAT }];
    return {
      layout: layouts.pipeline(layouts.material(program.standard).layout),
      vertex: {
        module,
        entryPoint: inset && pass === 'coverage' ? 'insetVertexMain' : 'vertexMain',
        buffers: VERTEX_BUFFERS,
      },
      fragment: {
        module,
        entryPoint: `${pass}Main`,
        constants: {
          ...program.constants,
          ...(whole && { drawnWhole: 1 }),
          ...(state.byTexture && { cutByTexture: 1 }),
        },
        targets: inPicture ? [{ format: LIGHT_FORMAT, blend: blended ? ALPHA_BLEND : undefined }] : surfaceTargets,
      },
      primitive,
      multisample: { count },
      depthStencil: pass === 'coverage' ? shadowDepth : { ...VIEW_DEPTH, depthWriteEnabled: !blended },
    };
  });
}
