import { EditHistory } from '../edits.ts';
import type { FaultCode, StageSummary, Step, Write } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Cure, Rig, Stage, Subject } from '../stage.ts';
import { drawSettled, refit } from './draw.ts';
import { SceneReader } from './read.ts';
import { rigBabylon } from './rig.ts';
import { generatorOf, isPunctual, lightsOf, Survey } from './survey.ts';
import type { Scene } from './types.ts';
import { cureBabylon, writeBabylon } from './write.ts';

export class BabylonStage implements Stage {
  drawnAt = performance.now();
  private readonly scene: Scene;
  private readonly reader = new SceneReader();
  private readonly history = new EditHistory();
  /** Shared by a run of writes to nodes, which may be thousands long. */
  private survey: Survey | undefined;
  private isWritten = false;

  constructor(scene: Scene) {
    this.scene = scene;
    scene.onAfterRenderObservable.add(() => {
      this.drawnAt = performance.now();
    });
  }

  get canvas(): HTMLCanvasElement {
    return this.scene.getEngine().getRenderingCanvas() as HTMLCanvasElement;
  }

  summary(): StageSummary {
    const engine = this.scene.getEngine();
    const lights = lightsOf(this.scene).filter(isPunctual);
    return {
      ...{ engine: 'Babylon.js', version: Reflect.get(engine.constructor, 'Version'), fiber: false, name: '' },
      size: [engine.getRenderWidth(true), engine.getRenderHeight(true)],
      lights: lights.length,
      shadowLights: lights.filter(generatorOf).length,
    };
  }

  read(out: Recorder): void {
    if (this.isWritten) refit(this.scene);
    this.isWritten = false;
    this.survey = undefined;
    this.reader.read(out, this.scene);
  }

  write(write: Write, subject: Subject): Step[] | null {
    const survey = this.survey ?? new Survey(this.scene);
    this.survey = write.target === 'node' ? survey : undefined;
    const steps = writeBabylon(survey, this.history, write, subject);
    this.isWritten = true;
    // The pasted code would run before a frozen map is drawn.
    if (steps) for (const light of survey.lights) generatorOf(light)?.getShadowMap()?.resetRefreshCounter();
    return steps;
  }

  cure(code: FaultCode, { owner }: Subject): Cure | null {
    return cureBabylon(this.scene, code, owner);
  }

  redraw(): Promise<void> {
    return drawSettled(this.scene);
  }

  rig(): Promise<Rig> {
    return rigBabylon(this.scene);
  }
}
