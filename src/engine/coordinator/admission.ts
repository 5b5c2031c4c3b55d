// The caps and the clock: whether a task that is ready may start now. Pure.
import { addDays } from 'date-fns/addDays';
import { dollars } from '../../i18n/format';
import { phrase, type Phrase } from '../../i18n/phrase';
import { lastDay, spentLastDay, type JournalState } from '../../journal/state';
import { pauseMessage } from '../../review/period';
import type { ProjectSettings } from '../../settings/project';

export interface Refusal {
  readonly message: Phrase;
  /** Whether a run waits for it to pass. Otherwise only `--watch` does. */
  readonly passes: boolean;
}

export interface Applicant {
  readonly id: string;
  /** The back end that would do the work, as pauses name it. */
  readonly lane: string;
  readonly onSubscription: boolean;
}

export interface Circumstances {
  readonly state: JournalState;
  readonly settings: ProjectSettings;
  readonly now: Date;
  readonly runStartedAt: Date;
  readonly watching: boolean;
  /** The changes that wait for a person. */
  readonly held: number;
  /** The tasks under way. */
  readonly active: readonly Applicant[];
}

/** Why no task at all may start. */
export function refusalForAll({ state, settings, now, watching, held, active }: Circumstances): Refusal | undefined {
  const { budget, limits, hours } = settings;
  const spentUsd = spentLastDay(state, now.getTime());
  if (spentUsd >= budget.day) {
    return capped(
      `${dollars(spentUsd)} was spent in the last 24 hours, and the cap is ${dollars(budget.day)} (budget.day). Run again later, or raise it in reins.md.`,
      `过去 24 小时已花费 ${dollars(spentUsd)}，上限是 ${dollars(budget.day)}（budget.day）。请稍后再运行，或在 reins.md 里调高上限。`,
    );
  }
  const unjournalled = active.filter(({ id }) => state.open.get(id)?.phase.kind !== 'working').length;
  if (lastDay(state.recent.attempts, now.getTime()).length + unjournalled >= limits.attemptsPerDay) {
    return capped(
      `The cap of ${limits.attemptsPerDay} attempts in 24 hours is reached (limits.attemptsPerDay). Run again later, or raise it in reins.md.`,
      `已达到 24 小时内 ${limits.attemptsPerDay} 次尝试的上限（limits.attemptsPerDay）。请稍后再运行，或在 reins.md 里调高上限。`,
    );
  }
  if (held >= limits.waiting) {
    return capped(
      `${held} tasks wait for your review, so no more are started (limits.waiting).`,
      `已有 ${held} 个任务等你审阅，暂不开始新任务（limits.waiting）。`,
    );
  }
  if (watching && hours && !isDuring(hours, now)) {
    return capped(`Tasks start only during ${hours} (hours).`, `任务只在 ${hours} 之间开始（hours）。`);
  }
  return undefined;
}

/** Why this task may not start, though others may. */
export function refusalFor(applicant: Applicant, circumstances: Circumstances): Refusal | undefined {
  const { state, settings, now, runStartedAt, active } = circumstances;
  const pause = state.pauses.get(applicant.lane);
  if (pause && Date.parse(pause.until) > now.getTime()) return { message: pauseMessage(pause), passes: true };
  if (!applicant.onSubscription) return undefined;

  const { subscriptionStop, limits } = settings;
  if (subscriptionStop && now >= nextTime(subscriptionStop, runStartedAt)) {
    return capped(
      `No task starts on your subscription after ${subscriptionStop} (subscriptionStop).`,
      `${subscriptionStop} 之后不再用订阅开始新任务（subscriptionStop）。`,
    );
  }
  const underWay = active.filter(({ onSubscription }) => onSubscription).map(({ id }) => id);
  const paidFor = new Set([...lastDay(state.recent.subscription, now.getTime()), ...underWay]);
  if (paidFor.has(applicant.id) || paidFor.size < limits.subscriptionTasksPerDay) return undefined;
  return capped(
    `Your subscription has done ${paidFor.size} tasks in 24 hours, which is the cap (limits.subscriptionTasksPerDay).`,
    `订阅在 24 小时内已做了 ${paidFor.size} 个任务，达到上限（limits.subscriptionTasksPerDay）。`,
  );
}

function capped(en: string, zh: string): Refusal {
  return { message: phrase(en, zh), passes: false };
}

/** Inside a span, its end comes before its next start. That holds across midnight too. */
function isDuring(hours: string, now: Date): boolean {
  const [start = '', end = ''] = hours.split('-');
  return nextTime(end, now) <= nextTime(start, now);
}

/** The first moment after `from` at which the clock shows `HH:MM`. */
function nextTime(clock: string, from: Date): Date {
  const [hour = 0, minute = 0] = clock.split(':').map(Number);
  const time = new Date(from);
  time.setHours(hour, minute, 0, 0);
  return time > from ? time : addDays(time, 1);
}
