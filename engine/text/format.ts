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

/** Like `formatMapSize`, for a texture or a view that may be oblong: "4 × 2048²", "1024 × 576", "2 × (1024 × 576)". */
export function formatTextureSize({
  width,
  height,
  layers = 1,
}: {
  width: number;
  height: number;
  layers?: number;
}): string {
  if (width === height) return formatMapSize({ resolution: width, layers });
  return layers === 1 ? `${width} × ${height}` : `${layers} × (${width} × ${height})`;
}

/** The size of a source's views, which is that of the first. */
export function formatViewSizes(views: readonly { viewport: { width: number; height: number } }[]): string {
  return formatTextureSize({ ...views[0].viewport, layers: views.length });
}

/** In the unit that reads best, to three figures: "12.5 m", "4.2 cm", "1 mm". */
export function formatMetres(metres: number): string {
  const size = Math.abs(metres);
  const [unit, scale] = size >= 1 || size === 0 ? ['m', 1] : size >= 0.01 ? ['cm', 100] : ['mm', 1000];
  return `${size >= 1000 ? Math.round(metres) : Number((metres * scale).toPrecision(3))} ${unit}`;
}

/** A length in a scene's unit. A metric one reads as `formatMetres` does, and any other as "64 units (1.63 m)". */
export function formatLength(length: number, { metresPerUnit }: { metresPerUnit: number }): string {
  const metric = formatMetres(length * metresPerUnit);
  if (Number.isInteger(Math.log10(metresPerUnit))) return metric;
  return `${Math.abs(length) >= 1000 ? Math.round(length) : Number(length.toPrecision(3))} units (${metric})`;
}

/** A share from 0 to 1. Only none of it reads as 0%, and only all of it as 100%. */
export function formatShare(share: number): string {
  const percent = Math.round(share * 100);
  if (percent === 0 && share > 1e-6) return '<1%';
  return percent === 100 && share < 1 - 1e-6 ? '>99%' : `${percent + 0}%`;
}

/** To three decimals, or three figures when small. A grey is given as its one value. */
export function formatValues(...values: number[]): string {
  const texts = values.map((value) =>
    String(Number(Math.abs(value) < 0.1 && Math.abs(value) > 1e-6 ? value.toPrecision(3) : value.toFixed(3))),
  );
  return new Set(texts).size === 1 ? texts[0] : texts.join(', ');
}

/** Nine figures tell any two 32-bit floats apart. */
export const formatDepth = (depth: number): string => depth.toFixed(9);
