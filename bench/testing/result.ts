/** A result whose every frame took `ms`, on the CPU and in all. */
export function result(contestant, scene, work, ms, rest = {}) {
  const times = { median: ms, p95: ms };
  return { contestant, scene, work, frames: 5, cpu: times, total: times, heapBytes: 0, gpuBytes: 0, ...rest };
}
