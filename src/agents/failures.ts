// The ways in which an agent can fail its task, worded once for all back ends.
import { phrase, type Phrase } from '../i18n/phrase';
import type { AgentResult } from './agent';

/** Any end of a conversation but a report. */
export type Stop = Exclude<AgentResult<never>, { kind: 'reported' }>;

/** The rules under which a conversation fails, whatever its change holds. */
export const AGENT_FAILURES = [
  'no-report',
  'bad-report',
  'refusal',
  'turns',
  'silence',
  'context',
  'denied-tool',
  'agent-exit',
] as const;

export function noReport(detail?: string): Stop {
  return failed('no-report', phrase('The agent ended without a report.', 'Agent 没有提交报告就结束了。'), detail);
}

export function badReport(problem: string): Stop {
  return failed('bad-report', phrase(`The agent's report is not valid: ${problem}.`, `Agent 的报告无效：${problem}。`));
}

export function refused(detail?: string): Stop {
  return failed(
    'refusal',
    phrase('The model refused the task. Reword it.', '模型拒绝了这个任务，请换一种说法。'),
    detail,
  );
}

export function tooManyTurns(turns: number): Stop {
  const message = phrase(
    `The agent did not finish in ${turns} turns. Split the task, or raise limits.turns.`,
    `Agent 在 ${turns} 轮内没有完成。请拆分任务，或调高 limits.turns。`,
  );
  return failed('turns', message);
}

export function silent(silenceMs: number): Stop {
  const minutes = Number((silenceMs / 60_000).toFixed(2));
  const message = phrase(
    `The agent gave no sign of life for ${minutes} minutes (limits.silenceMinutes), and was stopped.`,
    `Agent 已有 ${minutes} 分钟毫无动静（limits.silenceMinutes），已被停止。`,
  );
  return failed('silence', message);
}

export function tooLarge(detail?: string): Stop {
  const message = phrase(
    "The prompt does not fit the model's context. Split the task, or choose a model with a larger context.",
    '提示词超出了模型的上下文容量。请拆分任务，或换用上下文更大的模型。',
  );
  return failed('context', message, detail);
}

export function denied(tool: string, detail: string): Stop {
  const message = phrase(
    `The agent was denied its ${tool} tool, so its report is not believed.`,
    `Agent 的 ${tool} 工具被拒绝，因此不采信它的报告。`,
  );
  return failed('denied-tool', message, detail);
}

export function crashed(exitCode: number | undefined, detail: string): Stop {
  const message =
    exitCode === undefined
      ? phrase("The agent's program was ended from outside.", 'Agent 程序被外部终止。')
      : phrase(`The agent's program exited with code ${exitCode}.`, `Agent 程序以退出码 ${exitCode} 结束。`);
  return failed('agent-exit', message, detail);
}

function failed(rule: (typeof AGENT_FAILURES)[number], message: Phrase, detail?: string): Stop {
  return { kind: 'failed', reason: { rule, message, ...(detail ? { detail } : {}) } };
}
