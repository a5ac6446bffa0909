/** An event of Chromium's trace. `ts` and `dur` are on the clock, and `tdur` in its thread's CPU time; all in microseconds. */
export interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { data?: { type?: string; message?: string } };
}

/** CPU milliseconds on the page's main thread. */
export interface Cost {
  /** Every script but the engine's frame. */
  editor: number;
  engine: number;
  /** Both, and the browser's own work about it: input, style, layout and paint. */
  thread: number;
}

/** The time stamp by which the engine's frame is told from other calls. */
export const SUBMITTED = 'submitted';

/** Every way into JavaScript, and the collection of its garbage. */
const SCRIPT = ['FunctionCall', 'RunMicrotasks', 'EvaluateScript', 'MinorGC', 'MajorGC'];

/** Adds up the events of these names, counting one that lies inside another only once. */
function cpuMs(events: TraceEvent[], names: string[]): number {
  let [total, end] = [0, -Infinity];
  for (const { name, ts, dur = 0, tdur = 0 } of events) {
    if (!names.includes(name) || ts < end) continue;
    total += tdur;
    end = ts + dur;
  }
  return total / 1000;
}

/** For each pointer event of a type, the cost of everything from its task until the next one's, or the end. */
export function costsOf(type: string, trace: TraceEvent[]): Cost[] {
  const isInput = ({ name, args }: TraceEvent): boolean => name === 'EventDispatch' && args?.data?.type === type;
  const first = trace.find(isInput);
  const events = trace
    .filter(({ pid, tid }) => pid === first?.pid && tid === first.tid)
    .sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
  const starts = events.flatMap((event, index) =>
    isInput(event) ? [events.findLastIndex(({ name }, before) => before < index && name === 'RunTask')] : [],
  );
  return starts.map((start, step) => {
    const span = events.slice(start, starts[step + 1]);
    const stamps = span.filter(({ args }) => args?.data?.message === SUBMITTED);
    const frames = span.filter(({ ts, dur = 0 }) => stamps.some((stamp) => stamp.ts >= ts && stamp.ts <= ts + dur));
    const engine = cpuMs(frames, ['FunctionCall']);
    return { editor: cpuMs(span, SCRIPT) - engine, engine, thread: cpuMs(span, ['RunTask']) };
  });
}
