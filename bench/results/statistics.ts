export interface Spread {
  median: number;
  p95: number;
}

/** Percentiles by nearest rank, so that each is a time that some frame really took. */
export function spread(samples: number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const percentile = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1];
  return { median: percentile(50), p95: percentile(95) };
}
