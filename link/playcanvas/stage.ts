import { EditHistory } from '../edits.ts';
import type { FaultCode, StageSummary, Step, Write } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import type { Cure, Rig, Stage, Subject } from '../stage.ts';
import { SceneReader } from './read.ts';
import { drawStill, rigPlayCanvas } from './rig.ts';
import { lightsOf, Survey } from './survey.ts';
import { type App, UPDATE } from './types.ts';
import { curePlayCanvas, writePlayCanvas } from './write.ts';

export class PlayCanvasStage implements Stage {
  drawnAt = performance.now();
  private readonly app: App;
  private readonly reader = new SceneReader();
  private readonly history = new EditHistory();
  /** Shared by a run of writes, which may be thousands long. */
  private survey: Survey | undefined;

  constructor(app: App) {
    this.app = app;
    app.on('postrender', () => {
      this.drawnAt = performance.now();
    });
  }

  get canvas(): HTMLCanvasElement {
    return this.app.graphicsDevice.canvas;
  }

  summary(): StageSummary {
    const { canvas } = this;
    const lights = lightsOf(this.app);
    return {
      ...{ engine: 'PlayCanvas', version: canvas.dataset?.engine?.split(' ')[1] ?? '', fiber: false, name: '' },
      size: [canvas.width, canvas.height],
      lights: lights.length,
      shadowLights: lights.filter(({ castShadows }) => castShadows).length,
    };
  }

  read(out: Recorder): void {
    this.survey = undefined;
    this.reader.read(out, this.app);
  }

  write(write: Write, subject: Subject): Step[] | null {
    this.survey ??= new Survey(this.app);
    const steps = writePlayCanvas(this.survey, this.history, write, subject);
    // The pasted code would run before a frozen map is drawn.
    for (const light of steps ? this.survey.lights : [])
      if (light.shadowUpdateMode === UPDATE.none) light.shadowUpdateMode = UPDATE.thisFrame;
    return steps;
  }

  cure(code: FaultCode, { owner }: Subject): Cure | null {
    return curePlayCanvas(new Survey(this.app), code, owner);
  }

  redraw(): void {
    drawStill(this.app);
  }

  async rig(): Promise<Rig> {
    return rigPlayCanvas(new Survey(this.app));
  }
}
