import path from 'node:path';
import type { ReportedDecision, ReportedPitfall } from '../../journal/records';
import { indexEdit, recordDecision } from '../../memory/adr';
import { catalogOf, type Catalog } from '../../memory/catalog';
import { linksEdit } from '../../memory/modules';
import { recordPitfall } from '../../memory/pitfalls';
import { type NoteSnapshot } from '../../memory/snapshot';
import { type NoteEdit, type NoteRef, type Origin, type Recording } from '../../memory/writing';
import { withLock } from '../../workspace/lock';
import { type Project } from '../project';
import { editNote } from './file';
import { notesOf } from './notes';
import { reportedFiles } from './reported-files';

/** Writes ADRs: proposed without a commit, accepted with one. Safe to repeat. */
export function recordDecisions(
  project: Project,
  decisions: readonly ReportedDecision[],
  origin: Origin,
): Promise<NoteRef[]> {
  return record(project, origin, decisions, recordDecision, indexEdit);
}

/** Writes pitfall notes; one that is already on file joins its note. Safe to repeat. */
export async function recordPitfalls(
  project: Project,
  pitfalls: readonly ReportedPitfall[],
  origin: Origin,
): Promise<NoteRef[]> {
  const located = pitfalls.map(async (pitfall) => ({
    ...pitfall,
    files: await reportedFiles(project.repository, pitfall.files, origin.commit),
  }));
  return record(project, origin, await Promise.all(located), recordPitfall);
}

/** One at a time and under a lock, so that each sees the numbers and notes that the last one took. */
async function record<Reported>(
  project: Project,
  origin: Origin,
  reports: readonly Reported[],
  plan: (snapshot: NoteSnapshot, catalog: Catalog, report: Reported, origin: Origin) => Recording,
  listing?: typeof indexEdit,
): Promise<NoteRef[]> {
  if (reports.length === 0) return [];
  const { stateDir } = project.repository;
  const read = async (): Promise<[NoteSnapshot, Catalog]> => {
    const snapshot = await notesOf(project);
    return [snapshot, await catalogOf(snapshot, stateDir)];
  };
  const apply = async (edits: readonly NoteEdit[]): Promise<void> => {
    for (const { path, edit } of edits) await editNote(project, path, edit);
  };

  return withLock(path.join(stateDir, 'notes.lock'), async () => {
    const written = new Map<string, NoteRef>();
    for (const report of reports) {
      const { note, edits } = plan(...(await read()), report, origin);
      await apply(edits);
      written.set(note.path, note);
    }
    const [snapshot, catalog] = await read();
    if (listing) await apply([listing(snapshot, catalog, origin.language)]);
    if (origin.module) await apply([linksEdit(catalog, origin.module, origin.language)]);
    return [...written.values()];
  });
}
