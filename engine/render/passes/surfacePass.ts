import { clipFromWorld } from '../../math/frustum.ts';
import { cropProjection, type Rect } from '../../math/rect.ts';
import type { Mat4 } from '../../math/vectors.ts';
import { SURFACE_ATTRIBUTES } from '../../shaders/mesh/meshProgram.ts';
import type { Casting } from '../../shadows/casting.ts';
import { PLAIN_CASTING } from '../../shadows/casting.ts';
import { DEPTH_FORMAT, SURFACE_FORMAT } from '../device/layouts.ts';
import { compiled } from '../device/pipelines.ts';
import type { Lighting } from '../frame/lighting.ts';
import { bindLighting } from '../frame/lighting.ts';
import { VIEW_INDEX, type ViewSetup } from '../frame/viewBuffer.ts';
import type { Drawables } from '../materials/batchDraws.ts';
import { batchDraws } from '../materials/batchDraws.ts';
import { casterFlags, SHOWN } from '../world/world.ts';
import type { PassContext } from './passContext.ts';

/** Two `rgba32uint` textures, which the caller destroys. Floats are stored as their bits. */
export interface Surfaces {
  /** The position relative to the frame's origin, and the instance's index plus one; zero where there is no surface. */
  place: GPUTexture;
  /** See `SURFACE_ATTRIBUTES`. */
  values: GPUTexture;
}

/** All that the pass draws into. */
export interface SurfaceTargets extends Surfaces {
  depth: GPUTexture;
}

export function createSurfaceTargets(device: GPUDevice, width: number, height: number): SurfaceTargets {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
  const create = (format: GPUTextureFormat): GPUTexture =>
    device.createTexture({ label: 'surfaces', size: [width, height], format, usage });
  return { place: create(SURFACE_FORMAT), values: create(SURFACE_FORMAT), depth: create(DEPTH_FORMAT) };
}

export interface SurfaceQuery {
  /** It has reversed depth. */
  view: ViewSetup;
  /** By default, the whole view. */
  rect?: Rect;
  castersOnly?: boolean;
  /** Textures of the right size to draw into, in place of new ones. */
  into?: SurfaceTargets;
  /** In place of the frame's own. */
  lighting?: Lighting;
}

/** Submits at once. */
export type SurfaceDrawer = (query: SurfaceQuery) => Surfaces;

/**
 * Compiles a pass that draws the surface at the centre of each pixel, with no anti-aliasing. A see-through surface counts
 * where it is opaque enough to cast. `pixel` draws a single pixel as a row, with a column for each of its attributes.
 * Given a `casting`, it draws the faces that a shadow map would, and not those that the picture shows.
 */
export async function compileSurfacePass(
  { services, world, lists, views }: PassContext,
  drawables: Drawables,
  kind: 'surface' | 'pixel',
  casting?: Casting,
): Promise<(query: SurfaceQuery & { lighting: Lighting }) => Surfaces> {
  const { device } = services;
  const draws = batchDraws(services, drawables, kind, casting ?? null);
  await Promise.all([...new Set(draws.map(({ pipeline }) => pipeline))].map(compiled));

  return ({ view, rect = { x: 0, y: 0, width: view.width, height: view.height }, castersOnly, into, lighting }) => {
    const crop = (projection: Mat4): Mat4 => cropProjection(projection, rect, view.width, view.height);
    views.write(
      VIEW_INDEX.inspection,
      { ...view, clipFromWorld: crop(view.clipFromWorld), corner: [rect.x, rect.y] },
      world.origin,
    );
    const runs = lists.cull(
      crop(clipFromWorld(view.frustum)),
      castersOnly ? casterFlags(casting ?? PLAIN_CASTING) : SHOWN,
    );
    lists.upload();

    const copies = kind === 'pixel' ? SURFACE_ATTRIBUTES.length : 1;
    const { place, values, depth } = into ?? createSurfaceTargets(device, rect.width * copies, rect.height);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [place, values].map((texture) => ({
        view: texture.createView(),
        loadOp: 'clear',
        storeOp: 'store',
      })),
      depthStencilAttachment: {
        view: depth.createView(),
        depthLoadOp: 'clear',
        depthClearValue: 0,
        depthStoreOp: 'discard',
      },
    });
    // As in a shadow pass, a custom shader's cut-out sees neutral shadows.
    bindLighting(pass, lighting, VIEW_INDEX.inspection, casting ? 'neutral' : 'real');
    for (let column = 0; column < copies; column++) {
      pass.setViewport(column, 0, rect.width, rect.height, 0, 1);
      pass.setScissorRect(column, 0, rect.width, rect.height);
      lists.record(pass, runs, draws, { draws: 0, triangles: 0 });
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
    if (!into) depth.destroy();
    return { place, values };
  };
}
