import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { taskKey } from '../../journal/task-key';
import { DAY_MS } from '../../journal/time';
import { dropRefs } from '../../workspace/changes';
import { writeWhole } from '../files';
import { tasksFolder } from '../task-store';
import type { Session } from './session';

const KEPT_DAYS = 30;

/** At most once a day, drops the transcripts, hand-off files and stage marks of tasks that finished long ago. */
export async function clearOldWork({ project: { repository }, journal }: Session): Promise<void> {
  const marker = path.join(repository.stateDir, 'cleared');
  if (Date.now() - ((await unlessMissing(stat(marker)))?.mtimeMs ?? 0) < DAY_MS) return;
  await writeWhole(marker, '', { fsync: false });

  const isOld = (at: string): boolean => Date.now() - Date.parse(at) > KEPT_DAYS * DAY_MS;
  const old = new Set([...journal.state.finished].flatMap(([id, { at }]) => (isOld(at) ? [taskKey(id)] : [])));
  if (old.size === 0) return;
  const folder = tasksFolder(repository);
  for (const key of (await unlessMissing(readdir(folder))) ?? []) {
    if (old.has(key)) await rm(path.join(folder, key), { recursive: true, force: true });
  }
  // A stage's mark is named KEY-TIME/SKILL.
  await dropRefs(repository, 'stages', (name) => old.has(name.replace(/-\w+\/.*$/, '')));
}
