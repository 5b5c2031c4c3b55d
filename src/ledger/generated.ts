import type { Ledger } from './ledger';

const NOTICE =
  /do not edit|don't edit|auto-?generated|(?:请勿|請勿|不要|禁止|勿)(?:手[动動工]|直接)?(?:编辑|編輯|修改)|自[动動]生成/i;

/** Whether the note says, above its first task table, that a program writes it. */
export function isGenerated({ lines, tables }: Ledger): boolean {
  return lines.slice(0, Math.min(tables[0]?.header.index ?? 0, 30)).some((line) => NOTICE.test(line));
}
