import { phrase, verbatim, type Phrase } from '../../i18n/phrase';
import type { Evidence, GateResult } from '../../journal/records';
import { inertLine } from '../../memory/inert';
import type { Skill } from '../../skills/skill';
import type { Attempt, Step } from '../attempt';
import { signed } from './documents';

export interface ChecklistItem {
  readonly green: boolean;
  readonly claim: Phrase;
  readonly evidence?: string;
}

/** A red and green list, computed from the evidence. One red sends the work back. */
export async function runChecklist(attempt: Attempt, skill: Skill): Promise<Step> {
  const { job, progress } = attempt;
  const items = releaseChecklist(progress.evidence);
  const lines = items.map(({ green, claim, evidence }) => {
    const line = [claim[job.language], evidence].filter(Boolean).join(': ');
    return `- ${green ? '🟢' : '🔴'} ${inertLine(line)}`;
  });
  attempt.record(skill, {});
  attempt.addFiles({ [skill.outputs[0] ?? '45-release-checklist']: signed(lines.join('\n'), skill) });

  const red = items.filter(({ green }) => !green);
  if (red.length === 0) return attempt.finish(skill).then(() => undefined);
  return attempt.reject(
    red.map(({ claim, evidence }) => ({
      rule: 'release',
      message: phrase(`Red on the release list: ${claim.en}.`, `发布清单中的红项：${claim.zh}。`),
      detail: evidence,
    })),
  );
}

export function releaseChecklist({ gates, findings, evaluation }: Evidence = NO_EVIDENCE): ChecklistItem[] {
  const ran = gates.filter(({ outcome }) => outcome !== 'skipped');
  return [
    { green: ran.length > 0, claim: phrase('At least one gate ran', '至少运行了一个门禁') },
    ...ran.map(gateItem),
    {
      green: !findings.some(({ verdict }) => verdict === 'reject'),
      claim: phrase('Nothing was found to reject', '没有发现必须退回的问题'),
    },
    { green: evaluation?.verdict === 'pass', claim: phrase('The evaluator passed the work', '评估者判定通过') },
    ...(evaluation?.criteria ?? []).map(({ criterion, met, evidence }) => ({
      green: met,
      claim: verbatim(criterion),
      evidence,
    })),
  ];
}

const NO_EVIDENCE: Evidence = { findings: [], gates: [] };

function gateItem({ name, outcome, output }: GateResult): ChecklistItem {
  const claim = phrase(`The gate "${name}" passed on the first try`, `门禁“${name}”一次通过`);
  return { green: outcome === 'passed', claim, evidence: output };
}
