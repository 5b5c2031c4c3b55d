import { InvalidArgumentError } from 'commander';
import { say } from './terminal';

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(say('Give a whole number from 1.', '请给出不小于 1 的整数。'));
}
