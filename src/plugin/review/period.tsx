import { addDays } from 'date-fns/addDays';
import type { VNode } from 'preact';
import { dayOf, timestamp } from '../../journal/time';
import { IconButton } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  /** Unset, the review shows all since the last one. */
  readonly day?: string;
  readonly onChange: (day?: string) => void;
}

export function DayPicker({ day, onChange }: Props): VNode {
  const today = dayOf(timestamp());
  const shown = day ?? today;
  const step = (days: number): void => onChange(dayOf(timestamp(addDays(new Date(`${shown}T12:00`), days))));
  return (
    <div class="reins-day-picker">
      <IconButton icon="chevron-left" label={say('Previous day', '前一天')} onClick={() => step(day ? -1 : 0)} />
      <input
        type="date"
        aria-label={say('Day', '日期')}
        value={shown}
        max={today}
        data-idle={!day}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      />
      <IconButton
        icon="chevron-right"
        label={say('Next day', '后一天')}
        disabled={!day}
        onClick={() => (shown < today ? step(1) : onChange(undefined))}
      />
    </div>
  );
}
