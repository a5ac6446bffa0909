import type { Vec3 } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import { findRemedies } from '../../shadows/remedies.ts';
import { formatBytes } from '../../text/format.ts';
import { formatPercent } from '../truth/marks.ts';
import type { Audit } from './auditLevel.ts';
import type { AuditFinding } from './findings.ts';
import { type Moment, sceneInView } from './views.ts';

/** "at 1.5 s", "at 09:30", or nothing. */
export function formatMoment({ time, hour }: Moment): string {
  if (time !== undefined) return `at ${Number(time.toFixed(2))} s`;
  if (hour === undefined) return '';
  const minutes = Math.round(hour * 60);
  return `at ${[Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':')}`;
}

/** To three figures of its largest coordinate, or to whole units. */
export function formatPlace(position: Vec3): string {
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(Math.max(...position.map(Math.abs)))), 0), 3);
  return position.map((value) => Number(value.toFixed(decimals)) + 0).join(', ');
}

/** The names that people know a finding by. */
export function findingNames({ scene }: Audit, { problem }: AuditFinding): { light: string; surface: string } {
  const light = scene.lights.find(({ id }) => id === problem.lightId);
  const entity = scene.entities.find(({ id }) => id === problem.evidence?.points[0].receiverId);
  return { light: light ? displayName(light) : problem.lightId, surface: entity ? displayName(entity) : '' };
}

/** The best remedy's label. */
export function cureOf({ scene, limits }: Audit, { view, problem }: AuditFinding): string | undefined {
  return findRemedies(sceneInView(scene, view), limits, problem)[0]?.label;
}

export function summarizeAudit({ findings, views, wrongPercent, peak, specks }: Audit): string {
  const count = (amount: number, noun: string): string => `${amount || 'No'} ${noun}${amount === 1 ? '' : 's'}`;
  const small = specks > 0 ? `, and ${count(specks, 'speck')} too small to list` : '';
  return `${count(findings.length, 'finding')} in ${count(views.length, 'view')}${small}. The worst view is ${formatPercent(wrongPercent)} wrong. Shadow maps peak at ${formatBytes(peak.bytes)}.`;
}
