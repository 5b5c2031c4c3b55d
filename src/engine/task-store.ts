// What is kept of each task beside the journal: its progress, its hand-off files and its transcripts.
import { appendFile, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Progress } from '../attempt/job';
import { taskKey } from '../journal/task-key';
import type { Repository } from '../workspace/repository';
import { readJson, writeWhole } from './files';

export function tasksFolder({ stateDir }: Repository): string {
  return path.join(stateDir, 'tasks');
}

export function readProgress(repository: Repository, id: string): Promise<Progress | undefined> {
  return readJson<Progress>(progressFile(repository, id));
}

export async function saveProgress(repository: Repository, id: string, progress: Progress | undefined): Promise<void> {
  const file = progressFile(repository, id);
  await (progress ? writeWhole(file, JSON.stringify(progress)) : rm(file, { force: true }));
}

export async function appendTranscript(
  repository: Repository,
  id: string,
  attempt: string,
  text: string,
): Promise<void> {
  const folder = path.join(tasksFolder(repository), taskKey(id));
  await mkdir(folder, { recursive: true });
  await appendFile(path.join(folder, `${attempt}.log`), text.endsWith('\n') ? text : `${text}\n`);
}

function progressFile(repository: Repository, id: string): string {
  return path.join(tasksFolder(repository), taskKey(id), 'progress.json');
}
