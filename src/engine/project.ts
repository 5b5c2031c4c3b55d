import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { readDeviceSettings, type DeviceSettings } from '../settings/device';
import type { ProjectSettings } from '../settings/project';
import { findRepository, type Repository } from '../workspace/repository';
import type { Host } from './host';

export const SETTINGS_NOTE = 'reins.md';

/** A repository, its vault and this device, as read at one moment. Every engine call takes one. */
export interface Project {
  readonly host: Host;
  readonly device: DeviceSettings;
  readonly repository: Repository;
  /** The folder of `reins.md`, which also holds the notes. */
  readonly docs: string;
  readonly settings: ProjectSettings;
  readonly ledgerFile: string;
}

/** Thrown where `init` has yet to run, so that a host can offer it. */
export class NotSetUpError extends InputError {}

export async function openProject(host: Host): Promise<Project> {
  const device = await readDeviceSettings(host.env);
  const repository = await usersCheckout(await findRepository(host.cwd, device.env));
  for (const docs of docsCandidates(host, repository)) {
    const file = path.join(docs, SETTINGS_NOTE);
    const note = await unlessMissing(readFile(file, 'utf8'));
    if (note === undefined) continue;
    const { settingsIn } = await import('../settings/note');
    const settings = settingsIn(path.relative(repository.root, file), note);
    return { host, device, repository, docs, settings, ledgerFile: path.resolve(docs, settings.ledger) };
  }
  throw new NotSetUpError(
    phrase(`${repository.root} has no docs/${SETTINGS_NOTE}.`, `${repository.root} 里没有 docs/${SETTINGS_NOTE}。`),
    phrase('Run "reins init".', '请运行 "reins init"。'),
  );
}

/** Undefined where `init` has yet to run. */
export function openProjectIfSetUp(host: Host): Promise<Project | undefined> {
  return openProject(host).catch((error: unknown) => {
    if (error instanceof NotSetUpError) return undefined;
    throw error;
  });
}

/** The same, for a command that also works outside any repository. */
export async function projectAround(host: Host): Promise<Project | undefined> {
  const repository = await findRepository(host.cwd, host.env).catch(() => undefined);
  return repository && openProjectIfSetUp(host);
}

/** The folders where `reins.md` may be; the first is where `init` puts it. */
export function docsCandidates(host: Host, repository: Repository): [string, ...string[]] {
  return host.docs ? [host.docs] : [path.join(repository.root, 'docs'), repository.root];
}

/** The worktree of a task that a person took holds only an old copy of the vault. */
function usersCheckout(repository: Repository): Repository | Promise<Repository> {
  const { gitDir, commonDir, env } = repository;
  const isTaken = gitDir.startsWith(path.join(commonDir, 'worktrees', 'reins-'));
  return isTaken ? findRepository(path.dirname(commonDir), env) : repository;
}
