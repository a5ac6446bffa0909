const list = new Intl.ListFormat('en-GB');

/** "A, B and C"; past `most` names, "A, B and 7 more". */
export function listNames(names: readonly string[], most = 4): string {
  return list.format(names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names);
}

/** Binary units, with up to two decimals: "64 MiB", "1.5 MiB", "256 KiB". */
export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 2 ** 20 || bytes === 0 ? ['MiB', 2 ** 20] : bytes >= 1024 ? ['KiB', 1024] : ['B', 1];
  return `${Number((bytes / size).toFixed(2))} ${unit}`;
}

/** "4 × 2048²", or "2048²" for a single layer. */
export function formatMapSize({ resolution, layers }: { resolution: number; layers: number }): string {
  return layers === 1 ? `${resolution}²` : `${layers} × ${resolution}²`;
}
