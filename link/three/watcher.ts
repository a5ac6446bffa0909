import type { Camera, Scene } from 'three';
import type { EngineWatcher } from '../stage.ts';
import { trapProperty } from '../trap.ts';
import { type Call, likelihood, noteCall } from './calls.ts';
import { type Library, ThreeStage } from './stage.ts';
import type { Cascades, Renderer } from './types.ts';

/** The scenes that were drawn longest ago are forgotten, so that the link keeps few alive. */
const MAX_STAGES = 16;
/** A page that makes more calls than this in a frame is baking something, which need not be drawn again. */
const MAX_CALLS = 200;

/** Wraps `render`, to learn each scene's camera. A frame is the calls that one task makes. */
function watchRenderer(renderer: Renderer, library: Library, stages: Set<ThreeStage>): void {
  const { render } = renderer;
  const byScene = new WeakMap<Scene, ThreeStage>();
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
    const stage = byScene.get(scene) ?? new ThreeStage(renderer, renderUnseen, library, call);
    const rival = likelihood(renderer, stage.main);
    if (stage.frame === frame ? score <= rival : Math.floor(score) < Math.floor(rival)) return;
    byScene.set(scene, Object.assign(stage, { main: call, frame, drawnAt: performance.now() }));
    stages.delete(stage);
    stages.add(stage);
    if (stages.size > MAX_STAGES) stages.delete(stages.values().next().value as ThreeStage);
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
  const stages = new Set<ThreeStage>();
  let found = false;
  globals.__THREE_DEVTOOLS__ ??= new EventTarget();
  globals.__THREE_DEVTOOLS__.addEventListener('observe', (event) => {
    const renderer = (event as CustomEvent<Renderer>).detail;
    found = true;
    if (!renderer?.render || !renderer.domElement || !renderer.shadowMap) return;
    watchRenderer(renderer, { revision: Number.parseInt(globals.__THREE__ ?? '', 10), cascades }, stages);
  });
  // Nothing in a scene leads to the CSM that moves its lights.
  trapProperty('lightMargin', (csm) => 'updateFrustums' in csm && cascades.add(csm as Cascades));
  return { found: () => found, stages: () => [...stages] };
}
