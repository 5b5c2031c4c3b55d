// A cache of the folded journal, so that starting takes no longer after a year than after a day.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { FinishedTasks } from './finished-tasks';
import { journalFolder, scanEvents, START, type Position } from './segments';
import { applyEvent, emptyState, type JournalState } from './state';

/** Raise the number whenever the fold changes: the cache is then made again from the events. */
export const CHECKPOINT_FILE = 'checkpoint-3.txt';

const END = 'end';

export interface Checkpoint {
  readonly state: JournalState;
  readonly position: Position;
}

/** The state as of the journal's last whole line. Any host may read it, at any time. */
export async function readState(stateDir: string): Promise<JournalState> {
  return (await catchUp(stateDir)).state;
}

/** `saved` is how far the cache had come. */
export async function catchUp(stateDir: string): Promise<Checkpoint & { readonly saved: Position }> {
  const { state, position } = await readFile(checkpointFile(stateDir), 'utf8')
    .then(parseCheckpoint)
    .catch(() => ({ state: emptyState(), position: START }));
  return {
    state,
    saved: position,
    position: await scanEvents(stateDir, position, (event) => applyEvent(state, event)),
  };
}

/** One line for the state, with the finished tasks' ids, and then one for each of those tasks. */
export async function saveCheckpoint(stateDir: string, { state, position }: Checkpoint): Promise<void> {
  const { lines } = state.finished;
  const entries = { open: [...state.open], finished: undefined, pauses: [...state.pauses] };
  const head = JSON.stringify({ state: { ...state, ...entries }, position, ids: [...lines.keys()] });
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(checkpointFile(stateDir), [head, ...lines.values(), END].join('\n'), { fsync: false });
}

function parseCheckpoint(text: string): Checkpoint {
  const lines = text.split('\n');
  const { state, position, ids } = JSON.parse(lines[0] ?? '') as Checkpoint & { ids: string[] };
  if (lines[ids.length + 1] !== END) throw new Error('The checkpoint is cut short.');
  const finished = new FinishedTasks();
  ids.forEach((id, index) => finished.lines.set(id, lines[index + 1] as string));
  return { state: { ...state, open: new Map(state.open), finished, pauses: new Map(state.pauses) }, position };
}

function checkpointFile(stateDir: string): string {
  return path.join(journalFolder(stateDir), CHECKPOINT_FILE);
}
