import * as pc from 'playcanvas';

const app = new pc.Application(document.querySelector('canvas'), { graphicsDeviceOptions: { antialias: false } });
app.scene.ambientLight = new pc.Color(0.2, 0.2, 0.2);

function add(name, component, options, position) {
  const entity = new pc.Entity(name);
  entity.addComponent(component, options);
  entity.setPosition(...position);
  app.root.addChild(entity);
  return entity;
}

add('Camera', 'camera', { fov: 50 }, [0, 14, 14]).lookAt(0, 0, 0);
// The fault: the far crate's shadow is further from the camera than shadowDistance.
const sun = { castShadows: true, shadowDistance: 18, shadowBias: 0.2, normalOffsetBias: 0.05 };
add('Sun', 'light', sun, [0, 10, -10]).setEulerAngles(-45, 0, 0);

add('Ground', 'render', { type: 'plane' }, [0, 0, 0]).setLocalScale(24, 1, 16);
add('Near crate', 'render', { type: 'box' }, [-5, 2, 3]).setLocalScale(2, 2, 2);
add('Far crate', 'render', { type: 'box' }, [5, 2, -6]).setLocalScale(2, 2, 2);

app.autoRender = false;
app.renderNextFrame = true;
app.start();
