import { phrase, verbatim, type Phrase } from './phrase';

const STAGES = new Map([
  ['preparing', phrase('preparing', '准备中')],
  ['generator', phrase('writing', '编写中')],
  ['bug-fixer', phrase('fixing', '修复中')],
  ['evaluator', phrase('evaluating', '评估中')],
  ['verifying', phrase('verifying', '验证中')],
  ['landing', phrase('landing', '合入中')],
]);

/** What a task under way is doing. Other skills go by their names. */
export function stageName(stage: string): Phrase {
  return STAGES.get(stage) ?? verbatim(stage);
}
