import * as z from 'zod';
import { between, wholeBetween } from '../../scene/fields.ts';
import { sceneSchema } from '../../scene/schema.ts';
import { TEXTURES_NEEDED } from '../../shadows/tiers.ts';
import type { StoredFormat } from '../json/versions.ts';
import { LIMITS } from '../limits.ts';

export const REPORT_FILE: StoredFormat = { noun: 'report', format: 'shadowscope-report', version: 1, migrations: {} };

export const BUNDLE_PATHS = {
  report: 'shadowscope-report.json',
  scene: 'scene.shadowscope.json',
  screenshot: 'screenshot.png',
  pagePicture: 'page.png',
  summary: 'summary.md',
} as const;

const text = z.string().default('');
const amount = between(0, Number.MAX_SAFE_INTEGER);
const pixels = wholeBetween(1, LIMITS.imageSide);
const maps = { resolution: amount, layers: amount, bytes: amount };

export const reportSchema = z.object({
  format: z.string(),
  version: z.number(),
  productVersion: text,
  /** An ISO 8601 time. */
  createdAt: text,
  note: text,
  /** False if the machine had no WebGPU adapter. Older reports lack it: use `hadAdapter`. */
  adapterFound: z.boolean().optional(),
  /** What the plan used: a profile's limits, else the adapter's, else assumed defaults. See `reportedLimits`. */
  limits: z.object({
    maxSampledTexturesPerShaderStage: wholeBetween(TEXTURES_NEEDED.classic, 2 ** 32),
    maxTextureDimension2D: wholeBetween(1, 2 ** 32),
  }),
  adapterLimits: z.record(z.string(), z.number()).default({}),
  /** Null if there was none, or the reporter left it out. */
  adapter: z
    .object({
      vendor: text,
      architecture: text,
      device: text,
      description: text,
      software: z.boolean().default(false),
      features: z.array(z.string()).default([]),
      browser: text,
    })
    .nullable()
    .default(null),
  /** The user agent, where there was no `adapter` to hold it. Absent if the reporter left it out. */
  browser: z.string().optional(),
  /** The screenshot's size, and the render options that it was drawn with. */
  size: z.object({ width: pixels, height: pixels }),
  view: z
    .object({
      name: z.string().default('lit'),
      lightId: z.string().nullable().default(null),
      camera: sceneSchema.shape.camera.unwrap().nullable().default(null),
      lookThrough: z
        .object({ lightId: z.string(), layer: wholeBetween(0, 5) })
        .nullable()
        .default(null),
      time: amount.default(0),
    })
    .prefault({}),
  plan: z.object({
    budgetBytes: amount,
    allocatedBytes: amount,
    lights: z
      .array(
        z.object({
          id: z.string(),
          status: z.string(),
          rank: amount.nullable(),
          reason: z.string().nullable(),
          ...maps,
        }),
      )
      .max(LIMITS.lights),
    diagnostics: z.array(z.object({ code: z.string(), message: z.string() })),
  }),
  /** The frames at which the ledger changed, oldest first. */
  ledger: z
    .array(
      z.object({
        frame: amount,
        budgetBytes: amount,
        maps: z.array(z.object({ lightId: z.string(), state: z.string(), ...maps })),
        waiting: z.array(z.string()),
      }),
    )
    .default([]),
  /** The renderer's warnings and shader errors. */
  problems: z.array(z.string()).default([]),
  /** Pixels of the screenshot, each with what the probe found: in words, and in full as `probe --json` prints it. */
  probes: z.array(z.object({ x: amount, y: amount, summary: z.array(z.string()), result: z.unknown() })).default([]),
  /** How many entities the reporter left out as not affecting the probed pixels. */
  entitiesLeftOut: amount.default(0),
});

type Content<Fields> = Omit<Fields, 'format' | 'version'> & {
  /** A PNG. Null if nothing could be drawn. */
  screenshot: Uint8Array | null;
  /** A PNG of what a linked or captured page drew. */
  pagePicture?: Uint8Array;
};

export type BugReport = Content<z.output<typeof reportSchema>>;
export type BugReportInput = Content<z.input<typeof reportSchema>>;

/** The content of the report's JSON file: the fields that the format names, and no others. */
export function storedReport(input: BugReportInput): z.output<typeof reportSchema> {
  return reportSchema.parse({ ...input, format: REPORT_FILE.format, version: REPORT_FILE.version });
}
