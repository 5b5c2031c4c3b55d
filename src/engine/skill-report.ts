import type { AgentResult } from '../agents/agent';
import { ReinsError } from '../i18n/errors';
import { phrase, verbatim } from '../i18n/phrase';

/** The report of a skill that ran outside any task. With no retry or review to fall back on, any other ending is an error. */
export function reportOf<Report>(result: AgentResult<Report>): Report {
  switch (result.kind) {
    case 'reported':
      return result.report;
    case 'failed':
      throw new ReinsError(
        result.reason.message,
        result.reason.detail ? verbatim(`\n${result.reason.detail}`) : undefined,
      );
    case 'fault':
      throw new ReinsError(result.fault.message);
    case 'out-of-budget':
      throw new ReinsError(
        phrase('The budget is spent.', '预算已用完。'),
        phrase('Wait, or raise "budget" in reins.md.', '请稍候，或在 reins.md 里提高 "budget"。'),
      );
    case 'cancelled':
      throw new ReinsError(phrase('Stopped.', '已停止。'));
  }
}
