import { encode } from 'fast-png';
import { fromUint8Array } from 'js-base64';
import { boundsCentre, emptyBounds, includePoint } from '../../math/bounds.ts';
import { distance } from '../../math/vectors.ts';
import type { RgbaImage } from '../../scene/assets.ts';
import { describeRules } from '../../shadows/summary.ts';
import { escapeBidi } from '../../text/escape.ts';
import { formatLength } from '../../text/format.ts';
import { CAUSE_COLORS, MARK_PALETTE } from '../truth/markedPicture.ts';
import { formatPercent } from '../truth/marks.ts';
import type { Audit } from './auditLevel.ts';
import { type AuditFinding, FINDING_NAMES } from './findings.ts';
import { type FloorPlan, placeOnPlan } from './floorPlan.ts';
import { cureOf, findingNames, formatMoment, formatPlace, summarizeAudit } from './wording.ts';

const STYLE = `
body { margin: 0 auto; padding: 24px; max-width: 1120px; background: #0e1014; color: #e2e6ee; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; color-scheme: dark; }
h1 { margin: 0; font-size: 24px; } h2 { margin: 0 0 4px; font-size: 17px; } p { margin: 4px 0; } a { color: #6cb2ff; }
.dim, th, figcaption, summary { color: #a3acbc; } .warning { color: #f2bd5b; }
.pair { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 3fr); gap: 20px; align-items: start; margin-top: 20px; }
article { padding: 14px; border: 1px solid #2b303b; border-radius: 6px; background: #171a20; scroll-margin: 12px; }
article:target { border-color: #6cb2ff; }
figure { margin: 0; } figcaption { font-size: 13px; } img, svg { display: block; width: 100%; border-radius: 4px; } svg { max-height: 80vh; }
.index { max-height: 80vh; overflow: auto; } table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 3px 6px; border-bottom: 1px solid #2b303b; text-align: left; } td:first-child, :is(th, td):last-child { text-align: right; white-space: nowrap; }
.marked { display: grid; } .marked > :is(img, svg) { grid-area: 1 / 1; max-height: none; } .marked:is(:hover, :focus) img + img { opacity: 0; }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
code { display: block; font-size: 12px; user-select: all; } summary { margin-top: 8px; cursor: pointer; }
@media (max-width: 720px) { .pair { grid-template-columns: minmax(0, 1fr); } }`;

/** Names come from files, so every one goes through this. */
const text = (raw: string): string => escapeBidi(raw).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const imageUrl = (image: RgbaImage): string =>
  `data:image/png;base64,${fromUint8Array(encode({ ...image, channels: 4 }))}`;
const swatch = ({ problem }: AuditFinding): string =>
  `<span class="swatch" style="background:${CAUSE_COLORS[problem.cause]}"></span>`;

/** An audit as one HTML page that has no script and loads nothing. `verdicts` are sentences to put under the summary. */
export function auditPage(audit: Audit, name: string, verdicts: string[] = []): string {
  const { scene, width, height, findings, warnings, floorPlan } = audit;
  const rows = findings.map(
    (finding, i) =>
      `<tr><td>${i + 1}<td>${swatch(finding)}<a href="#finding-${i + 1}">${FINDING_NAMES[finding.cause]}</a><td>${text(findingNames(audit, finding).light)}<td>${text(formatPercent(finding.wrongPercent))}`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Shadow audit of ${text(name)}</title>
<style>${STYLE}</style>
<main>
<h1>Shadow audit of ${text(name)}</h1>
<p class="dim">${text(describeRules(scene))}. Judged at ${width} × ${height}.</p>
${[summarizeAudit(audit), ...verdicts].map((sentence) => `<p>${text(sentence)}</p>`).join('\n')}
${warnings.map((warning) => `<p class="warning">${text(warning)}</p>`).join('\n')}
<div class="pair">
${floorPlan ? planFigure(audit, floorPlan) : ''}
${rows.length > 0 ? `<div class="index"><table><tr><th>#<th>Finding<th>Light<th>Wrong\n${rows.join('\n')}</table></div>` : ''}
</div>
${findings.map((finding, i) => findingArticle(audit, finding, i + 1)).join('\n')}
</main>
</html>
`;
}

function planFigure({ views, findings, scene }: Audit, plan: FloorPlan): string {
  const { width, height } = plan.image;
  const arrows = views.map(({ view: { camera } }) => {
    const [[x, y], [toX, toY]] = [camera.position, camera.target].map((point) => placeOnPlan(plan, point));
    const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return `<path d="M6 0L-4 4V-4Z" transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${turn.toFixed(0)})"/>`;
  });
  const pins = findings.map((finding, i) => {
    const [x, y] = placeOnPlan(plan, finding.position).map((value, axis) =>
      Math.min(Math.max(value, 11), [width, height][axis] - 11).toFixed(1),
    );
    const title = text(`${FINDING_NAMES[finding.cause]}, ${formatPercent(finding.wrongPercent)}`);
    return `<a href="#finding-${i + 1}"><title>${title}</title><circle cx="${x}" cy="${y}" r="10" fill="${CAUSE_COLORS[finding.problem.cause]}" stroke="#000"/><text x="${x}" y="${y}" dy="4">${i + 1}</text></a>`;
  });
  return `<figure><svg viewBox="0 0 ${width} ${height}" aria-label="Plan of the level">
<image width="${width}" height="${height}" href="${imageUrl(plan.image)}"/>
<g fill="#6cb2ff" opacity="0.55">${[...new Set(arrows)].join('')}</g>
<g font-size="11" font-weight="700" text-anchor="middle">${pins.reverse().join('\n')}</g>
</svg><figcaption>From above, ${formatLength(width * plan.pixelSize, scene.settings)} across, with +X to the right and +Z down. Each arrow is a view.</figcaption></figure>`;
}

