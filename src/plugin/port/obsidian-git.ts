import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '../../engine/project';
import { phrase } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import { findRepository } from '../../workspace/repository';

interface GitSettings {
  readonly autoSaveInterval?: number;
  readonly autoPushInterval?: number;
  readonly differentIntervalCommitAndPush?: boolean;
  readonly disablePush?: boolean;
}

/** Reins never pushes, but the Git plugin's timer pushes the whole branch, with whatever landed overnight. */
export async function obsidianGitPrechecks({ host: { configFolder, env }, repository }: Project): Promise<Precheck[]> {
  if (!configFolder || !(await pushesByItself(configFolder))) return [];
  const own = await findRepository(configFolder, env).catch(() => undefined);
  if (own?.commonDir !== repository.commonDir) return [];
  const message = phrase(
    'The Git plugin pushes on a timer, so what lands is pushed before you have seen it.',
    'Git 插件会定时推送，因此合入的改动会在你过目之前被推送出去。',
  );
  const cure = phrase(
    'If you do not want that, turn off pushing in its settings.',
    '如果不希望这样，请在它的设置里关闭自动推送。',
  );
  return [{ name: 'obsidian-git', state: 'warning', message, cure }];
}

async function pushesByItself(configFolder: string): Promise<boolean> {
  const enabled = await readJson(path.join(configFolder, 'community-plugins.json'));
  if (!Array.isArray(enabled) || !enabled.includes('obsidian-git')) return false;
  const settings = ((await readJson(path.join(configFolder, 'plugins/obsidian-git/data.json'))) ?? {}) as GitSettings;
  if (settings.differentIntervalCommitAndPush) return Boolean(settings.autoPushInterval);
  return Boolean(settings.autoSaveInterval) && !settings.disablePush;
}

/** These files are not ours, so one that cannot be read says nothing. */
function readJson(file: string): Promise<unknown> {
  return readFile(file, 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => undefined);
}
