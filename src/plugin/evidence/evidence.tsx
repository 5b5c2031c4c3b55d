import type { VNode } from 'preact';
import { tokens } from '../../i18n/format';
import type { Evidence } from '../../journal/records';
import type { TaskEvidence } from '../../review/review';
import { ColumnChart } from '../ui/charts';
import { Fold, Link, Output } from '../ui/parts';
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
  const remarks = evidence?.findings.filter(({ verdict }) => verdict === 'note') ?? [];
  return (
    <div class="reins-evidence">
      {summary && <blockquote class="reins-prose">{summary}</blockquote>}
      {evidence && (evidence.gates.length > 0 || evidence.evaluation) && (
        <div>
          <Gates gates={evidence.gates} />
          {evidence.evaluation && <EvaluatorReport evaluation={evidence.evaluation} />}
        </div>
      )}
      {remarks.length > 0 && <Reasons reasons={remarks} />}
      {diff && <Diff diff={diff} flags={evidence ? flagsOf(evidence) : []} />}
      {hasTrail(task) && (
        <Fold summary={say('Hand-off files, context and tokens', '交接文件、上下文与 token')}>
          <Trail task={task} openNote={openNote} />
        </Fold>
      )}
    </div>
  );
}

export function hasTrail({ files, contexts, tokenCurve, summaryNote }: TaskEvidence): boolean {
  return Object.keys(files).length + contexts.length + tokenCurve.length > 0 || summaryNote !== undefined;
}

function Trail({ task: { files, contexts, tokenCurve, summaryNote }, openNote }: Props): VNode {
  const calls = tokenCurve.map((value, index) => ({ value, label: say(`Call ${index + 1}`, `第 ${index + 1} 次`) }));
  return (
    <>
      {Object.entries(files).map(([name, text]) => (
        <Fold key={name} summary={<span class="reins-path">{name}</span>}>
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

function flagsOf({ findings, evaluation }: Evidence): Flag[] {
  const tones = { reject: 'bad', hold: 'warning', note: 'info' } as const;
  const founded = evaluation?.findings.filter((finding) => finding.founded) ?? [];
  return [
    ...findings.map((finding) => ({ ...finding, tone: tones[finding.verdict], text: say(finding.message) })),
    ...founded.map((finding) => ({
      ...finding,
      tone: toneOfRemark(finding),
      text: `${finding.severity} ${finding.problem}`,
    })),
  ];
}
