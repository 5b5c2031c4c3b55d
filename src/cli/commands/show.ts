import type { Command } from 'commander';
import { openProject } from '../../engine/project';
import { taskEvidence } from '../../engine/review/evidence';
import { duration } from '../../i18n/format';
import type { Reason } from '../../journal/records';
import { GATE_OUTCOMES } from '../../review/names';
import type { TaskEvidence } from '../../review/review';
import { colours } from '../colours';
import { reasonLine, section } from '../review-lines';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say("a task's evidence: why it waits, its gates and its diff", '任务的证据：等待原因、门禁结果和差异'))
    .argument('<id>')
    .option('--files', say('also print the hand-off files', '同时输出交接文件'))
    .action(async (id: string, options: OutputOptions & { files?: boolean }) => {
      const evidence = await taskEvidence(await openProject(host), id);
      print(options, evidence, () => {
        // A design to confirm is one of them.
        const withFiles = options.files || evidence.reasons.some(({ rule }) => rule === 'confirm');
        const lines = [...evidenceLines(evidence), ...(withFiles ? fileLines(evidence) : [])];
        return lines.length > 0 ? lines : [say(`Reins has done no work on ${id}.`, `Reins 还没有处理过 ${id}。`)];
      });
    });
}

function evidenceLines({ summary, reasons, evidence, diff }: TaskEvidence): string[] {
  const remarks = evidence?.findings.filter(({ verdict }) => verdict === 'note') ?? [];
  return [
    ...section(say('Summary', '摘要'), summary ? [summary] : []),
    ...section(say('Waits for you', '等你处理'), reasons.flatMap(withDetail)),
    ...section(
      say('Gates', '门禁'),
      evidence?.gates.map(
        ({ name, outcome, durationMs }) => `${name}: ${say(GATE_OUTCOMES[outcome])} (${duration(durationMs)})`,
      ) ?? [],
    ),
    ...section(say('Remarks', '备注'), remarks.flatMap(withDetail)),
    ...(diff ? diff.trimEnd().split('\n').map(painted) : []),
  ];
}

function withDetail(reason: Reason): string[] {
  return [reasonLine(reason), ...(reason.detail ? [colours.dim(reason.detail)] : [])];
}

function fileLines({ files }: TaskEvidence): string[] {
  return ['', ...Object.entries(files).flatMap(([name, text]) => section(name, [text]))];
}

function painted(line: string): string {
  if (/^(diff |\+\+\+ |--- )/.test(line)) return colours.bold(line);
  return line.startsWith('+') ? colours.green(line) : line.startsWith('-') ? colours.red(line) : line;
}
