import { endOfDay } from 'date-fns/endOfDay';
import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { readState } from '../../journal/checkpoint';
import type { JournalEvent } from '../../journal/events';
import { readEvents } from '../../journal/segments';
import { spentLastDay, type JournalState } from '../../journal/state';
import { DAY_MS, dayOf, HOUR_MS, timestamp } from '../../journal/time';
import type { Ledger } from '../../ledger/read';
import { landedItems, noteItems, noticesOf, spendingOf, totalCost } from '../../review/period';
import type { Notice, Review } from '../../review/review';
import { tokenSpikes } from '../../review/spikes';
import { waitingItems } from '../../review/waiting';
import { blockedCount } from '../../schedule/graph';
import { interruptedTasks } from '../interrupted';
import { openLedger } from '../ledger/file';
import { findSyncCopies, syncCopyWarning } from '../ledger/search';
import { withProposals } from '../measure/proposals';
import { noteNotices } from '../notes/problems';
import type { Project } from '../project';
import { reviewStart } from './last-look';

/** Someone who has never looked, or not for months, is shown this much. The day picker reaches the rest. */
const LONGEST_PERIOD_MS = 7 * DAY_MS;
/** No clock is further than this from UTC. */
const WIDEST_OFFSET_MS = 14 * HOUR_MS;

export interface ReviewOptions {
  /** A calendar day, as `2027-01-02`. Unset, all since the user last looked. */
  readonly date?: string;
}

/** What waits for a person now, and what happened in a period. It does not count as a look. */
export async function review(project: Project, options: ReviewOptions = {}): Promise<Review> {
  const [ledger, state] = await Promise.all([openLedger(project).read(), readState(project.repository.stateDir)]);
  return reviewOf(project, ledger, state, options);
}

export async function reviewOf(
  project: Project,
  ledger: Ledger,
  state: JournalState,
  { date }: ReviewOptions,
): Promise<Review> {
  const [{ events, from, to }, standing, interrupted] = await Promise.all([
    date === undefined ? sinceLastLook(project, state) : onDay(project, date),
    standingNotices(project),
    interruptedTasks(project.repository, ledger, state),
  ]);
  const { byHour, byModel } = spendingOf(events);
  const waiting = waitingItems(ledger.tasks, state, (id) => blockedCount(ledger, id));
  return {
    from,
    to,
    waiting: await withProposals(project, waiting),
    landed: landedItems(events, state),
    notes: noteItems(events),
    notices: [...interruptionNotices(interrupted), ...noticesOf(events), ...tokenSpikes(events), ...standing],
    costUsd: totalCost(byModel),
    spending: { byHour, byModel, last24HoursUsd: spentLastDay(state), dayCapUsd: project.settings.budget.day },
  };
}

type Period = Pick<Review, 'from' | 'to'> & { readonly events: readonly JournalEvent[] };

async function sinceLastLook(project: Project, state: JournalState): Promise<Period> {
  const now = new Date();
  const start = await reviewStart(project, state);
  const earliestMs = (state.lastAtMs ?? now.getTime()) - LONGEST_PERIOD_MS;
  const fromMs = Math.max(start ? Date.parse(start) + 1 : 0, earliestMs);
  const events = await readEvents(project.repository.stateDir, fromMs, now.getTime());
  const isCut = fromMs === earliestMs && (state.firstAtMs ?? Infinity) < earliestMs;
  return { events, from: isCut ? timestamp(new Date(earliestMs)) : start, to: timestamp(now) };
}

/** An event belongs to the day that it was where it happened. */
async function onDay({ repository }: Project, date: string): Promise<Period> {
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || !isValid(parseISO(date))) {
    throw new InputError(
      phrase(`"${date}" is not a day.`, `“${date}”不是有效的日期。`),
      phrase('Write it as YYYY-MM-DD.', '请写成 YYYY-MM-DD。'),
    );
  }
  const utcMs = Date.parse(date);
  const near = await readEvents(repository.stateDir, utcMs - WIDEST_OFFSET_MS, utcMs + DAY_MS + WIDEST_OFFSET_MS);
  const day = parseISO(date);
  return { events: near.filter(({ at }) => dayOf(at) === date), from: timestamp(day), to: timestamp(endOfDay(day)) };
}

function interruptionNotices(ids: readonly string[]): Notice[] {
  const message = phrase(
    `The last run ended in the middle of ${ids.join(', ')}. The work is kept: run again, and it goes on.`,
    `上次运行在处理 ${ids.join('、')} 时中断。已有的工作都保留着，再次运行即可继续。`,
  );
  return ids.length > 0 ? [{ kind: 'interrupted', message }] : [];
}

/** What is amiss in the vault now, whatever the period. */
async function standingNotices(project: Project): Promise<Notice[]> {
  const [copies, problems] = await Promise.all([findSyncCopies(project.ledgerFile), noteNotices(project)]);
  return [...copies.map((file) => ({ kind: 'sync-copy', message: syncCopyWarning(file) })), ...problems];
}
