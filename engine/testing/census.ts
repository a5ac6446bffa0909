/** Counts a device's textures and buffers where they are made and destroyed, apart from the engine's own books. */
export function takeCensus(device) {
  const alive = new Set();
  const census = {
    /** The bytes of the shadow maps that exist. */
    mapBytes: () =>
      [...alive]
        .filter(({ label }) => label.startsWith('shadow map'))
        .reduce((sum, map) => sum + map.width * map.height * map.depthOrArrayLayers * 4, 0),
    labels: () => [...alive].map(({ label }) => label).sort(),
    /** Called just after each texture or buffer is made. */
    onCreate: (_resource) => {},
  };
  for (const method of ['createTexture', 'createBuffer']) {
    const create = device[method].bind(device);
    device[method] = (descriptor) => {
      const resource = create(descriptor);
      const destroy = resource.destroy.bind(resource);
      resource.destroy = () => {
        alive.delete(resource);
        destroy();
      };
      alive.add(resource);
      census.onCreate(resource);
      return resource;
    };
  }
  return census;
}

/** How many times the methods of `target` are called while `work` runs. */
export async function countCalls(target, methods, work) {
  let calls = 0;
  for (const method of methods) {
    const original = target[method].bind(target);
    target[method] = (...values) => {
      calls++;
      return original(...values);
    };
  }
  await work();
  for (const method of methods) delete target[method];
  return calls;
}
