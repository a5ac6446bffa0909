import { Branches } from '../branches.ts';
import type { Recorder } from '../recorder.ts';
import type { App, Batch, Camera, Layer, Light, MeshInstance, Node } from './types.ts';

/** The ids of the Depth, Skybox, Immediate and UI layers. */
const OVERLAYS = [1, 2, 3, 4];

export const lightsOf = (app: App): Light[] => app.root.findComponents('light') as Light[];

const layersOf = (app: App, camera: Camera): Layer[] =>
  camera.layers.flatMap((id) => app.scene.layers.getLayerById(id) ?? []).filter(({ enabled }) => enabled);

/** Of the cameras that see a light, the one that fills most of the canvas. */
export function cameraOf(app: App): Camera | undefined {
  const worth = (camera: Camera): number => {
    const { rect, postEffects, renderTarget } = camera;
    const isOnScreen = !(postEffects.enabled ? postEffects.destinationRenderTarget : renderTarget);
    const seesLight = layersOf(app, camera).some((layer) => Reflect.get(layer, '_lights').length > 0);
    return rect.z * rect.w + (isOnScreen ? 2 : 0) + (seesLight ? 4 : 0);
  };
  return app.scene.layers.cameras.toSorted((a, b) => worth(b) - worth(a))[0];
}

/** The render or model component that made a mesh instance. A model's nodes lie under its entity. */
export function componentOf(instance: MeshInstance): { holder: Node; kind: 'render' | 'model' } | undefined {
  for (let holder: Node | null = instance.node; holder; holder = holder.parent)
    for (const kind of ['render', 'model'] as const)
      if (holder[kind]?.meshInstances?.includes(instance)) return { holder, kind };
  return undefined;
}

export const isInstance = (owner: Node | MeshInstance): owner is MeshInstance => 'node' in owner;

/** What takes a look at every mesh, and so is not worked out in every pass. */
export class Survey {
  readonly app: App;
  readonly camera: Camera | undefined;
  readonly layers: Layer[];
  readonly lights: Light[];
  /** A node with several mesh instances has each as a child. */
  readonly branches: Branches<Node | MeshInstance>;
  readonly instances = new Map<Node, MeshInstance[]>();
  /** The layers that draw each mesh instance, and that have it cast. A batch's stand for its members'. */
  readonly drawnIn = new Map<MeshInstance, Layer[]>();
  readonly castsIn = new Map<MeshInstance, Layer[]>();

  constructor(app: App, out?: Recorder) {
    this.app = app;
    this.camera = cameraOf(app);
    this.layers = this.camera ? layersOf(app, this.camera) : [];
    this.lights = lightsOf(app);
    this.branches = new Branches<Node | MeshInstance>((owner) =>
      isInstance(owner) ? owner.node : owner.parent === app.root ? null : owner.parent,
    );
    const batchList: Batch[] = Reflect.get(app, '_batcher')?._batchList ?? [];
    const batches = new Map<unknown, unknown[]>(
      batchList.map((batch) => [batch.meshInstance, batch.origMeshInstances]),
    );
    const note = (table: Map<MeshInstance, Layer[]>, layer: Layer, instances: unknown[]): void => {
      for (const instance of instances as MeshInstance[])
        for (const each of (batches.get(instance) ?? [instance]) as MeshInstance[])
          table.set(each, [...(table.get(each) ?? []), layer]);
    };
    for (const layer of new Set(app.scene.layers.layerList)) {
      if (this.layers.includes(layer) && !OVERLAYS.includes(layer.id)) note(this.drawnIn, layer, layer.meshInstances);
      note(this.castsIn, layer, layer.shadowCasters);
    }

    const all = new Set<MeshInstance>();
    app.root.forEach(({ render, model }: Node) => {
      for (const each of [...(render?.meshInstances ?? []), ...(model?.meshInstances ?? [])])
        all.add(each as MeshInstance);
    });
    for (const each of [...this.drawnIn.keys(), ...this.castsIn.keys()]) all.add(each);
    for (const instance of all) {
      const { node, material } = instance;
      if (!node || instance.screenSpace) continue;
      if (
        'emitter' in material ||
        Reflect.get(node, 'particlesystem') ||
        Reflect.get(instance, 'gsplatInstance') ||
        /splat/i.test(material.name)
      )
        out?.omit('Particles and Gaussian splats', node.name);
      else this.instances.set(node, [...(this.instances.get(node) ?? []), instance]);
    }
    for (const [node, instances] of this.instances)
      for (const owner of instances.length > 1 ? instances : [node]) this.branches.add(owner);
  }

  /** The mesh instance that a node of the capture shows. */
  instanceOf(owner: Node | MeshInstance): MeshInstance | undefined {
    const instances = isInstance(owner) ? [owner] : this.instances.get(owner);
    return instances?.length === 1 ? instances[0] : undefined;
  }
}
