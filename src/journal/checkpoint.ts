// A cache of the folded journal, so that starting takes no longer after a year than after a day.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { journalFolder, scanEvents, START, type Position } from './segments';
import { applyEvent, emptyState, type JournalState } from './state';

/** Raise the number whenever the fold changes: the cache is then made again from the events. */
export const CHECKPOINT_FILE = 'checkpoint-2.json';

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

export async function saveCheckpoint(stateDir: string, { state, position }: Checkpoint): Promise<void> {
  const entries = { open: [...state.open], finished: [...state.finished], pauses: [...state.pauses] };
  const text = JSON.stringify({ state: { ...state, ...entries }, position });
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(checkpointFile(stateDir), text, { fsync: false });
}

function parseCheckpoint(text: string): Checkpoint {
  const { state, position } = JSON.parse(text) as Checkpoint;
  const maps = { open: new Map(state.open), finished: new Map(state.finished), pauses: new Map(state.pauses) };
  return { state: { ...state, ...maps }, position };
}

function checkpointFile(stateDir: string): string {
  return path.join(journalFolder(stateDir), CHECKPOINT_FILE);
}
