import { dollars } from '../i18n/format';
import { oneLine } from '../i18n/text';
import type { Action, Reason } from '../journal/records';
import { clockTime } from '../journal/time';
import { BILLING, nameOf, placeOf } from '../review/names';
import type { LandedItem, Review, WaitingItem } from '../review/review';
import { colours } from './colours';
import { say } from './terminal';

const { bold, dim } = colours;

const ARGUMENTS: Partial<Record<Action, string>> = { reject: ' --note TEXT', answer: ' TEXT' };
const REASONS_SHOWN = 6;
const REMARKS_SHOWN = 3;
const ACTIONS_SHOWN = 2;

export function reviewLines(review: Review): string[] {
  const { waiting, landed, notes, notices, spending, costUsd } = review;
  const mine = waiting.filter(({ kind }) => kind !== 'foreign');
  const foreign = waiting.filter(({ kind }) => kind === 'foreign');
  const period = review.from ? ` ${clockTime(review.from)} – ${clockTime(review.to)}` : '';
  const models = spending.byModel.map((one) => `${one.model} (${say(BILLING[one.billing])}) ${dollars(one.costUsd)}`);
  const ofCap = `${dollars(spending.last24HoursUsd)} / ${dollars(spending.dayCapUsd)}`;

  return [
    ...(mine.length === 0 ? [bold(say('Nothing needs you.', '没有需要你处理的事。')), ''] : []),
    ...section(`${say('Needs you', '需要你处理')} (${mine.length})`, mine.flatMap(itemLines)),
    ...section(say('Running elsewhere', '在别处进行中'), foreign.flatMap(itemLines)),
    ...section(`${say('Landed', '已合入')} (${landed.length})${period}`, landed.flatMap(landedLines)),
    ...section(
      say('New notes', '新笔记'),
      notes.map(({ title, path }) => `${oneLine(title)} ${dim(path)}`),
    ),
    ...section(
      say('Worth knowing', '值得留意'),
      notices.map(({ message }) => oneLine(say(message))),
    ),
    `${bold(`${say('Spent', '花费')} ${dollars(costUsd)}`)} ${dim(say(`(last 24 hours: ${ofCap})`, `（过去 24 小时：${ofCap}）`))}`,
    ...models.map((line) => `  ${line}`),
  ];
}

export function reasonLine(reason: Reason): string {
  return [colours.yellow(reason.rule), placeOf(reason), say(reason.message)].filter(Boolean).join(' ');
}

export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [bold(heading), ...lines.map((line) => line.replace(/^/gm, '  ')), ''] : [];
}

/** An id as it is typed in a command. */
export function typedId(id: string): string {
  return /^[\p{L}\p{N}._-]+$/u.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
}

function itemLines({ id, title, kind, reasons, blocks, actions }: WaitingItem): string[] {
  const name = typedId(id);
  const hasWork = kind === 'held' || kind === 'failed' || kind === 'obstructed';
  const commands = [
    ...(hasWork ? [`reins show ${name}`] : []),
    ...actions.slice(0, ACTIONS_SHOWN).map((action) => `reins ${action} ${name}${ARGUMENTS[action] ?? ''}`),
  ];
  const blocking = blocks > 0 ? ` ${dim(say(`(blocks ${blocks})`, `（阻塞 ${blocks} 个任务）`))}` : '';
  return [
    bold(oneLine(nameOf(id, title))) + blocking,
    ...firstReasons(reasons, REASONS_SHOWN),
    `  ${dim(commands.join('  |  '))}`,
  ];
}

function landedLines({ id, title, commit, costUsd, reverted, remarks }: LandedItem): string[] {
  const facts = [costUsd > 0 && dim(dollars(costUsd)), reverted && say('(reverted)', '（已撤销）')].filter(Boolean);
  return [
    [colours.green(commit.slice(0, 7)), oneLine(nameOf(id, title)), ...facts].join(' '),
    ...firstReasons(remarks, REMARKS_SHOWN),
  ];
}

function firstReasons(reasons: readonly Reason[], most: number): string[] {
  const more = reasons.length - most;
  return [
    ...reasons.slice(0, most).map((reason) => reasonLine(reason).replace(/^/gm, '  ')),
    ...(more > 0 ? [`  ${say(`… and ${more} more`, `……另有 ${more} 项`)}`] : []),
  ];
}
