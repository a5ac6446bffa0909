import { Cpu } from 'lucide-react';
import type { ReactNode } from 'react';
import { useGpu } from '../../session/gpu.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { Badge, EmptyState, Table } from '../../ui/index.ts';

const COLUMNS = ['Limit', { title: 'Adapter', numeric: true }, { title: 'Device', numeric: true }] as const;

const grouped = (value?: number): string => value?.toLocaleString('en-GB') ?? '–';

/** What the adapter offers, beside what the open device is held to. Those that the plan reads come first. */
export function Limits(): ReactNode {
  const adapter = useGpu((gpu) => gpu.adapter);
  const device = useGpu(({ session }) => session?.context.device);
  const planned = Object.keys(useSteadyPlan().plan.limits);
  if (!adapter) {
    return (
      <EmptyState icon={Cpu} title="There is no adapter">
        The plan needs none, so Sources, Tier and Light lists still work.
      </EmptyState>
    );
  }
  return (
    <>
      <Table label="Adapter limits" columns={COLUMNS}>
        {[...new Set([...planned, ...Object.keys(adapter.limits).sort()])].map((name) => (
          <tr key={name}>
            <th scope="row">
              <code className="limit-name">{name}</code> {planned.includes(name) && <Badge tone="info">plan</Badge>}
            </th>
            <td className="number">{grouped(adapter.limits[name])}</td>
            <td className="number">
              {grouped(device?.limits[name as keyof GPUSupportedLimits] as number | undefined)}
            </td>
          </tr>
        ))}
      </Table>
      <p className="pad dim">Features: {adapter.features.join(', ') || 'none'}.</p>
    </>
  );
}
