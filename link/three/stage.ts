import type { Scene } from 'three';
import type { FaultCode, StageSummary, Step, Write } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Cure, Rig, Stage, Subject } from '../stage.ts';
import { cureThree } from './cures.ts';
import { isPunctual } from './lights.ts';
import { SceneReader } from './read.ts';
import { replay } from './replay.ts';
import { rigThree } from './rig.ts';
import type { Drawn, Light, Node } from './types.ts';
import type { Sighting } from './watcher.ts';
import { writeThree } from './write.ts';

export class ThreeStage implements Stage {
  private readonly reader = new SceneReader();
  private readonly sighting: Sighting;

  constructor(sighting: Sighting) {
    this.sighting = sighting;
  }

  get drawnAt(): number {
    return this.sighting.drawnAt;
  }

  get canvas(): HTMLCanvasElement {
    return this.sighting.renderer.domElement;
  }

  private get drawn(): Drawn & { scene: Scene & Node } {
    const { library, renderer, main } = this.sighting;
    const { scene, camera } = main;
    const eye = (camera as { cameras?: (typeof camera)[] }).cameras?.[0];
    return { ...library, renderer, scene, camera: eye ?? camera };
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
    const { renderer, render, frame, main } = this.sighting;
    replay(renderer, render, frame, main);
    this.drawn.scene.__r3f?.root?.getState().invalidate();
  }

  async rig(): Promise<Rig> {
    const { canvas } = this;
    const { renderer, render, main } = this.sighting;
    const viewport = [0, 0, canvas.width / renderer.getPixelRatio(), canvas.height / renderer.getPixelRatio()];
    const direct = { ...main, target: null, scissor: null, viewport };
    return rigThree(this.drawn, renderer, () => replay(renderer, render, [direct], direct));
  }
}
