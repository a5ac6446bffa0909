import * as pc from 'playcanvas';
import { glbBytes, loadExport, type PageJob, type PageResult } from '../protocol.ts';

interface Exported {
  instantiateModel(asset: pc.Asset): pc.Entity;
  addLights(app: pc.AppBase, parent: pc.Entity): pc.Entity[];
}

let app: pc.Application | undefined;

/** One application serves every job, so that its shaders compile once. It draws only when asked. */
function startApp(): pc.Application {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const graphicsDeviceOptions = { antialias: false, alpha: false, preserveDrawingBuffer: true };
  const started = new pc.Application(canvas, { graphicsDeviceOptions });
  started.autoRender = false;
  started.start();
  return started;
}

async function loadModel(app: pc.Application, job: PageJob): Promise<pc.Asset> {
  const asset = new pc.Asset('scene', 'container', {
    url: `${crypto.randomUUID()}.glb`,
    contents: await glbBytes(job),
  });
  app.assets.add(asset);
  await new Promise((resolve, reject) => {
    asset.once('load', resolve);
    asset.once('error', reject);
    app.assets.load(asset);
  });
  return asset;
}

function createCamera(app: pc.Application, { camera }: PageJob): pc.Entity {
  const entity = new pc.Entity('camera', app);
  entity.addComponent('camera', {
    projection: camera.projection === 'orthographic' ? pc.PROJECTION_ORTHOGRAPHIC : pc.PROJECTION_PERSPECTIVE,
    ...{ fov: camera.fov, orthoHeight: camera.height / 2, nearClip: camera.near, farClip: camera.far },
    ...{ clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_NONE },
  });
  entity.setPosition(...camera.position);
  entity.lookAt(...camera.target);
  entity.rotateLocal(0, 0, camera.roll);
  return entity;
}

function picture(app: pc.Application): Promise<string> {
  return new Promise((resolve) => {
    app.once('frameend', () => resolve(app.graphicsDevice.canvas.toDataURL()));
    app.renderNextFrame = true;
  });
}

export async function draw(job: PageJob): Promise<PageResult> {
  app ??= startApp();
  app.graphicsDevice.setResolution(job.width, job.height);
  app.setCanvasResolution(pc.RESOLUTION_FIXED, job.width, job.height);
  const { instantiateModel, addLights } = loadExport<Exported>(job, { playcanvas: pc });
  const asset = await loadModel(app, job);
  const root = new pc.Entity('job', app);
  app.root.addChild(root);
  try {
    root.addChild(createCamera(app, job));
    root.addChild(instantiateModel(asset));
    addLights(app, root);
    const on = await picture(app);
    for (const render of root.findComponents('render') as pc.RenderComponent[]) render.receiveShadows = false;
    return [on, await picture(app)];
  } finally {
    root.destroy();
    app.assets.remove(asset);
    asset.unload();
  }
}
