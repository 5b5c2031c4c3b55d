import type { TaskBrief } from '../context/brief';
import { remarkIn } from '../ledger/editing/status-cell';
import type { Ledger } from '../ledger/read';
import { cellOf } from '../ledger/reading/rows';
import type { Task } from '../ledger/task';
import { TIERS } from '../settings/device';
import type { LedgerFile } from './ledger/file';
import type { Project } from './project';
import { readProgress } from './task-store';

/** A row, with what it links to and what its dependencies changed. */
export async function briefOf(
  { repository }: Project,
  file: LedgerFile,
  ledger: Ledger,
  task: Task,
): Promise<TaskBrief> {
  const { id, title, module, acceptance, backEnd } = task;
  const dependencies = await Promise.all(
    task.dependsOn.map(async (dependency) => ({
      id: dependency,
      title: ledger.find(dependency)?.title ?? dependency,
      files: (await readProgress(repository, dependency))?.change?.files ?? [],
    })),
  );
  const texts = [task.description, task.notes, statusRemark(ledger, id), await file.linkedText(task)];
  const description = texts.filter(Boolean).join('\n\n');
  const workflow = task.workflow ?? inlineField(task, 'workflow');
  const tier = task.tier ?? TIERS.find((name) => name === inlineField(task, 'tier'));
  return {
    id,
    title,
    module,
    description: description || undefined,
    acceptance,
    workflow,
    tier,
    backEnd,
    dependencies,
  };
}

function statusRemark({ rows, names, reader }: Ledger, id: string): string | undefined {
  const row = rows[names.find(id) ?? -1];
  return row && remarkIn(cellOf(row, 'status'), reader);
}

/** Where the ledger has no column for it, a row may say `[workflow: bugfix]` in its text. */
function inlineField({ title, description, notes }: Task, name: string): string | undefined {
  return new RegExp(`\\[${name}[:：]+\\s*([\\w-]+)\\]`, 'i').exec([title, description, notes].join('\n'))?.[1];
}
