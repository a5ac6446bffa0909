import { strFromU8, strToU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../shadows/plan.ts';
import { elementsIn, tablesIn } from '../testing/markdown.ts';
import { fullReport } from '../testing/reports.ts';
import { fullScene, HOSTILE, hostileScene } from '../testing/scenes.ts';
import { reportedLimits } from './machine.ts';
import { readBundle } from './read.ts';
import { summarizeReport } from './summary.ts';
import { writeBundle } from './write.ts';

const scene = fullScene();
const report = fullReport(scene);
const filesOf = (changes) => new Map(Object.entries(unzipSync(writeBundle(scene, { ...report, ...changes }))));

function withReport(changes) {
  const files = filesOf();
  const stored = JSON.parse(strFromU8(files.get('shadowscope-report.json')));
  return files.set('shadowscope-report.json', strToU8(JSON.stringify({ ...stored, ...changes })));
}

test('a bundle gives back its scene and its report', () => {
  const opened = readBundle(filesOf());
  expect([opened.scene, opened.warnings]).toEqual([scene, []]);
  expect({ ...opened.report, plan: null }).toEqual({ ...report, plan: null });
  expect(report.plan).toMatchObject(opened.report.plan);
  expect(opened.report.plan.lights.map(({ rank }) => rank)).toEqual([2, 1, null]);
});

test('a left-out adapter is in none of the files', () => {
  const text = (files) => [...files.values()].map((bytes) => strFromU8(bytes)).join();
  expect(text(filesOf())).toMatch(/acme.*B\/1/s);
  expect(text(filesOf({ adapter: null }))).not.toMatch(/acme|B\/1/);
});

test('the summary gives the note, the verdicts, the diagnostics and the probe', () => {
  const summary = strFromU8(filesOf().get('summary.md'));
  expect(tablesIn(summary)).toEqual([
    [
      ['Lamp', 'rank 1, 256², 256 KiB'],
      ['sun', 'rank 2, 3 × 512², 3 MiB'],
      ['bulb', 'no shadow (needs-high-quality)'],
    ],
  ]);
  for (const part of [
    report.note,
    '16 sampled textures',
    'recent peak 4 MiB',
    'Cookies are omitted',
    'shadowed by crate',
  ]) {
    expect(summary).toContain(part);
  }
});

test('a report from a machine with no adapter claims no limits, and names the browser', () => {
  const none = { adapter: null, adapterLimits: {}, limits: DEFAULT_LIMITS };
  const files = filesOf({ ...none, adapterFound: false, browser: 'B/2' });
  const summary = strFromU8(files.get('summary.md'));
  expect(summary).toMatch(/Adapter:\*\* none found\n.*Browser:\*\* `B\/2`\n.*Limits:\*\* unknown/);
  expect(summary).not.toContain('48');
  expect(readBundle(files)).toMatchObject({ report: { adapterFound: false, browser: 'B/2' }, warnings: [] });

  // An older report has no `adapterFound`.
  const limitsOf = (changes) => reportedLimits(readBundle(filesOf(changes)).report);
  expect(limitsOf(none)).toEqual({});
  expect(limitsOf({ ...none, limits: report.limits })).toEqual({ maxSampledTexturesPerShaderStage: 16 });
  expect(limitsOf({ adapter: null, limits: DEFAULT_LIMITS })).toEqual(DEFAULT_LIMITS);
});

test('the summary does not pass a profile off as the adapter’s limit', () => {
  expect(summarizeReport(scene, report)).toContain('16 sampled textures (a profile; the adapter has 48)');
});

test('the user’s text stays text in the summary', () => {
  const summarize = (text, shown) =>
    summarizeReport(shown, {
      ...fullReport(shown),
      note: `${text}\n\`\`\`\`\n${text}`,
      adapter: { vendor: text, browser: text },
      problems: [text],
      probes: [{ x: 0, y: 0, summary: [text], result: null }],
    });
  const plain = { ...scene, lights: [scene.lights[1]] };
  expect(elementsIn(summarize(HOSTILE, hostileScene()))).toEqual(elementsIn(summarize('plain', plain)));
});

test('a damaged bundle names the file at fault', () => {
  expect(() => readBundle(withReport({ version: 2 }))).toThrow(/^In shadowscope-report.json: .*newer version/);
  const limits = { ...report.limits, maxSampledTexturesPerShaderStage: 4 };
  expect(() => readBundle(withReport({ limits }))).toThrow('limits.maxSampledTexturesPerShaderStage is 4, but must be');
  expect(() => readBundle(filesOf().set('scene.shadowscope.json', strToU8('{')))).toThrow(
    /^In scene.shadowscope.json: /,
  );
  expect(() => readBundle(new Map([...filesOf()].slice(0, 2)))).toThrow('has no scene.shadowscope.json');
});

test('a bad screenshot costs only the screenshot', () => {
  const opened = readBundle(filesOf({ screenshot: strToU8('<svg/>') }));
  expect([opened.report.screenshot, opened.warnings]).toEqual([null, [expect.stringContaining('screenshot.png')]]);
});
