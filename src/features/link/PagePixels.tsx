import { type ReactNode, useCallback } from 'react';
import { formatPercent, PAGE_MARK, type PageVerdict, type RgbaImage, shareOf } from '../../../engine/index.ts';
import { readPixels } from '../../session/decodeImage.ts';
import { Swatch, Table } from '../../ui/index.ts';
import { useAsync } from '../../ui/useAsync.ts';
import { Picture } from '../compare/index.ts';
import { type Reading, useLink } from './store.ts';

type Mark = keyof typeof PAGE_MARK;

/** A later colour is drawn over an earlier one. */
const ROWS: { label: string; count: Mark; of: Mark; color?: number[] }[] = [
  { label: 'Wrong', count: 'wrong', of: 'tested', color: [255, 61, 242] },
  { label: 'Unlike ours', count: 'differs', of: 'compared', color: [46, 230, 230] },
  { label: 'In shadow', count: 'shadowed', of: 'compared' },
];

async function marked(picture: Uint8Array, verdict: PageVerdict): Promise<RgbaImage> {
  const image = await readPixels(picture, verdict);
  for (const { count, color } of ROWS) {
    verdict.marks.forEach((mark, pixel) => {
      if (color && mark & PAGE_MARK[count]) image.data.set([...color, 255], 4 * pixel);
    });
  }
  return image;
}

/** The page's own picture, with the pixels that are wrong there and those where ours differs. */
export function PagePixels(): ReactNode {
  const reading = useLink((link) => link.reading);
  const earlier = useLink((link) => link.earlier);
  const { value: image } = useAsync(
    useCallback(async () => reading?.verdict && marked(reading.picture, reading.verdict), [reading]),
  );
  if (!reading?.verdict) return <p className="dim">{reading?.error ?? 'The page has not been measured yet.'}</p>;
  const readings = [earlier, reading].filter((each): each is Reading => !!each);
  const { compared, width, height } = reading.verdict;
  return (
    <div className="page-pixels">
      {image && <Picture image={image} label="The page’s picture, marked" />}
      <div className="stack">
        <Table
          label="The page’s pixels"
          columns={[
            'In the page',
            ...(earlier ? ['Before', 'Now'] : ['Now']).map((title) => ({ title, numeric: true as const })),
          ]}
        >
          {ROWS.map(({ label, count, of, color }) => (
            <tr key={label}>
              <th scope="row">
                <span className="row">
                  <Swatch color={color ? `rgb(${color.join()})` : 'transparent'} />
                  {label}
                </span>
              </th>
              {readings.map(({ verdict, revision }) => (
                <td key={revision} className="number">
                  {verdict?.[of] ? formatPercent(shareOf(verdict[count], verdict[of])) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </Table>
        <p className="dim">
          The page drew each light with shadows on and off. {compared.toLocaleString('en')} of {width} × {height} pixels
          were lit well enough to compare.
        </p>
      </div>
    </div>
  );
}
