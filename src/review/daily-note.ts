import { dollars } from '../i18n/format';
import { phrase, type Language } from '../i18n/phrase';
import type { Reason } from '../journal/records';
import { inertLine } from '../memory/inert';
import { noteLink, reasonLine, section } from './markdown';
import { BILLING, nameOf } from './names';
import type { Review, WaitingItem } from './review';
import { summaryNotePath } from './summary-note';

/** The kinds of wait that have no work of Reins's behind them, and so no summary note. */
const ROWS_ALONE: readonly WaitingItem['kind'][] = ['row', 'foreign'];

/** Reins's part of `reviews/DATE.md`: the day's review, to be read where the plugin does not run. */
export function dailyNote(review: Review, language: Language): string {
  const say = (en: string, zh: string): string => phrase(en, zh)[language];
  const linked = ({ id, title }: { id: string; title: string }): string =>
    noteLink(nameOf(id, title), summaryNotePath(id));
  const listed = (reasons: readonly Reason[]): string[] => reasons.map((reason) => `  ${reasonLine(reason, language)}`);

  const waiting = review.waiting.flatMap((item) => [
    `- ${ROWS_ALONE.includes(item.kind) ? inertLine(nameOf(item.id, item.title)) : linked(item)}`,
    ...listed(item.reasons),
  ]);
  const landed = review.landed.flatMap((item) => {
    const reverted = item.reverted ? say(' (reverted)', '（已撤销）') : '';
    return [
      `- ${linked(item)} \`${item.commit.slice(0, 7)}\` ${dollars(item.costUsd)}${reverted}`,
      ...listed(item.remarks),
    ];
  });
  const notes = review.notes.map(
    ({ kind, title, path }) => `- ${kind === 'adr' ? 'ADR' : say('Pitfall', '踩坑')}: ${noteLink(title, path)}`,
  );
  const notices = review.notices.map(({ message }) => `- ${inertLine(message[language])}`);
  const models = review.spending.byModel.map(
    ({ model, billing, costUsd }) => `- ${inertLine(model)} (${BILLING[billing][language]}): ${dollars(costUsd)}`,
  );

  return [
    ...section(say('Needs you', '需要你处理'), waiting.length > 0 ? waiting : [say('Nothing.', '没有。')]),
    ...section(say('Landed', '已合入'), landed),
    ...section(say('New notes', '新笔记'), notes),
    ...section(say('Worth knowing', '值得留意'), notices),
    ...section(`${say('Spent', '花费')} ${dollars(review.costUsd)}`, models),
  ].join('\n\n');
}
