import { phrase, type Phrase } from '../../i18n/phrase';
import type { Status } from '../../ledger/task';
import type { Tone } from '../ui/parts';

export const STATUS_LOOKS: Record<Status, { name: Phrase; tone: Tone; icon: string }> = {
  todo: { name: phrase('To do', '待办'), tone: 'accent', icon: 'circle' },
  running: { name: phrase('In progress', '进行中'), tone: 'info', icon: 'circle-dot' },
  review: { name: phrase('Needs review', '待人工确认'), tone: 'warning', icon: 'eye' },
  blocked: { name: phrase('Blocked', '阻塞'), tone: 'bad', icon: 'ban' },
  done: { name: phrase('Done', '已完成'), tone: 'good', icon: 'circle-check' },
  cancelled: { name: phrase('Cancelled', '已取消'), tone: 'quiet', icon: 'circle-x' },
  deferred: { name: phrase('Deferred', '暂缓'), tone: 'quiet', icon: 'clock' },
  unknown: { name: phrase('Unknown', '未知'), tone: 'bad', icon: 'circle-help' },
};

/** The statuses that a person sets by hand. */
export const CHOSEN_STATUSES = ['todo', 'review', 'done', 'blocked', 'deferred', 'cancelled'] as const;
