// What things are called, in notes and in every host.
import { phrase } from '../i18n/phrase';
import type { Reason } from '../journal/records';

export const BILLING = {
  api: phrase('API key', 'API 密钥'),
  subscription: phrase('subscription', '订阅'),
  unmetered: phrase('not metered', '未计量'),
} as const;

export const GATE_OUTCOMES = {
  passed: phrase('passed', '通过'),
  failed: phrase('failed', '失败'),
  flaky: phrase('failed, then passed', '先失败后通过'),
  'timed-out': phrase('timed out', '超时'),
  skipped: phrase('skipped', '跳过'),
} as const;

/** In a ledger without ids, the title is the id. */
export function nameOf(id: string, title: string): string {
  return id === title || title === '' ? id : `${id} ${title}`;
}

/** Such as `src/a.ts:12`; empty for a reason that has no place. */
export function placeOf({ file = '', line }: Pick<Reason, 'file' | 'line'>): string {
  return file && line ? `${file}:${line}` : file;
}
