import type { VNode } from 'preact';
import { tokens } from '../../i18n/format';
import type { Evidence, Finding } from '../../journal/records';
import type { TaskEvidence } from '../../review/review';
import { ColumnChart } from '../ui/charts';
import { Fold, Link, Output, Prose } from '../ui/parts';
import { say } from '../ui/words';
import { ContextItems, contextSize } from './context';
import { Diff, type Flag } from './diff';
import { EvaluatorReport, Gates, Reasons, toneOfRemark } from './verification';

interface Props {
  readonly task: TaskEvidence;
  readonly openNote: (pathFromDocs: string) => void;
}

/** All that is known of a task's work. An agent's text is only ever set as text, never rendered as Markdown. */
export function EvidencePanel({ task, openNote }: Props): VNode {
  const { summary, evidence, diff } = task;
  const remarks = evidence ? ownFindings(evidence).filter(({ verdict }) => verdict === 'note') : [];
  // Nothing is shown twice: a reason's lines are in the diff, and a gate's output may be a reason.
  const reasons = task.reasons.map((reason) => (isIn(diff, reason.detail) ? { ...reason, detail: undefined } : reason));
  const gates =
    evidence?.gates.map((gate) =>
      reasons.some(({ detail }) => detail === gate.output) ? { ...gate, output: '' } : gate,
    ) ?? [];
  return (
    <div class="reins-evidence">
      <Reasons reasons={reasons} />
      {summary && (
        <blockquote>
          <Prose text={summary} />
        </blockquote>
      )}
      {evidence && (evidence.gates.length > 0 || evidence.evaluation) && (
        <div>
          <Gates gates={gates} />
          {evidence.evaluation && <EvaluatorReport evaluation={evidence.evaluation} />}
        </div>
      )}
      {remarks.length > 0 && <Reasons reasons={remarks} />}
      {diff && <Diff diff={diff} flags={evidence ? flagsOf(evidence) : []} />}
      {hasTrail(task) && (
        <Fold open={isPlan(task)} summary={say('Hand-off files, context and tokens', '交接文件、上下文与 token')}>
          <Trail task={task} openNote={openNote} />
        </Fold>
      )}
    </div>
  );
}

export function hasTrail({ files, contexts, tokenCurve, summaryNote }: TaskEvidence): boolean {
  return Object.keys(files).length + contexts.length + tokenCurve.length > 0 || summaryNote !== undefined;
}

/** What waits is a design or a spec, not code, so the last hand-off file is the thing to read. */
function isPlan({ diff, files, reasons }: TaskEvidence): boolean {
  return !diff && Object.keys(files).length > 0 && reasons.some(({ rule }) => rule !== 'question');
}

function Trail({ task, openNote }: Props): VNode {
  const { files, contexts, tokenCurve, summaryNote } = task;
  const calls = tokenCurve.map((value, index) => ({ value, label: say(`Call ${index + 1}`, `第 ${index + 1} 次`) }));
  return (
    <>
      {Object.entries(files).map(([name, text], index, all) => (
        <Fold
          key={name}
          open={isPlan(task) && index === all.length - 1}
          summary={<span class="reins-path">{name}</span>}
        >
          <Output text={text} />
        </Fold>
      ))}
      {contexts.map(({ skill, items }, index) => (
        <Fold key={index} summary={`${say(`What ${skill} was shown`, `${skill} 看到的内容`)} · ${contextSize(items)}`}>
          <ContextItems items={items} />
        </Fold>
      ))}
      {calls.length > 0 && (
        <ColumnChart title={say('Input tokens per call', '每次调用的输入 token')} bars={calls} format={tokens} />
      )}
      {summaryNote && <Link onClick={() => openNote(summaryNote)}>{say('Open the summary note', '打开总结笔记')}</Link>}
    </>
  );
}

function isIn(diff?: string, detail?: string): boolean {
  return (
    diff !== undefined &&
    detail !== undefined &&
    detail.split('\n').every((line) => diff.includes(line.replace(/^[+-]/, '').trim()))
  );
}

/** The evaluator's findings are shown from its report. */
function ownFindings({ findings }: Evidence): Finding[] {
  return findings.filter(({ rule }) => rule !== 'evaluator');
}

function flagsOf(evidence: Evidence): Flag[] {
  const tones = { reject: 'bad', hold: 'warning', note: 'info' } as const;
  const founded = evidence.evaluation?.findings.filter((finding) => finding.founded) ?? [];
  return [
    ...ownFindings(evidence).map((finding) => ({
      ...finding,
      tone: tones[finding.verdict],
      text: say(finding.message),
    })),
    ...founded.map((finding) => ({
      ...finding,
      tone: toneOfRemark(finding),
      text: `${finding.severity} ${finding.problem}`,
    })),
  ];
}
