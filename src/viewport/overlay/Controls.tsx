import { useStore } from '@react-three/fiber';
import { type ReactNode, useEffect } from 'react';
import { type Object3D, WebGLRenderer } from 'three';
import type { Camera } from '../../../engine/index.ts';
import type { ClickTool } from '../../editor/clickTool.ts';
import { useDocument, useScene } from '../../editor/document.ts';
import { getSelection, useSelection } from '../../editor/selection.ts';
import { getViewCamera, useView } from '../../editor/view.ts';
import { createLens, lensFor } from '../camera/lens.ts';
import { createOrbit } from '../camera/orbit.ts';
import { Gizmo } from '../gizmo/gizmo.ts';
import { attachPointer } from './pointer.ts';

interface ControlsProps {
  element: HTMLElement;
  clickTools: readonly ClickTool[];
}

function showsAnything(object: Object3D): boolean {
  return object.visible && ('geometry' in object || object.children.some(showsAnything));
}

/** Keeps fiber's camera and the gizmo in step with the stores, outside React, and hands them the pointer. */
export function Controls({ element, clickTools }: ControlsProps): ReactNode {
  const fiber = useStore();
  const frozenProjection = useView(({ viewCamera }) => viewCamera?.projection);
  const projection = useScene(({ camera }) => frozenProjection ?? camera.projection);
  useEffect(() => {
    const { gl, scene, invalidate } = fiber.getState();
    // `manual` stops fiber from setting the projection when the canvas is resized.
    const lens = Object.assign(createLens(projection), { manual: true });
    fiber.setState({ camera: lens });
    const gizmo = new Gizmo(lens, () => invalidate());
    const abort = new AbortController();
    attachPointer({ element, lens, gizmo, clickTools }, abort.signal);
    const orbit = createOrbit(lens, element, abort.signal);
    scene.add(gizmo.object);

    let shown: Camera | undefined;
    const sync = (): void => {
      const { width, height } = fiber.getState().size;
      const camera = getViewCamera();
      if (getSelection().length > 0 || (camera !== shown && showsAnything(scene))) invalidate();
      shown = camera;
      lensFor(camera, width / height, lens);
      orbit.target.set(...camera.target);
      orbit.enabled = !useView.getState().lookThrough;
      // Handles that cannot be seen must not be grabbed.
      if (gl instanceof WebGLRenderer) gizmo.follow(height);
    };
    sync();
    const stops = [
      useDocument.subscribe(sync),
      useView.subscribe(sync),
      useSelection.subscribe(sync),
      fiber.subscribe((now, before) => now.size !== before.size && sync()),
    ];
    return () => {
      for (const stop of stops) stop();
      abort.abort();
      orbit.dispose();
      scene.remove(gizmo.object);
      gizmo.dispose();
    };
  }, [fiber, element, clickTools, projection]);
  return null;
}
