import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../i18n/errors';
import { taskKey } from '../../journal/task-key';
import { DAY_MS } from '../../journal/time';
import { git } from '../../workspace/git';
import type { Repository } from '../../workspace/repository';
import { writeWhole } from '../files';
import type { Session } from './session';
import { tasksFolder } from '../task-store';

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
  await dropStageMarks(repository, old);
}

async function dropStageMarks(repository: Repository, keys: ReadonlySet<string>): Promise<void> {
  const marks = (await git(repository, ['for-each-ref', '--format=%(refname)', 'refs/reins/stages/'])).split('\n');
  // A mark is refs/reins/stages/KEY-TIME/SKILL.
  const old = marks.filter((ref) => keys.has(/^refs\/reins\/stages\/([^/]+)-\w+\//.exec(ref)?.[1] ?? ''));
  const input = old.map((ref) => `delete ${ref}\n`).join('');
  if (input) await git(repository, ['update-ref', '--stdin'], { input, allowFailure: true, detached: true });
}
