// A proposal is a row that waits for the user, with an amendment behind it. It edits the live vault, and lands no commit.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { explain, InputError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import type { Task } from '../../ledger/task';
import type { TaskEvidence, WaitingItem } from '../../review/review';
import { withLock } from '../../workspace/lock';
import { readJson, writeWhole } from '../files';
import type { Decision } from '../inbox';
import { readNote } from '../ledger/disk';
import { openLedger } from '../ledger/file';
import { requireUnarchived } from '../ledger/require-task';
import { editNote } from '../notes/file';
import type { Project } from '../project';
import { amended, builtInText, noteOf, type Amendment } from './amendments';

export interface Proposal {
  /** Its row's. Both must match, since the id of a deleted row may be given out again. */
  readonly id: string;
  readonly title: string;
  readonly why: string;
  /** The ids of the tasks behind it. */
  readonly cases: readonly string[];
  readonly amendment: Amendment;
  /** The note on either side of the edit, while that is in force. There is no `before` where the edit made the note. */
  readonly applied?: { readonly before?: string; readonly after: string };
  /** Why the user did not want it, for later retrospectives. */
  readonly refusal?: string;
}

export async function listProposals(project: Project): Promise<Proposal[]> {
  return (await readJson<Proposal[]>(storeFile(project))) ?? [];
}

export function addProposal(project: Project, proposed: Omit<Proposal, 'id'>): Promise<Proposal> {
  return exclusively(project, async () => {
    const ledger = openLedger(project);
    const [{ language }, { length }] = await Promise.all([ledger.read(), listProposals(project)]);
    const label = phrase(`Proposal ${length + 1}: `, `改进提议 ${length + 1}：`)[language];
    const [row] = await ledger.add([{ title: label + proposed.title, status: 'review', owner: 'person' }]);
    const { id, title } = row as Task;
    return save(project, { ...proposed, id, title });
  });
}

/** Carries out a decision, if it is about a proposal. Gives what came of it. */
export async function decideProposal(project: Project, { action, id, text }: Decision): Promise<Phrase | undefined> {
  if (!(await proposalNamed(project, id))) return undefined;
  return exclusively(project, async () => {
    const proposal = (await proposalNamed(project, id)) as Proposal;
    requireUnarchived(await openLedger(project).read(), id);
    if (action === 'approve') return accept(project, proposal);
    if (action === 'revert' && proposal.applied) return undo(project, proposal, proposal.applied, text);
    if ((action === 'reject' || action === 'cancel') && !proposal.applied) return refuse(project, proposal, text);
    throw new InputError(
      proposal.applied
        ? phrase(`${id} is a proposal in force. It can only be reverted.`, `${id} 是已生效的提议，只能撤销。`)
        : phrase(`${id} is a proposal. Approve or reject it.`, `${id} 是一条提议，请批准或退回。`),
    );
  });
}

/** The review's items, in which a proposal's row has become a change to confirm. */
export async function withProposals(project: Project, items: readonly WaitingItem[]): Promise<WaitingItem[]> {
  const proposals = await listProposals(project);
  return items.map((item) => {
    const proposal = item.kind === 'row' && proposals.find((each) => isOf(each, item));
    return proposal ? { ...item, kind: 'held', reasons: [reasonFor(proposal)] } : item;
  });
}

/** With the diff that accepting it would make now, or did make. */
export async function proposalEvidence(project: Project, name: string): Promise<TaskEvidence | undefined> {
  const proposal = await proposalNamed(project, name);
  if (!proposal) return undefined;
  const { id, why, amendment, applied, refusal } = proposal;
  const note = noteOf(amendment);
  const reasons = applied || refusal !== undefined ? [] : [reasonFor(proposal)];
  const evidence = { id, summary: why, reasons, files: {}, contexts: [], tokenCurve: [] };
  const before = (applied ? applied.before : await liveText(project, note)) ?? builtInText(note);
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  try {
    const after = applied?.after ?? amended(before, amendment);
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return {
      ...evidence,
      diff: createTwoFilesPatch(`a/${note}`, `b/${note}`, before, after, undefined, undefined, options),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...evidence, reasons: [{ rule: 'outdated', message: explain(error) }] };
  }
}

export async function liveText({ docs }: Project, note: string): Promise<string | undefined> {
  return (await readNote(path.join(docs, note)))?.text;
}

async function accept(project: Project, proposal: Proposal): Promise<Phrase> {
  const { id, amendment } = proposal;
  const note = noteOf(amendment);
  let { applied } = proposal;
  if (!applied) {
    await editNote(project, note, (before) => {
      applied = { before, after: amended(before ?? builtInText(note), amendment) };
      return applied.after;
    });
    await save(project, { ...proposal, applied, refusal: undefined });
  }
  await openLedger(project).setStatus(id, 'done');
  return phrase(
    `${id} is written to ${note}, and applies from the next task on. To undo it, use "reins revert ${id}", or "Show statistics" in Obsidian.`,
    `${id} 已写入 ${note}，从下一个任务起生效。如需撤销，可用 "reins revert ${id}" 或 Obsidian 里的“查看统计”。`,
  );
}

async function undo(
  project: Project,
  proposal: Proposal,
  { before, after }: NonNullable<Proposal['applied']>,
  text = '',
): Promise<Phrase> {
  const { id, amendment } = proposal;
  const note = noteOf(amendment);
  await editNote(project, note, (now) => {
    if (now === after || now === before) return before ?? builtInText(note);
    throw new InputError(
      phrase(`${note} has changed since ${id}.`, `${note} 在 ${id} 之后又被修改过。`),
      phrase(
        `Revert later proposals first, or edit it yourself: "reins show ${id}" has the diff.`,
        `请先撤销之后的提议，或自行修改："reins show ${id}" 可查看差异。`,
      ),
    );
  });
  // A copy would hide the built-in note's later versions.
  if (before === undefined) await rm(path.join(project.docs, note), { force: true });
  await refuse(project, proposal, text);
  return phrase(`${id} is undone: ${note} is as it was.`, `${id} 已撤销：${note} 已恢复原样。`);
}

async function refuse(project: Project, proposal: Proposal, text = ''): Promise<Phrase> {
  await save(project, { ...proposal, applied: undefined, refusal: text });
  await openLedger(project).setStatus(proposal.id, 'cancelled');
  return phrase(`${proposal.id} is turned down. Nothing has changed.`, `${proposal.id} 已否决，没有任何改动。`);
}

function reasonFor({ amendment, cases }: Proposal): Reason {
  const message = phrase(
    `A retrospective proposes this edit, on the evidence of ${cases.join(', ')}.`,
    `复盘根据 ${cases.join('、')} 提出了这处修改。`,
  );
  return { rule: 'proposal', file: noteOf(amendment), message };
}

async function proposalNamed(project: Project, name: string): Promise<Proposal | undefined> {
  const proposals = await listProposals(project);
  const row = proposals.length > 0 ? (await openLedger(project).read()).find(name) : undefined;
  return row && proposals.find((proposal) => isOf(proposal, row));
}

function isOf(proposal: Proposal, { id, title }: Pick<Task, 'id' | 'title'>): boolean {
  return proposal.id === id && proposal.title === title;
}

async function save(project: Project, proposal: Proposal): Promise<Proposal> {
  const others = (await listProposals(project)).filter((other) => !isOf(other, proposal));
  await writeWhole(storeFile(project), JSON.stringify([...others, proposal]));
  return proposal;
}

function exclusively<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  return withLock(`${storeFile(project)}.lock`, work);
}

function storeFile({ repository }: Project): string {
  return path.join(repository.stateDir, 'proposals.json');
}
