import { DEFAULT_LIMITS, type PlanLimits } from '../../shadows/plan.ts';
import type { BugReport } from './report.ts';

type Reported = Pick<BugReport, 'adapterFound' | 'adapterLimits' | 'limits'>;

/** Reports from before `adapterFound` have an adapter's limits exactly when there was an adapter. */
export const hadAdapter = ({ adapterFound, adapterLimits }: Reported): boolean =>
  adapterFound ?? Object.keys(adapterLimits).length > 0;

/** The limits that were really in force. With no adapter that is only a profile's, since the rest were assumed. */
export function reportedLimits(report: Reported): Partial<PlanLimits> {
  if (hadAdapter(report)) return report.limits;
  const chosen = Object.entries(report.limits).filter(
    ([name, value]) => value !== DEFAULT_LIMITS[name as keyof PlanLimits],
  );
  return Object.fromEntries(chosen);
}

/** The reporter's adapter, browser and limits, as labelled facts. `quote` is applied to text that the report supplies. */
export function describeMachine(
  report: Reported & Pick<BugReport, 'adapter' | 'browser'>,
  quote = (text: string): string => text,
): [label: string, value: string][] {
  const { adapter } = report;
  const browser = adapter?.browser || report.browser;
  const names = adapter && [adapter.vendor, adapter.architecture, adapter.device, adapter.description];
  const absent = hadAdapter(report) ? 'left out' : 'none found';
  return [
    ['Adapter', names ? quote(names.filter(Boolean).join(' ') || 'unnamed') : absent],
    ['Browser', browser ? quote(browser) : 'left out'],
    ['Limits', describeLimits(report)],
  ];
}

function describeLimits(report: Reported): string {
  const { maxSampledTexturesPerShaderStage: textures, maxTextureDimension2D: side } = report.limits;
  if (!hadAdapter(report)) {
    const isProfile = 'maxSampledTexturesPerShaderStage' in reportedLimits(report);
    return `unknown; the plan assumes ${isProfile ? `a profile of ${textures} sampled textures` : 'the default limits'}`;
  }
  const own = report.adapterLimits.maxSampledTexturesPerShaderStage ?? textures;
  const profile = own === textures ? '' : ` (a profile; the adapter has ${own})`;
  return `${textures} sampled textures${profile}, ${side} texels a side`;
}
