// What happened in a period, folded from its events.
import { groupBy } from '../common/group-by';
import { phrase } from '../i18n/phrase';
import type { EventOf, JournalEvent } from '../journal/events';
import type { ModelCall, Usage } from '../journal/records';
import type { JournalState } from '../journal/state';
import { clockTime, HOUR_MS, timestamp } from '../journal/time';
import type { LandedItem, NoteItem, Notice, Spending } from './review';

export function eventsOfType<Type extends JournalEvent['type']>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export function landedItems(events: readonly JournalEvent[], state: JournalState): LandedItem[] {
  return eventsOfType(events, 'landing-ended').flatMap(({ task: id, at, phase }) => {
    if (phase.kind !== 'finished' || !phase.commit) return [];
    const { commit, title, summary, remarks = [], attempts, costUsd } = phase;
    const reverted = state.reverted.includes(commit);
    return [{ id, title, commit, at, summary, remarks, attempts, costUsd, reverted }];
  });
}

/** Each note once, though a held change writes its ADR and then accepts it. */
export function noteItems(events: readonly JournalEvent[]): NoteItem[] {
  const notes = eventsOfType(events, 'recorded').flatMap(({ task, notes }) => notes.map((note) => ({ ...note, task })));
  return [...new Map(notes.map((note) => [note.path, note])).values()];
}

/** Each message once, however often it was recorded. What stopped a run is old news once another has done work. */
export function noticesOf(events: readonly JournalEvent[]): Notice[] {
  const lastWork = events.findLastIndex(({ type }) => type === 'attempt-started' || type === 'landing-started');
  const notices = events.flatMap((event, at): Notice[] => {
    if (event.type === 'notice' && event.kind === 'stopped' && at < lastWork) return [];
    if (event.type === 'notice') return [{ kind: event.kind, message: event.message }];
    return event.type === 'paused' ? [{ kind: 'paused', message: pauseMessage(event) }] : [];
  });
  return [...new Map(notices.map((notice) => [notice.message.en, notice])).values()];
}

export function pauseMessage({ until, message }: Pick<EventOf<'paused'>, 'until' | 'message'>): Notice['message'] {
  const time = clockTime(until);
  return phrase(`Paused until ${time}. ${message.en}`, `暂停到 ${time}。${message.zh}`);
}

export function spendingOf(events: readonly JournalEvent[]): Pick<Spending, 'byHour' | 'byModel'> {
  const paid = eventsOfType(events, 'call');
  const byHour = groupBy(paid, ({ at }) => Math.floor(Date.parse(at) / HOUR_MS) * HOUR_MS);
  const byModel = groupBy(
    paid.map(({ call }) => call),
    ({ billing, model }) => `${billing} ${model}`,
  );
  return {
    byHour: [...byHour].map(([hour, own]) => ({
      hour: timestamp(new Date(hour)),
      costUsd: totalCost(own.map(({ call }) => call)),
    })),
    byModel: [...byModel.values()].map((calls) => {
      const { model, billing } = calls[0] as ModelCall;
      return { model, billing, calls: calls.length, usage: totalUsage(calls), costUsd: totalCost(calls) };
    }),
  };
}

export function totalCost(items: readonly { readonly costUsd: number }[]): number {
  // To the millionth of a dollar, which drops the noise of adding binary fractions.
  return Number(items.reduce((sum, { costUsd }) => sum + costUsd, 0).toFixed(6));
}

function totalUsage(calls: readonly ModelCall[]): Usage {
  const total = (field: keyof Usage): number => calls.reduce((sum, { usage }) => sum + usage[field], 0);
  return {
    input: total('input'),
    output: total('output'),
    cacheRead: total('cacheRead'),
    cacheWrite: total('cacheWrite'),
  };
}

/** All that a call sent, cached or not. */
export function inputTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}
