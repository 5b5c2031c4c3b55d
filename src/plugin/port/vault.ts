import { access, realpath } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import type { Host } from '../../engine/host';
import { NotSetUpError, openProject, SETTINGS_NOTE, type Project } from '../../engine/project';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Environment } from '../../settings/device';
import { loginEnvironment } from '../../workspace/processes/login-shell';
import { findRepository } from '../../workspace/repository';

/** What the engine is told of a vault. */
export interface VaultLink {
  readonly folder: string;
  /** From the vault's folder. */
  readonly configDir: string;
  /** Unset, the repository is the one that holds the vault. */
  readonly repository?: string;
  /** These two were entered in the app, and so go before `REINS_HOME` and `ANTHROPIC_API_KEY`. */
  readonly home?: string;
  readonly apiKey?: string;
  readonly env: Environment;
  /** As `Host.editNote`, with a path from the vault's folder. */
  readonly editNote: (pathFromVault: string, edit: (text: string) => string) => Promise<boolean>;
}

/** A shell takes a while to start, so it is asked once. */
let login: { readonly key: string; readonly env: Promise<Environment> } | undefined;

export async function projectOf(vault: VaultLink): Promise<Project> {
  try {
    return await openProject(await hostOf(vault));
  } catch (error) {
    if (!(error instanceof NotSetUpError)) throw error;
    throw new InputError(
      error.problem,
      phrase('Click the ribbon button of Reins to set it up.', '请点击侧边栏的 Reins 按钮完成设置。'),
    );
  }
}

export async function hostOf(vault: VaultLink): Promise<Host> {
  const env = await environmentOf(vault);
  const folder = await realpath(vault.folder);
  const cwd = vault.repository ? await namedFolder(vault.repository, folder, env) : folder;
  const { root } = await findRepository(cwd, env);
  return {
    kind: 'plugin',
    env,
    cwd,
    docs: await docsOf(folder, root),
    configFolder: path.join(folder, vault.configDir),
    async editNote(file, edit) {
      const inVault = await pathInVault(vault, file);
      return inVault !== undefined && vault.editNote(inVault, edit);
    },
  };
}

/** An app that is opened from the dock has a bare environment, so the login shell is asked for the user's own. */
export async function environmentOf({ folder, home, apiKey, env: own }: VaultLink): Promise<Environment> {
  const key = JSON.stringify(own);
  if (login?.key !== key) login = { key, env: loginEnvironment({ ...own }) };
  const env = await login.env;
  return {
    ...env,
    ...(home && { REINS_HOME: typedPath(home, folder, env) }),
    ...(apiKey && { ANTHROPIC_API_KEY: apiKey }),
  };
}

/** A path as Obsidian spells it; undefined for one outside the vault. */
export async function pathInVault(vault: VaultLink, file: string): Promise<string | undefined> {
  const parts = path.relative(await realpath(vault.folder), file).split(path.sep);
  return parts[0] === '..' || path.isAbsolute(parts.join(path.sep)) ? undefined : parts.join('/').normalize();
}

/** The path of `reins.md` in a vault, for when it cannot be read and so no project opens. */
export async function settingsNoteIn(vault: string): Promise<string | undefined> {
  if (await hasSettings(path.join(vault, 'docs'))) return `docs/${SETTINGS_NOTE}`;
  return (await hasSettings(vault)) ? SETTINGS_NOTE : undefined;
}

/** The vault holds the notes, unless it is the repository's root or `reins.md` is already in the repository. */
async function docsOf(vault: string, root: string): Promise<string | undefined> {
  if (vault === root) return undefined;
  if (await hasSettings(vault)) return vault;
  return (await hasSettings(path.join(root, 'docs'))) || (await hasSettings(root)) ? undefined : vault;
}

function hasSettings(folder: string): Promise<boolean> {
  return access(path.join(folder, SETTINGS_NOTE)).then(
    () => true,
    () => false,
  );
}

async function namedFolder(name: string, vault: string, env: Environment): Promise<string> {
  const folder = await unlessMissing(realpath(typedPath(name, vault, env)));
  if (folder) return folder;
  throw new InputError(
    phrase(`There is no folder ${name}.`, `文件夹 ${name} 不存在。`),
    phrase("Correct the repository's path in the set-up of Reins.", '请在 Reins 的设置向导里更正仓库路径。'),
  );
}

/** A path as a person types or pastes it: from the vault, from `~`, or in quotes. */
function typedPath(name: string, vault: string, env: Environment): string {
  const home = env.HOME ?? env.USERPROFILE ?? '~';
  return path.resolve(
    vault,
    name.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[\\/])/, () => home),
  );
}
