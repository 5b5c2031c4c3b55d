// Figures that read the same in both languages.

/** `$0.42`. A cost that would round to nothing is not shown as free. */
export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`;
}

/** `950`, `12.3K`, `4M`. */
export function tokens(count: number): string {
  const [size, unit] = count < 1e3 ? [1, ''] : count < 1e6 ? [1e3, 'K'] : [1e6, 'M'];
  return `${Number((count / size).toFixed(1))}${unit}`;
}

/** `0.4s`, `42s`, `3m 05s`, `2h 10m`. */
export function duration(ms: number): string {
  if (ms < 950) return `${Number((Math.max(ms, 0) / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const sixtieths = (count: number): string => String(count % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${sixtieths(seconds)}s` : `${Math.floor(minutes / 60)}h ${sixtieths(minutes)}m`;
}

/** A share from 0 to 1, as `83%`. */
export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A figure for which there may be no data. */
export function orDash(value: number | null, format: (value: number) => string): string {
  return value === null ? '–' : format(value);
}
