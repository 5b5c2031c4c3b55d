import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '../../settings/device';
import { allResolved } from '../folders';
import type { WorkspaceOptions } from '../options';
import { withoutCredentials } from './credentials';
import { homeOf } from './toolchains';

const HOME_SECRETS = [
  '.ssh .gnupg .aws .azure .kube .docker .netrc .git-credentials .npmrc .pypirc .pgpass .claude .claude.json .codex',
  '.config/gh .config/gcloud .config/anthropic .config/obsidian .cargo/credentials.toml .local/share/keyrings',
  '.bash_history .zsh_history .bashrc .zshrc .profile .password-store .mozilla .config/google-chrome Library/Keychains',
].flatMap((line) => line.split(' '));

/**
 * What to deny by name, for another program's sandbox, which cannot hide a folder and show a part of it.
 * The main checkout is named entry by entry, so that git's history stays in sight.
 */
export async function privatePaths({ repository, device, docs }: WorkspaceOptions): Promise<string[]> {
  const entries = async (folder: string, but: string): Promise<string[]> => {
    const found = await readdir(folder, { withFileTypes: true });
    return found
      .filter((entry) => entry.name !== but && !entry.isSymbolicLink())
      .map(({ name }) => path.join(folder, name));
  };
  const gitConfig = path.join(repository.commonDir, 'config');
  const settings = await readFile(gitConfig, 'utf8');
  return allResolved([
    ...homeSecrets(device.env),
    ...(await entries(device.home, 'worktrees')),
    ...(await entries(repository.root, '.git')),
    repository.stateDir,
    withoutCredentials(settings) === settings ? undefined : gitConfig,
    docs === repository.root ? undefined : docs,
  ]);
}

export function homeSecrets(env: Environment): string[] {
  return HOME_SECRETS.map((name) => path.join(homeOf(env), name));
}
