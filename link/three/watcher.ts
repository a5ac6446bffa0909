import type { Camera, Scene } from 'three';
import type { EngineWatcher } from '../stage.ts';
import { stageLoader } from '../stageLoader.ts';
import { trapProperty } from '../trap.ts';
import { type Call, likelihood, noteCall } from './calls.ts';
import type { Cascades, Drawn, Renderer } from './types.ts';

/** A scene, as the page last drew it. */
export interface Sighting {
  renderer: Renderer;
  /** Draws without being noted as the page's own frame. */
  render: Renderer['render'];
  library: Pick<Drawn, 'revision' | 'cascades'>;
  /** The call that draws the scene for the user, and all the outermost calls of its frame. */
  main: Call;
  frame: Call[];
  drawnAt: number;
}

/** The scenes that were drawn longest ago are forgotten, so that the link keeps few alive. */
const MAX_SCENES = 16;
/** A page that makes more calls than this in a frame is baking something, which need not be drawn again. */
const MAX_CALLS = 200;

/** Wraps `render`, to learn each scene's camera. A frame is the calls that one task makes. */
function watchRenderer(renderer: Renderer, library: Sighting['library'], sightings: Set<Sighting>): void {
  const { render } = renderer;
  const byScene = new WeakMap<Scene, Sighting>();
  const open: Scene[] = [];
  let frame: Call[] | undefined;
  let replaying = false;

  const renderUnseen: Renderer['render'] = (scene, camera) => {
    replaying = true;
    try {
      render.call(renderer, scene, camera);
    } finally {
      replaying = false;
    }
  };

  function note(scene: Scene, camera: Camera): void {
    if (!frame) queueMicrotask(() => (frame = undefined));
    frame ??= [];
    const call = noteCall(renderer, scene, camera, open.includes(scene));
    if (open.length === 0 && frame.length < MAX_CALLS) frame.push(call);
    const score = scene.isScene ? likelihood(renderer, call) : 0;
    if (score === 0) return;
    const sighting = byScene.get(scene) ?? {
      renderer,
      render: renderUnseen,
      library,
      main: call,
      frame: [],
      drawnAt: 0,
    };
    const rival = likelihood(renderer, sighting.main);
    if (sighting.frame === frame ? score <= rival : Math.floor(score) < Math.floor(rival)) return;
    byScene.set(scene, Object.assign(sighting, { main: call, frame, drawnAt: performance.now() }));
    sightings.delete(sighting);
    sightings.add(sighting);
    if (sightings.size > MAX_SCENES) sightings.delete(sightings.values().next().value as Sighting);
  }

  renderer.render = function (this: Renderer, scene, camera, ...rest) {
    if (!replaying && scene && camera?.isCamera) note(scene as Scene, camera);
    open.push(scene as Scene);
    try {
      return render.call(this, scene, camera, ...rest);
    } finally {
      open.pop();
    }
  };
}

/** three.js announces each renderer to the global `__THREE_DEVTOOLS__`, in minified builds too. */
export function watchThree(): EngineWatcher {
  const globals = globalThis as { __THREE_DEVTOOLS__?: EventTarget; __THREE__?: string };
  const cascades = new Set<Cascades>();
  const sightings = new Set<Sighting>();
  const stagesOf = stageLoader<Sighting>(async () => (await import('./stage.ts')).ThreeStage);
  let found = false;
  globals.__THREE_DEVTOOLS__ ??= new EventTarget();
  globals.__THREE_DEVTOOLS__.addEventListener('observe', (event) => {
    const renderer = (event as CustomEvent<Renderer>).detail;
    found = true;
    if (!renderer?.render || !renderer.domElement || !renderer.shadowMap) return;
    watchRenderer(renderer, { revision: Number.parseInt(globals.__THREE__ ?? '', 10), cascades }, sightings);
  });
  // Nothing in a scene leads to the CSM that moves its lights.
  trapProperty('lightMargin', (csm) => 'updateFrustums' in csm && cascades.add(csm as Cascades));
  return { found: () => found, stages: () => stagesOf([...sightings]) };
}
