import { generatorPrompt } from '../attempt/prompt/preview';
import { readAhead } from '../context/code-index';
import type { ContextItem } from '../journal/records';
import { briefOf } from './brief';
import { openLedger } from './ledger/file';
import { requireTask } from './ledger/require-task';
import { notesOf } from './notes/notes';
import type { Project } from './project';
import { targetBranch } from './target-branch';
import { protectedPaths } from './vault-paths';

export interface TaskContext {
  /** Best first. */
  readonly items: readonly ContextItem[];
  /** Of all the items. */
  readonly tokens: number;
  /** The whole text: the instructions, then the prompt. */
  readonly prompt: string;
}

/** What the generator would be shown if the task started now, and why. It needs no model and no trust. */
export async function taskContext(project: Project, id: string): Promise<TaskContext> {
  const { repository, settings } = project;
  const file = openLedger(project);
  const ledger = await file.read();
  const row = requireTask(ledger, id);
  const commit = await (await targetBranch(project)).tip();
  const [task, notes] = await Promise.all([
    briefOf(project, file, ledger, row),
    notesOf(project),
    readAhead(repository, commit),
  ]);
  const briefing = {
    task,
    commit,
    settings,
    notes,
    language: ledger.language,
    protectedPaths: protectedPaths(project),
  };
  const { instructions, prompt, items } = await generatorPrompt(repository, briefing);
  const tokens = items.reduce((sum, item) => sum + item.tokens, 0);
  return { items, tokens, prompt: `${instructions}\n\n${prompt}` };
}
