import { tokens } from '../i18n/format';
import { phrase } from '../i18n/phrase';
import type { JournalEvent } from '../journal/events';
import type { ContextItem } from '../journal/records';
import { inputTokens } from './period';
import type { Notice } from './review';

/** With fewer runs of a skill, there is no telling what is usual. */
const LEAST_SIMILAR = 4;
const SPIKE_FACTOR = 3;
const SMALLEST_SPIKE = 20_000;
const ITEMS_NAMED = 3;

/** One task's use of one skill, at its largest. */
interface Peak {
  readonly task: string;
  context: readonly ContextItem[];
  tokens: number;
}

/** The tasks whose largest request was far above that of other tasks under the same skill. */
export function tokenSpikes(events: readonly JournalEvent[]): Notice[] {
  return [...peaksBySkill(events)].flatMap(([skill, byTask]) => {
    const peaks = [...byTask.values()].filter((peak) => peak.tokens > 0).sort((a, b) => a.tokens - b.tokens);
    const usual = peaks[(peaks.length - 1) >> 1];
    if (!usual || peaks.length < LEAST_SIMILAR) return [];
    const threshold = Math.max(SMALLEST_SPIKE, usual.tokens * SPIKE_FACTOR);
    return peaks.filter((peak) => peak.tokens > threshold).map((peak) => spikeNotice(skill, peak, usual));
  });
}

function peaksBySkill(events: readonly JournalEvent[]): Map<string, Map<string, Peak>> {
  const bySkill = new Map<string, Map<string, Peak>>();
  for (const event of events) {
    if ((event.type !== 'stage-started' && event.type !== 'call') || !event.task || !event.stage) continue;
    const byTask = bySkill.get(event.stage.skill) ?? new Map<string, Peak>();
    const peak = byTask.get(event.task) ?? { task: event.task, context: [], tokens: 0 };
    bySkill.set(event.stage.skill, byTask.set(event.task, peak));
    if (event.type === 'call') peak.tokens = Math.max(peak.tokens, inputTokens(event.call.usage));
    else peak.context = event.context;
  }
  return bySkill;
}

function spikeNotice(skill: string, peak: Peak, usual: Peak): Notice {
  const usualSizes = new Map(usual.context.map((item) => [item.path, item.tokens]));
  const beyondContext = ({ tokens, context }: Peak): number =>
    context.reduce((rest, item) => rest - item.tokens, tokens);
  const growth = [
    ...peak.context.map(({ path, tokens }) => ({ name: phrase(path, path), by: tokens - (usualSizes.get(path) ?? 0) })),
    { name: phrase('the conversation', '对话本身'), by: beyondContext(peak) - beyondContext(usual) },
  ];
  const grown = growth
    .filter(({ by }) => by > 0)
    .sort((a, b) => b.by - a.by)
    .slice(0, ITEMS_NAMED);
  const list = (language: 'en' | 'zh'): string =>
    grown.map(({ name, by }) => `${name[language]} +${tokens(by)}`).join(', ');
  const message = phrase(
    `${peak.task} sent ${tokens(peak.tokens)} tokens at once in ${skill}, where ${tokens(usual.tokens)} is usual: ${list('en')}.`,
    `${peak.task} 在 ${skill} 阶段一次发送了 ${tokens(peak.tokens)} token，通常只有 ${tokens(usual.tokens)}：${list('zh')}。`,
  );
  return { kind: 'token-spike', message };
}
