// Failures that are not the task's. Statuses and words are sorted into causes here, for all back ends.
import { phrase, type Phrase } from '../i18n/phrase';
import type { Fault } from '../journal/records';
import type { BackEnd } from '../settings/device';
import type { Stop } from './failures';
import { readResetTime } from './reset-time';

/** A longer wait for a retry is the run's to make, for all of its agents at once. */
export const LONGEST_WAIT_MS = 30_000;
export const RETRIES = 4;

export type Cause = 'no-credit' | 'bad-key' | 'limit' | 'outage' | 'setup';

/** In order: some vendors send "no credit" as a 429, and a usage limit may come with an offer to buy credit. */
const WORDS: readonly (readonly [Cause, RegExp])[] = [
  // Anthropic's monthly spend limits. A person can raise them, so no run waits for the month to end.
  ['no-credit', /reached your (specified )?(workspace )?API usage limits|spend_limit_reached/i],
  ['limit', /\b(usage|session|weekly|daily|hour) limits?\b.{0,20}\b(reached|exceeded|hit|reset)/i],
  ['limit', /\b(hit|reached|exceeded) (your|its)( [\w-]+){0,3} limit|额度.{0,20}(重置|恢复)|(使用|用量)上限/i],
  ['no-credit', /credit balance|insufficient[ _](balance|credits?|funds|quota)|out of credits|余额不足|欠费/i],
  ['no-credit', /exceeded your current quota|quota exceeded\. check your plan|402 payment required/i],
  ['bad-key', /(invalid|incorrect)[ _](x-)?api[ _-]key|authentication_(error|failed)|401 unauthorized/i],
  ['bad-key', /not logged in|please run \/login|(oauth|access|refresh) token (has expired|could not be)/i],
  ['limit', /rate[ _-]limit(_error|ed\b| (reached|exceeded))|\b429 too many requests|rejected \(429\)/i],
  ['outage', /overloaded_error|api error:? \(?5\d\d|\bstatus:? 5\d\d|stream disconnected|unable to connect to api/i],
];

/** The cause that a vendor's or a program's own message names. */
export function causeInWords(text: string): Cause | undefined {
  return WORDS.find(([, pattern]) => pattern.test(text))?.[0];
}

export function meansContextFull(text: string): boolean {
  return /prompt is too long|context (length|window|limit)|exceeded model token limit/i.test(text);
}

/** The cause of a failed request; one with no status got no answer. */
export function causeOfStatus(status: number | undefined, text: string): Cause {
  const named = causeInWords(text);
  if (named === 'no-credit' || named === 'limit') return named;
  if (status === 401 || status === 403) return 'bad-key';
  if (status === 402) return 'no-credit';
  if (status === 429) return 'limit';
  if (status === undefined) return named ?? 'outage';
  return status === 408 || status === 409 || status >= 500 ? 'outage' : 'setup';
}

const KINDS: Record<Cause, Fault['kind']> = {
  'no-credit': 'fatal',
  'bad-key': 'fatal',
  setup: 'fatal',
  limit: 'limit',
  outage: 'outage',
};

/** `said` is the vendor's or the program's own message, which may also tell when a limit resets. */
export function faultOf(backEnd: BackEnd, cause: Cause, said: string, resetsAt = readResetTime(said)): Stop {
  const reset = cause === 'limit' && resetsAt ? { resetsAt: resetsAt.toISOString() } : {};
  const message = describe(backEnd, cause, said.replace(/\s+/g, ' ').trim().slice(0, 400));
  return { kind: 'fault', fault: { kind: KINDS[cause], message, backEnd, ...reset } };
}

function describe(backEnd: BackEnd, cause: Cause, said: string): Phrase {
  switch (cause) {
    case 'no-credit':
      return phrase(
        `The account behind the ${backEnd} back end has no credit, or is at its spend limit (${said}). Add credit or raise the limit, then run again.`,
        `${backEnd} 后端的账户余额不足，或已达到消费上限（${said}）。请充值或调高上限后重新运行。`,
      );
    case 'bad-key':
      return phrase(
        `The ${backEnd} back end's key or login was refused (${said}). Set a valid key or log in, then run again.`,
        `${backEnd} 后端的密钥或登录被拒绝（${said}）。请设置有效的密钥或重新登录，然后再运行。`,
      );
    case 'setup':
      return phrase(
        `The ${backEnd} back end cannot work as it is set up (${said}). Check its address, command and models.`,
        `${backEnd} 后端在当前设置下无法工作（${said}）。请检查它的地址、命令和模型。`,
      );
    case 'limit':
      return phrase(
        `The ${backEnd} back end reached a rate or usage limit (${said}).`,
        `${backEnd} 后端达到了速率或用量上限（${said}）。`,
      );
    case 'outage':
      return phrase(
        `The ${backEnd} back end's service is not answering (${said}).`,
        `${backEnd} 后端的服务不可用（${said}）。`,
      );
  }
}
