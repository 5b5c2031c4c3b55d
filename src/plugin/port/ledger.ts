import { openLedger } from '../../engine/ledger/file';
import { readLedgerPaced } from '../../engine/ledger/read';
import { editNote } from '../../engine/notes/file';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../../ledger/read';
import type { NewTask, Status, Task } from '../../ledger/task';
import { writeSection } from '../../memory/sections';
import { dependencyDiagram } from '../../schedule/mermaid';
import type { LedgerOutline } from '../ledger/outline';
import { outlineOf } from './outline';
import { projectOf, type VaultLink } from './vault';

const GRAPH_NOTE = 'task-graph.md';

/** The last reading of an editor's text, against which the next one reads only the rows that changed. */
let lastTyped: Ledger | undefined;

export async function outlineLedger(vault: VaultLink, text: string): Promise<LedgerOutline> {
  const project = await projectOf(vault);
  const saved = await openLedger(project)
    .read()
    .catch(() => undefined);
  const options = {
    vocabulary: project.settings.vocabulary,
    archive: saved?.archive.text,
    previous: lastTyped ?? saved,
  };
  lastTyped = saved?.text === text ? saved : await readLedgerPaced(text, options);
  return outlineOf(lastTyped);
}

export async function tasks(vault: VaultLink): Promise<Pick<Task, 'id' | 'title'>[]> {
  const ledger = await openLedger(await projectOf(vault)).read();
  return ledger.tasks.map(({ id, title }) => ({ id, title }));
}

/** Gives the new row's id. */
export async function addTask(vault: VaultLink, task: NewTask): Promise<string | undefined> {
  const [added] = await openLedger(await projectOf(vault)).add([task]);
  return added?.id;
}

export async function setStatus(vault: VaultLink, id: string, status: Status): Promise<void> {
  await openLedger(await projectOf(vault)).setStatus(id, status);
}

/** Adds to a row's description, and adds that column where the ledger has none. */
export async function describeTask(vault: VaultLink, id: string, text: string): Promise<void> {
  const file = openLedger(await projectOf(vault));
  await file.addColumns(['description']);
  await file.addToCell(id, 'description', text);
}

/** Gives how many rows moved. */
export async function archive(vault: VaultLink): Promise<number> {
  return (await openLedger(await projectOf(vault)).archive()).length;
}

/** Writes the dependency graph into a note of its own, and gives that note's path from the docs folder. */
export async function drawGraph(vault: VaultLink): Promise<string> {
  const project = await projectOf(vault);
  const ledger = await openLedger(project).read();
  const { source, leftOut } = dependencyDiagram(ledger);
  const remark = phrase(`${leftOut} more tasks are not drawn.`, `另有 ${leftOut} 个任务没有画出。`);
  const text = ['```mermaid', source, '```', '', leftOut > 0 ? remark[ledger.language] : ''].join('\n');
  await editNote(project, GRAPH_NOTE, (note) => writeSection(note, 'graph', text));
  return GRAPH_NOTE;
}
