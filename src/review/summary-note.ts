import { dollars, duration } from '../i18n/format';
import { phrase, type Language } from '../i18n/phrase';
import type { Evidence, GateResult } from '../journal/records';
import type { TaskRecord } from '../journal/state';
import { taskKey } from '../journal/task-key';
import { clockTime } from '../journal/time';
import { FOLDERS } from '../memory/folders';
import { codeBlock, inertLine, inertMarkdown } from '../memory/inert';
import { noteLink, reasonLine, section } from './markdown';
import { GATE_OUTCOMES } from './names';
import type { NoteItem } from './review';
import { waitOfRecord } from './waiting';

export interface TaskWork {
  readonly summary?: string;
  readonly change?: { readonly files: readonly string[] };
  readonly evidence?: Evidence;
  readonly files: Readonly<Record<string, string>>;
}

const MOST_FILES_LISTED = 50;

/** From the docs folder. */
export function summaryNotePath(id: string): string {
  return `${FOLDERS.runs}/${taskKey(id)}.md`;
}

/** Reins's part of a task's note in `runs/`: what was done, the proof, and all that the ledger has no column for. */
export function summaryNote(
  record: TaskRecord,
  work: TaskWork,
  notes: readonly Pick<NoteItem, 'title' | 'path'>[],
  language: Language,
): string {
  const say = (en: string, zh: string): string => phrase(en, zh)[language];
  const commit = record.phase.kind === 'finished' ? record.phase.commit : undefined;
  const facts = [
    clockTime(record.since),
    ...(commit ? [`${say('commit', '提交')} \`${commit.slice(0, 12)}\``] : []),
    `${say('attempts', '尝试次数')} ${record.totalFailures + Number(record.phase.kind !== 'failed')}`,
    dollars(record.totalUsd),
  ];
  const waits = (waitOfRecord(record)?.reasons ?? []).flatMap((reason) => [
    reasonLine(reason, language),
    ...(reason.detail ? ['', codeBlock(reason.detail), ''] : []),
  ]);
  const sentBack = record.feedback.flatMap((feedback) => (feedback.kind === 'rejection' ? feedback.reasons : []));
  const proof = [
    ...(work.evidence?.gates ?? []).map((gate) => gateLine(gate, language)),
    ...(work.evidence?.findings ?? []).map((finding) => reasonLine(finding, language)),
  ];
  const files = work.change?.files ?? [];
  const changed = files.slice(0, MOST_FILES_LISTED).map((file) => `- ${inertLine(file)}`);

  return [
    facts.join(' · '),
    ...(work.summary ? [inertMarkdown(work.summary)] : []),
    ...section(say('Waits for you', '等你处理'), waits),
    ...section(say('Verification', '验证'), proof),
    ...section(`${say('Files', '文件')} (${files.length})`, changed),
    ...section(
      say('Sent back for', '退回原因'),
      sentBack.map((reason) => reasonLine(reason, language)),
    ),
    ...section(
      say('Notes', '笔记'),
      notes.map(({ title, path }) => `- ${noteLink(title, path)}`),
    ),
    ...section(say('Hand-off files', '交接文件'), Object.entries(work.files).sort().map(foldedCallout)),
  ].join('\n\n');
}

function gateLine({ name, outcome, durationMs, coverage }: GateResult, language: Language): string {
  const covered = coverage
    ? `, ${coverage.covered}/${coverage.total} ${phrase('changed lines covered', '改动行被覆盖')[language]}`
    : '';
  return `- ${inertLine(name)}: ${GATE_OUTCOMES[outcome][language]} (${duration(durationMs)}${covered})`;
}

function foldedCallout([name, text]: [string, string]): string {
  return `> [!note]- ${inertLine(name)}\n${inertMarkdown(text.trim()).replace(/^/gm, '> ')}\n`;
}
