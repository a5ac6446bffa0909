type Job = (encoder: GPUCommandEncoder) => void;

const waiting = new WeakMap<GPUDevice, Job[]>();

function startBatch(device: GPUDevice): Job[] {
  const jobs: Job[] = [];
  waiting.set(device, jobs);
  queueMicrotask(() => {
    waiting.delete(device);
    const encoder = device.createCommandEncoder();
    for (const job of jobs) job(encoder);
    device.queue.submit([encoder.finish()]);
  });
  return jobs;
}

/**
 * Runs `record` a microtask later, and resolves once its passes are submitted. Work asked for at the same moment
 * shares that submission, which costs a browser more than a small pass does.
 */
export function sharedSubmit<Result>(
  device: GPUDevice,
  record: (encoder: GPUCommandEncoder) => Result,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    (waiting.get(device) ?? startBatch(device)).push((encoder) => {
      try {
        resolve(record(encoder));
      } catch (error) {
        reject(error);
      }
    });
  });
}
