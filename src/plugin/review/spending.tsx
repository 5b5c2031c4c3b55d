import type { VNode } from 'preact';
import { dollars, tokens } from '../../i18n/format';
import { phrase } from '../../i18n/phrase';
import { HOUR_MS } from '../../journal/time';
import type { Spending } from '../../review/review';
import { ColumnChart, Meter, type Bar } from '../ui/charts';
import { say, when } from '../ui/words';

const FEWEST_COLUMNS = 12;
const MOST_COLUMNS = 48;
const UNPRICED = { subscription: phrase('subscription', '订阅'), unmetered: phrase('not metered', '未计费') };

export function SpendingPanel({ spending }: { spending: Spending }): VNode {
  const { byHour, byModel, last24HoursUsd, dayCapUsd } = spending;
  const { bars, hours } = columnsOf(byHour);
  const title =
    hours === 1 ? say('Cost per hour', '每小时花费') : say(`Cost per ${hours} hours`, `每 ${hours} 小时花费`);
  const [spent, cap] = [dollars(last24HoursUsd), dollars(dayCapUsd)];
  return (
    <div class="reins-stack">
      {bars.some(({ value }) => value > 0) && <ColumnChart title={title} bars={bars} format={dollars} />}
      <ul class="reins-list">
        {byModel.map(({ model, billing, calls, usage, costUsd }) => (
          <li key={`${model} ${billing}`} class="reins-row">
            <span class="reins-grow">{model}</span>
            <span class="reins-meta">
              <span>{say(`${calls} ${calls === 1 ? 'call' : 'calls'}`, `${calls} 次调用`)}</span>
              <span>{tokens(usage.input + usage.output + usage.cacheRead + usage.cacheWrite)} tokens</span>
              <span>{billing === 'api' ? dollars(costUsd) : say(UNPRICED[billing])}</span>
            </span>
          </li>
        ))}
      </ul>
      <div>
        <Meter value={last24HoursUsd} of={dayCapUsd} tone={last24HoursUsd >= dayCapUsd ? 'bad' : 'accent'} />
        <small>
          {say(`${spent} of the ${cap} cap in the last 24 hours`, `最近 24 小时已用 ${spent}，上限 ${cap}`)}
        </small>
      </div>
    </div>
  );
}

/** Evenly spaced columns, each of so many hours, that end with the last hour in which anything was spent. */
function columnsOf(byHour: Spending['byHour']): { bars: Bar[]; hours: number } {
  const times = byHour.map(({ hour }) => Date.parse(hour));
  if (times.length === 0) return { bars: [], hours: 1 };
  const end = Math.max(...times) + HOUR_MS;
  const span = Math.ceil((end - Math.min(...times)) / HOUR_MS);
  const hours = Math.ceil(span / MOST_COLUMNS);
  const count = Math.max(Math.ceil(span / hours), FEWEST_COLUMNS);
  const width = hours * HOUR_MS;
  const start = end - count * width;
  const bars = Array.from({ length: count }, (_, index) => ({ label: when(start + index * width), value: 0 }));
  for (const { hour, costUsd } of byHour) {
    const bar = bars[Math.floor((Date.parse(hour) - start) / width)];
    if (bar) bar.value += costUsd;
  }
  return { bars, hours };
}
