import type { Scene } from 'three';
import type { FaultCode, StageSummary, Step, Write } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Cure, Rig, Stage, Subject } from '../stage.ts';
import { type Call, replay } from './calls.ts';
import { cureThree } from './cures.ts';
import { isPunctual } from './lights.ts';
import { SceneReader } from './read.ts';
import { rigThree } from './rig.ts';
import type { Drawn, Light, Node, Renderer } from './types.ts';
import { writeThree } from './write.ts';

/** What all of a page's scenes share. */
export type Library = Pick<Drawn, 'revision' | 'cascades'>;

export class ThreeStage implements Stage {
  drawnAt = 0;
  /** The call that draws the scene for the user, and all the outermost calls of its frame. */
  main: Call;
  frame: Call[] = [];
  private readonly reader = new SceneReader();
  private readonly renderer: Renderer;
  private readonly render: Renderer['render'];
  private readonly library: Library;

  /** `render` draws without being noted as the page's own frame. */
  constructor(renderer: Renderer, render: Renderer['render'], library: Library, main: Call) {
    this.renderer = renderer;
    this.render = render;
    this.library = library;
    this.main = main;
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.domElement;
  }

  private get drawn(): Drawn & { scene: Scene & Node } {
    const { scene, camera } = this.main;
    const eye = (camera as { cameras?: (typeof camera)[] }).cameras?.[0];
    return { ...this.library, renderer: this.renderer, scene, camera: eye ?? camera };
  }

  summary(): StageSummary {
    const { scene, revision } = this.drawn;
    const lights: Light[] = [];
    scene.traverse((node) => isPunctual(node as Light) && lights.push(node as Light));
    return {
      ...{ engine: 'three.js', version: `0.${revision}`, fiber: !!scene.__r3f, name: scene.name },
      size: [this.canvas.width, this.canvas.height],
      lights: lights.length,
      shadowLights: lights.filter(({ castShadow }) => castShadow).length,
    };
  }

  read(out: Recorder): void {
    this.reader.read(out, this.drawn);
  }

  write(write: Write, subject: Subject): Step[] | null {
    return writeThree(this.drawn, write, subject);
  }

  cure(code: FaultCode, { owner }: Subject): Cure | null {
    return cureThree(this.drawn, code, owner);
  }

  redraw(): void {
    replay(this.renderer, this.render, this.frame, this.main);
    this.drawn.scene.__r3f?.root?.getState().invalidate();
  }

  async rig(): Promise<Rig> {
    const { renderer, render, canvas } = this;
    const viewport = [0, 0, canvas.width / renderer.getPixelRatio(), canvas.height / renderer.getPixelRatio()];
    const direct = { ...this.main, target: null, scissor: null, viewport };
    return rigThree(this.drawn, renderer, () => replay(renderer, render, [direct], direct));
  }
}
