import { cached } from '../../cache/cached.ts';
import { WIREFRAME_WGSL } from '../../shaders/mesh/viewAids.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { BatchDraw } from '../materials/batchDraws.ts';
import { ALPHA_BLEND } from '../materials/meshPipelines.ts';
import { type MeshPlaces, VERTEX_BUFFERS } from '../world/geometry.ts';

/** The batches drawn as lines, with an index buffer that has two indices for each one of the triangles'. */
export type Wireframe = BatchDraw[];

export function wireframePipeline({ pipelines, layouts }: Services, samples: number): Task<GPURenderPipeline> {
  return pipelines.render(`wireframe, ${samples}×`, () => {
    const module = pipelines.module('wireframe', () => WIREFRAME_WGSL);
    return {
      layout: layouts.pipeline(layouts.empty),
      vertex: { module, buffers: VERTEX_BUFFERS.slice(0, 2) },
      fragment: { module, targets: [{ format: LIGHT_FORMAT, blend: ALPHA_BLEND }] },
      primitive: { topology: 'line-list' },
      multisample: { count: samples },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'greater-equal' },
    };
  });
}

/** Holds the edges' index buffer for as long as the wireframe is on. */
export class Edges {
  private readonly run = { indices: cached(uploadEdges), wireframe: cached(wireframeOf) };
  private indices: GPUBuffer | undefined;

  /** Undefined if the edges do not fit in the adapter's largest buffer. */
  hold(services: Services, places: MeshPlaces, draws: BatchDraw[], samples: number): Wireframe | undefined {
    const indices = this.run.indices(services.device, places);
    if (indices !== this.indices) this.indices?.destroy();
    this.indices = indices;
    return indices && this.run.wireframe(services, indices, draws, samples);
  }

  release(): void {
    if (!this.indices) return;
    this.indices.destroy();
    this.indices = undefined;
    this.run.indices = cached(uploadEdges);
  }
}

function uploadEdges(device: GPUDevice, places: MeshPlaces): GPUBuffer | undefined {
  const count = [...places].reduce((end, [mesh, { firstIndex }]) => Math.max(end, firstIndex + mesh.indices.length), 1);
  if (count * 8 > device.limits.maxBufferSize) return undefined;
  const usage = GPUBufferUsage.INDEX;
  const buffer = device.createBuffer({ label: 'edges', size: count * 8, usage, mappedAtCreation: true });
  const edges = new Uint32Array(buffer.getMappedRange());
  for (const [{ indices }, { firstIndex }] of places) {
    for (let i = 0; i < indices.length; i++) {
      edges[2 * (firstIndex + i)] = indices[i];
      edges[2 * (firstIndex + i) + 1] = indices[i % 3 === 2 ? i - 2 : i + 1];
    }
  }
  buffer.unmap();
  return buffer;
}

function wireframeOf(services: Services, indices: GPUBuffer, triangles: BatchDraw[], samples: number): Wireframe {
  const shared = { indices, pipeline: wireframePipeline(services, samples), group: services.layouts.emptyGroup };
  return triangles.map((draw) => ({
    ...draw,
    ...shared,
    indexCount: 2 * draw.indexCount,
    firstIndex: 2 * draw.firstIndex,
  }));
}
