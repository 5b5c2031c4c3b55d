// The hand-off files that Reins writes itself, in the ledger's language.
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Evaluation, EvaluatorFinding } from '../../journal/records';
import { inertLine, inertMarkdown } from '../../memory/inert';
import { writes, type Skill } from '../../skills/skill';
import type { Attempt } from '../attempt';

const WORDS = {
  files: phrase('Changed files', '改动的文件'),
  verdict: phrase('Verdict', '结论'),
  pass: phrase('Pass', '通过'),
  fail: phrase('Fail', '未通过'),
  findings: phrase('Findings', '发现的问题'),
  unfounded: phrase('unfounded', '无依据'),
  criteria: phrase('Criteria', '验收标准'),
  scores: phrase('Scores', '评分'),
  weighted: phrase('weighted', '加权'),
  stages: phrase('Stages', '阶段'),
  skipped: phrase('skipped', '已跳过'),
};

/** A document with the name and version of the skill that made it. */
export function signed(text: string, { name, version }: Pick<Skill, 'name' | 'version'>): string {
  return `${text.trim()}\n\n*${name} v${version}*\n`;
}

export function generationReport(attempt: Attempt): string {
  const { workflow, progress } = attempt;
  const summaries = workflow.stages.flatMap(({ skill }) => {
    const record = progress.stages?.[skill.name];
    if (!writes(skill) || !record?.summary) return [];
    return signed(inertMarkdown(record.summary), { name: skill.name, version: record.version });
  });
  return [...summaries, list(attempt, WORDS.files, progress.change?.files)].filter(Boolean).join('\n');
}

export function evaluationReport(attempt: Attempt, skill: Skill, evaluation: Evaluation): string {
  const { verdict, findings, criteria = [], scores = {}, score } = evaluation;
  const { language } = attempt.job;
  const describe = ({ severity, file, line, problem, fix, founded }: EvaluatorFinding): string =>
    `${severity} ${file}:${line}${founded ? '' : ` (${WORDS.unfounded[language]})`} ${problem} ${fix}`;
  const answers = criteria.map(({ met, criterion, evidence }) => `${met ? '✓' : '✗'} ${criterion}: ${evidence}`);
  const scored = Object.entries(score === undefined ? scores : { ...scores, [WORDS.weighted[language]]: score });
  const parts = [
    list(attempt, WORDS.findings, findings.map(describe)),
    list(attempt, WORDS.criteria, answers),
    list(
      attempt,
      WORDS.scores,
      scored.map(([dimension, value]) => `${dimension}: ${value}`),
    ),
    list(attempt, WORDS.verdict, [WORDS[verdict][language]]),
  ];
  return signed(parts.filter(Boolean).join('\n'), skill);
}

export function finalSummary(attempt: Attempt): string {
  const { job, progress, workflow } = attempt;
  const { language } = job;
  const stages = progress.finished.flatMap((name) => {
    const record = progress.stages?.[name];
    if (!record?.skipped) return record ? `${name} v${record.version}` : [];
    return `${name} (${WORDS.skipped[language]}) ${record.skipped[language]}`;
  });
  const parts = [
    `${inertMarkdown(progress.summary ?? job.task.title)}\n`,
    list(attempt, WORDS.files, progress.change?.files),
    list(attempt, WORDS.stages, stages),
  ];
  return signed(parts.filter(Boolean).join('\n'), workflow);
}

function list({ job }: Attempt, heading: Phrase, items: readonly string[] = []): string {
  if (items.length === 0) return '';
  return `## ${heading[job.language]}\n${items.map((item) => `- ${inertLine(item)}\n`).join('')}`;
}
