import * as pc from 'playcanvas';
import { onTestFinished } from 'vitest';
import { readStage } from '../../testing/stageReading.ts';
import { PlayCanvasStage } from '../stage.ts';

/** A crate on a cart on the ground, under a sun that casts and a spot light that does not. */
export function yard() {
  const canvas = { id: 'yard', width: 320, height: 200, getBoundingClientRect: () => ({ width: 320, height: 200 }) };
  const app = new pc.AppBase(canvas);
  app.init(
    Object.assign(new pc.AppOptions(), {
      graphicsDevice: new pc.NullGraphicsDevice(canvas),
      batchManager: pc.BatchManager,
      componentSystems: [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem],
    }),
  );
  onTestFinished(() => app.destroy());
  const add = (name, position, components = {}, parent = app.root) => {
    const entity = new pc.Entity(name, app);
    entity.setLocalPosition(...position);
    for (const [kind, options] of Object.entries(components)) entity.addComponent(kind, options);
    parent.addChild(entity);
    return entity;
  };
  const shape = (type, options) => ({ render: { type, material: new pc.StandardMaterial(), ...options } });
  const camera = add('camera', [0, 2, 10], { camera: {} });
  const ground = add('ground', [0, 0, 0], shape('plane', { castShadows: false }));
  const cart = add('cart', [3, 0, 0]);
  const crate = add('crate', [0, 1, 0], shape('box'), cart);
  const sun = add('sun', [0, 8, 0], { light: { castShadows: true } });
  sun.setEulerAngles(30, 0, 0);
  const spot = add('spot', [1, 5, 0], { light: { type: 'spot' } }, cart);
  spot.setLocalEulerAngles(0, 20, 0);
  const stage = new PlayCanvasStage(app);
  const read = () => {
    app.render();
    return readStage(stage);
  };
  return { app, camera, ground, cart, crate, sun, spot, stage, add, shape, read, scope: { app, pc } };
}