function findingArticle(audit: Audit, finding: AuditFinding, number: number): string {
  const { cause, explanation, position, view, wrongPercent, wrongPixels, seenIn, picture } = finding;
  const { light, surface } = findingNames(audit, finding);
  const cure = cureOf(audit, finding);
  const { parent: _parent, name: _name, ...camera } = view.camera;
  const when = Object.entries(view.moment).map(([flag, value]) => ` --${flag} ${value}`);
  const flags = `--rules ${audit.scene.settings.rules} --size ${audit.width}x${audit.height}${when.join('')} --camera '${JSON.stringify(camera)}'`;
  const where = [`At ${formatPlace(position)}`, surface && `on ${surface}`, formatMoment(view.moment)];
  return `<article class="pair" id="finding-${number}">
${picture ? markedFigure(picture) : ''}
<div>
<h2>${swatch(finding)}${number}. ${FINDING_NAMES[cause]}: ${text(light)}</h2>
<p>${text(explanation)}</p>
${cure ? `<p><strong>Cure:</strong> ${text(cure)}.</p>` : ''}
<p class="dim">${text(formatPercent(wrongPercent))} of the tested pixels in this view (${wrongPixels}). Seen in ${seenIn} of ${audit.views.length} views.</p>
<p class="dim">${text(where.filter(Boolean).join(', '))}.</p>
<details><summary>Flags that show this view</summary><code>${text(flags)}</code></details>
</div>
</article>`;
}

/** The marks are a layer of their own, so that the fault under them can be seen. */
function markedFigure({ image, marks }: NonNullable<AuditFinding['picture']>): string {
  const palette = new Uint32Array(MARK_PALETTE.buffer);
  const layer = { ...image, data: new Uint8Array(Uint32Array.from(marks, (mark) => palette[mark]).buffer) };
  return `<figure class="marked" tabindex="0">
<img alt="The view" src="${imageUrl(image)}"><img alt="Its wrong pixels" src="${imageUrl(layer)}">
${ringAbout(image, marks)}
<figcaption>Point at the picture to lift the marks.</figcaption>
</figure>`;
}

/** A few marks are hard to find, so they get a ring. */
function ringAbout({ width, height }: RgbaImage, marks: Uint8Array): string {
  const box = emptyBounds();
  for (let pixel = 0; pixel < marks.length; pixel++)
    if (marks[pixel] > 0) includePoint(box, [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5, 0]);
  const [[x, y], radius] = [boundsCentre(box), distance(box.min, box.max) / 2];
  if (!(radius < height / 4)) return '';
  const circle = `cx="${x}" cy="${y}" r="${(radius + height / 25).toFixed(1)}"`;
  return `<svg viewBox="0 0 ${width} ${height}" aria-hidden="true"><circle ${circle} fill="none" stroke="#fff" stroke-width="1.5" vector-effect="non-scaling-stroke"/></svg>`;
}
