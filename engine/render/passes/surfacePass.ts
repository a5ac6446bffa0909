import { clipFromWorld } from '../../math/frustum.ts';
import { cropProjection, type Rect } from '../../math/rect.ts';
import type { Settings } from '../../scene/schema.ts';
import { SURFACE_ATTRIBUTES } from '../../shaders/mesh/meshProgram.ts';
import { DEPTH_FORMAT, SURFACE_FORMAT } from '../device/layouts.ts';
import { compiled } from '../device/pipelines.ts';
import type { DrawnFrame } from '../frame/drawnFrame.ts';
import { VIEW_INDEX, type ViewSetup } from '../frame/frameBindings.ts';
import { batchDraws } from '../visibility/drawLists.ts';
import { SHOWN } from '../world/world.ts';

/** Two `rgba32uint` textures, which the caller destroys. Floats are stored as their bits. */
export interface Surfaces {
  /** The position relative to the frame's origin, and the instance's slot plus one; zero where there is no surface. */
  place: GPUTexture;
  /** See `SURFACE_ATTRIBUTES`. */
  values: GPUTexture;
}

/** Submits at once. `view` has reversed depth, and `mask` picks the instances, as in `DrawLists.cull`. */
export type SurfaceDrawer = (view: ViewSetup, rect: Rect, mask?: number) => Surfaces;

/**
 * Draws the surface at the centre of each pixel of a frame's view, with no anti-aliasing. A see-through surface counts
 * where it is opaque enough to cast.
 */
export async function drawSurfaces(drawn: DrawnFrame): Promise<Surfaces> {
  const { view } = drawn;
  return (await surfaceDrawer(drawn, 'surface'))(view, { x: 0, y: 0, width: view.width, height: view.height });
}

/**
 * Compiles a surface pass. `pixel` draws a single pixel as a row, with a column for each of its attributes.
 * Given a `casterSide`, it draws the faces that a shadow map would, and not those that the picture shows.
 */
export async function surfaceDrawer(
  drawn: DrawnFrame,
  kind: 'surface' | 'pixel',
  casterSide?: Settings['casterSide'],
): Promise<SurfaceDrawer> {
  const { resources, scene, prepared, signal } = drawn;
  const { services, world, geometry, lists, frame } = resources;
  const { device } = services;
  signal.throwIfAborted();
  const { batches } = world.batching;
  const draws = batchDraws(services, geometry, batches, prepared.materials, kind, scene.settings, casterSide);
  await Promise.all([...new Set(draws.map(({ pipeline }) => pipeline))].map(compiled));

  return (view, rect, mask = SHOWN) => {
    signal.throwIfAborted();
    frame.writeView(
      VIEW_INDEX.inspection,
      { ...view, clipFromWorld: cropProjection(view.clipFromWorld, rect, view.width, view.height) },
      world.origin,
    );
    const runs = lists.cull(cropProjection(clipFromWorld(view.frustum), rect, view.width, view.height), mask);
    lists.upload();

    const copies = kind === 'pixel' ? SURFACE_ATTRIBUTES.length : 1;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
    const create = (format: GPUTextureFormat): GPUTexture =>
      device.createTexture({ label: 'surfaces', size: [rect.width * copies, rect.height], format, usage });
    const [place, values, depth] = [create(SURFACE_FORMAT), create(SURFACE_FORMAT), create(DEPTH_FORMAT)];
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
    frame.bind(pass, VIEW_INDEX.inspection, casterSide ? resources.shadows.neutral : resources.shadows.group);
    for (let column = 0; column < copies; column++) {
      pass.setViewport(column, 0, rect.width, rect.height, 0, 1);
      pass.setScissorRect(column, 0, rect.width, rect.height);
      lists.record(pass, runs, draws, { draws: 0, triangles: 0 });
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
    depth.destroy();
    return { place, values };
  };
}
