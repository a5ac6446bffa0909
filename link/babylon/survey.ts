import { Branches } from '../branches.ts';
import type { Recorder } from '../recorder.ts';
import { isGammaLit, isSky, isUnlit } from './material.ts';
import { COUNTER_CLOCKWISE, windingOf, worldSign } from './space.ts';
import type { Camera, Generator, Light, Material, Mesh, Node, Scene } from './types.ts';

/** By `getTypeID()`. */
export const LIGHT_TYPES = ['point', 'directional', 'spot'];

export const isPunctual = (light: Light): boolean => light.getTypeID() < LIGHT_TYPES.length;
export const lightsOf = (scene: Scene): Light[] => scene.lights as Light[];
export const hasGeometry = (node: Node): node is Mesh => !!(node as Mesh).subMeshes?.length;
export const materialsOf = (mesh: Mesh): (Material | null)[] => mesh.subMeshes?.map((part) => part.getMaterial()) ?? [];

/** The camera with the largest viewport on the canvas. */
export function cameraOf(scene: Scene): Camera | undefined {
  const area = ({ viewport, outputRenderTarget }: Camera): number =>
    outputRenderTarget ? 0 : viewport.width * viewport.height;
  const [largest] = scene.activeCameras?.toSorted((a, b) => area(b) - area(a)) ?? [];
  return largest ?? scene.activeCamera ?? scene.frameGraph?.findMainCamera() ?? undefined;
}

export const generatorOf = (light: Light): Generator | null =>
  (light.getShadowGenerator(cameraOf(light.getScene())) ?? light.getShadowGenerator()) as Generator | null;

/** With no list, a map draws whatever the camera does. */
export const renderListOf = (generator: Generator): Mesh[] =>
  (generator.getShadowMap()?.renderList ?? generator.getLight().getScene().meshes).filter(Boolean) as Mesh[];

/** What takes a look at every mesh, and so is not worked out in every pass. */
export class Survey {
  readonly scene: Scene;
  readonly branches = new Branches<Node>(({ parent }) => (parent?.getClassName() === 'Bone' ? null : parent));
  /** For each of those nodes, −1 if its own space is mirrored. */
  readonly signs: number[];
  /** For each, whether it has thin instances. */
  readonly thin: boolean[];
  /** The generators that draw, or all of them if none does. */
  readonly generators: Generator[];
  /** A scene here has one flag for all lights, so this is every mesh that casts for any. */
  readonly casters: Set<Mesh>;
  /** In the order in which meshes take them. A light that is enabled again goes last. */
  readonly lights: Light[];
  readonly lit: { mesh: Mesh; material: Material }[] = [];
  /** Most lit meshes have a material like StandardMaterial. */
  readonly gammaLit: boolean;

  constructor(scene: Scene, out?: Recorder) {
    this.scene = scene;
    for (const mesh of scene.meshes as Mesh[]) {
      if (!hasGeometry(mesh) || mesh.isBlocked) continue;
      const [material] = materialsOf(mesh);
      if (isSky(mesh, material)) out?.omit('The sky', mesh.name);
      else {
        this.branches.add(mesh);
        if (material && !isUnlit(material) && mesh.isVisible && mesh.isEnabled()) this.lit.push({ mesh, material });
      }
    }
    this.signs = this.branches.nodes.map((node) => this.signOf(node));
    this.thin = this.branches.nodes.map((node) => !!(node as Mesh).hasThinInstances);
    this.gammaLit = 2 * this.lit.filter(({ material }) => isGammaLit(material)).length > this.lit.length;

    const longest = this.lit.reduce<Node[]>(
      (most, { mesh }) => (mesh.lightSources.length > most.length ? mesh.lightSources : most),
      [],
    );
    const taken = [...longest] as Light[];
    this.lights = lightsOf(scene).map((light) => (longest.includes(light) ? (taken.shift() as Light) : light));

    const all = this.lights.flatMap((light) => generatorOf(light) ?? []);
    const drawing = all.filter((generator) => generator.getLight().isEnabled() && generator.getLight().shadowEnabled);
    this.generators = drawing.length > 0 ? drawing : all;
    this.casters = new Set(this.generators.flatMap(renderListOf));
  }

  signOf(node: Node): number {
    const keeps = hasGeometry(node)
      ? windingOf(node.sourceMesh ?? node, materialsOf(node)[0]) !== COUNTER_CLOCKWISE
      : node.getWorldMatrix().determinant() < 0;
    return keeps ? 1 : worldSign(this.scene);
  }
}
