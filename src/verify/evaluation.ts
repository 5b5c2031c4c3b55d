import * as z from 'zod/mini';
import { phrase, type Phrase } from '../i18n/phrase';
import type { Evaluation, EvaluatorFinding, Finding } from '../journal/records';
import type { FileTree } from '../workspace/tree';
import { locateQuotes } from './evaluation-quotes';

const CHECKPOINTS = {
  architecture: phrase('a change of architecture', '架构变更'),
  'new-dependency': phrase('a new dependency', '新增依赖'),
  security: phrase('security code', '安全相关代码'),
  'gamed-test': phrase('green tests that look suspicious', '测试虽然通过但很可疑'),
};

const place = { file: z.string(), line: z.int(), quote: z.string() };

/** What the evaluator reports. Findings come first, so that a model reaches its verdict after them. */
export const evaluatorReport = z.object({
  findings: z.array(
    z.object({ severity: z.enum(['P0', 'P1', 'P2', 'P3']), ...place, problem: z.string(), fix: z.string() }),
  ),
  checkpoints: z.optional(
    z.array(
      z.object({
        kind: z.enum(['architecture', 'new-dependency', 'security', 'gamed-test']),
        ...place,
        reason: z.string(),
      }),
    ),
  ),
  criteria: z.optional(z.array(z.object({ criterion: z.string(), met: z.boolean(), evidence: z.string() }))),
  scores: z.optional(z.record(z.string(), z.number())),
  verdict: z.enum(['pass', 'fail']),
});

export type EvaluatorReport = z.output<typeof evaluatorReport>;

type Checkpoint = NonNullable<EvaluatorReport['checkpoints']>[number] & { readonly founded: boolean };

export interface CheckedEvaluation extends Evaluation {
  readonly checkpoints?: readonly Checkpoint[];
}

/**
 * Checks each quote against its file, and moves the finding to the line where the quote really is.
 * With `baseTree`, a line that the change deleted may be quoted too.
 */
export async function foundEvaluation(
  report: EvaluatorReport,
  tree: FileTree,
  baseTree?: FileTree,
): Promise<CheckedEvaluation> {
  const trees = baseTree ? [tree, baseTree] : [tree];
  const findings = await locateQuotes(report.findings, trees);
  const checkpoints = await locateQuotes(report.checkpoints ?? [], trees);
  return { ...report, findings, checkpoints };
}

/** What an evaluation means for the change. A founded P0 or P1 rejects whatever the verdict says, and so does "fail". */
export function evaluationFindings({
  verdict,
  findings,
  criteria = [],
  checkpoints = [],
}: CheckedEvaluation): Finding[] {
  const faults = [
    ...findings.map((finding) => toFinding(finding, verdict)),
    ...criteria.filter(({ met }) => !met).map(unmetCriterion),
  ];
  const unexplained = verdict === 'fail' && !faults.some((fault) => fault.verdict === 'reject');
  return [...faults, ...(unexplained ? [unexplainedFail(findings)] : []), ...checkpoints.map(toHold)];
}

function toFinding(finding: EvaluatorFinding, verdict: Evaluation['verdict']): Finding {
  const { severity, file, line, quote, problem, fix, founded } = finding;
  const decisive = severity === 'P0' || severity === 'P1' || verdict === 'fail';
  const message = founded
    ? phrase(`${severity}: ${problem} — Fix: ${fix}`, `${severity}：${problem} — 修复：${fix}`)
    : phrase(
        `${severity}, unfounded (the quoted line is not in the file): ${problem}`,
        `${severity}，无依据（文件中没有所引用的行）：${problem}`,
      );
  return { rule: 'evaluator', verdict: founded && decisive ? 'reject' : 'note', file, line, message, detail: quote };
}

function unmetCriterion({ criterion, evidence }: { criterion: string; evidence: string }): Finding {
  const message = phrase(`This criterion is not met: ${criterion}`, `未满足这条验收标准：${criterion}`);
  return { rule: 'evaluator', verdict: 'reject', file: '', line: 0, message, detail: evidence };
}

function unexplainedFail(findings: readonly EvaluatorFinding[]): Finding {
  const message = phrase(
    'The evaluator failed the change, but quoted no line that is in it. Check the work against the task again.',
    '评估者判定未通过，但没有引用改动中真实存在的行。请对照任务重新检查。',
  );
  const detail = findings
    .map(({ severity, file, problem, fix }) => `${severity} ${file}: ${problem} — ${fix}`)
    .join('\n');
  return { rule: 'evaluator', verdict: 'reject', file: '', line: 0, message, detail };
}

/** A checkpoint holds even if it is misquoted: a person's glance costs less than missing one. */
function toHold({ kind, file, line, quote, reason, founded }: Checkpoint): Finding {
  const what: Phrase = CHECKPOINTS[kind];
  const doubt = founded ? phrase('', '') : phrase(' (the quoted line is not in the file)', '（文件中没有所引用的行）');
  const message = phrase(
    `The evaluator asks a person to confirm ${what.en}: ${reason}${doubt.en}`,
    `评估者请人工确认（${what.zh}）：${reason}${doubt.zh}`,
  );
  return { rule: kind, verdict: 'hold', file, line, message, detail: quote };
}
