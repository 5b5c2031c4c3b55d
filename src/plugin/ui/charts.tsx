import type { VNode } from 'preact';
import type { Tone } from './parts';

export interface Bar {
  readonly label: string;
  readonly value: number;
}

interface ChartProps {
  readonly title: string;
  readonly bars: readonly Bar[];
  readonly format: (value: number) => string;
}

/** Values in order, such as over time. The axis names the first and last; each column names itself on hover. */
export function ColumnChart({ title, bars, format }: ChartProps): VNode {
  const top = largest(bars);
  return (
    <figure class="reins-chart">
      <figcaption>
        <span>{title}</span>
        <span>{format(top)}</span>
      </figcaption>
      <div class="reins-columns">
        {bars.map(({ label, value }, index) => (
          <div key={index} role="img" aria-label={`${label}: ${format(value)}`} style={shareOf(value, top)} />
        ))}
      </div>
      <div class="reins-axis" style={shareOf(1, bars.length)} aria-hidden>
        <span>{bars[0]?.label}</span>
        <span>{bars.length > 1 && bars.at(-1)?.label}</span>
      </div>
    </figure>
  );
}

/** Named values to compare. */
export function BarChart({ bars, format }: Omit<ChartProps, 'title'>): VNode {
  const top = largest(bars);
  return (
    <dl class="reins-bars">
      {bars.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <Meter value={value} of={top} />
          </dd>
          <dd>{format(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A picture of a share whose figure stands beside it. */
export function Meter({ value, of, tone = 'accent' }: { value: number; of: number; tone?: Tone }): VNode {
  return <span class="reins-meter" data-tone={tone} style={shareOf(value, of)} aria-hidden />;
}

function largest(bars: readonly Bar[]): number {
  return bars.reduce((top, { value }) => Math.max(top, value), 0);
}

function shareOf(value: number, whole: number): Record<string, string> {
  return { '--reins-share': `${whole > 0 ? Math.min(value / whole, 1) * 100 : 0}%` };
}
