import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';

const LIMITS = {
  bytes: { most: 32 * 2 ** 20, unit: phrase('bytes', '字节') },
  lines: { most: 250_000, unit: phrase('lines', '行') },
  lineLength: { most: 100_000, unit: phrase('characters in one table row', '个字符在同一表格行里') },
  dependencies: { most: 1_000_000, unit: phrase('dependencies', '个依赖') },
} satisfies Record<string, { most: number; unit: Phrase }>;

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, unit } = LIMITS[limit];
  if (amount <= most) return;
  const figure = most.toLocaleString('en');
  throw new InputError(
    phrase(`The ledger is past the limit of ${figure} ${unit.en}.`, `台账超出了上限：${figure} ${unit.zh}。`),
    phrase('Move part of it to another note.', '请把一部分内容移到别的笔记。'),
  );
}
