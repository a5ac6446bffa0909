/** Short, yet never rounds a small value to nothing: 0.001 and 1234.57 both show. */
export function formatNumber(value: number, digits: number): string {
  const whole = Math.abs(value) >= 10 ** digits;
  return String(whole ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** The step of a field whose values span many powers of ten. */
export function relativeStep(value: number): number {
  return 10 ** (Math.floor(Math.log10(Math.abs(value) || 0.01)) - 1);
}

/** `value` moved by whole steps, rounded to remove floating-point error. */
export function stepped(value: number, steps: number, step: number): number {
  return Number((value + steps * step).toFixed(Math.min(Math.max(6, 2 - Math.floor(Math.log10(step))), 20)));
}
