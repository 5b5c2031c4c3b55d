// What a sandboxed command may see of the home folder. Paths are from that folder.
import { readdir, readlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Environment } from '../../settings/device';
import { allResolved, resolved } from '../folders';
import { searchPath } from '../programs';

/** Programs and their libraries: read-only. A folder that also holds credentials is named by its parts. */
export const TOOLCHAINS = [
  '.nvm .config/nvm .fnm .volta .nodenv .n .bun/bin .deno/bin .npm-global .local/share/fnm .local/state/fnm_multishells',
  '.pyenv .local/bin .local/lib .local/pipx .local/share/pipx .local/share/uv/tools Library/Python',
  '.rustup .cargo/bin go/bin sdk .goenv .gvm .sdkman/candidates .jdks .jenv Library/Java .rbenv .rvm .dotnet/tools',
  '.asdf .tool-versions .local/share/mise .nix-profile',
].flatMap((line) => line.split(' '));

/** Downloaded packages: `setup` may add to them, and other commands only read them. */
export const PACKAGE_CACHES = [
  '.npm/_cacache .yarn/berry .bun/install/cache .cargo/registry .cargo/git go/pkg/mod go/pkg/sumdb',
  '.m2/repository .m2/wrapper .nuget/packages .cache/node/corepack .local/share/uv/python',
  process.platform === 'darwin'
    ? 'Library/pnpm/store Library/pnpm/.tools Library/Caches/Yarn Library/Caches/ms-playwright'
    : '.local/share/pnpm/store .local/share/pnpm/.tools .cache/yarn .cache/ms-playwright',
].flatMap((line) => line.split(' '));

/** Caches that only an install reads. Other commands get an empty one, since the tools insist on writing there. */
export const INSTALL_CACHES = ['.cache/uv', process.platform === 'darwin' ? 'Library/Caches/pip' : '.cache/pip'];

/** Gradle cannot work from a read-only cache, so each worktree has its own, which lasts until `setup` runs again. */
export const WORKTREE_CACHES = ['.gradle/caches', '.gradle/wrapper', '.gradle/jdks'];

/** Which registries and mirrors to use. Commands get a copy without the credentials. */
export const CONFIG_FILES = [
  '.npmrc .yarnrc .yarnrc.yml .pip/pip.conf .config/pip/pip.conf .config/uv/uv.toml',
  '.cargo/config.toml .cargo/config .config/go/env .m2/settings.xml .gradle/init.gradle',
].flatMap((line) => line.split(' '));

/** The variables with which a user moves these folders, the narrower first. */
const RELOCATIONS: Readonly<Record<string, string>> = {
  NVM_DIR: '.nvm',
  VOLTA_HOME: '.volta',
  PYENV_ROOT: '.pyenv',
  ASDF_DATA_DIR: '.asdf',
  RUSTUP_HOME: '.rustup',
  CARGO_HOME: '.cargo',
  GOMODCACHE: 'go/pkg/mod',
  GOPATH: 'go',
  npm_config_cache: '.npm',
  npm_config_userconfig: '.npmrc',
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
};

/** What lies beside a `bin` folder and belongs to its programs. `share` and `etc` may hold anything. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'pkg/tool', 'pyvenv.cfg', 'conda-meta'];

/** Variables that name an installation, or certificates, wherever they lie. */
const LOCATIONS =
  /^(JAVA_HOME|GOROOT|M2_HOME|MAVEN_HOME|ANDROID_HOME|DOTNET_ROOT|\w+_(CA_CERTS|CA_BUNDLE|CAINFO|CERT)|SSL_CERT_\w+)$/;

export function homeOf(env: Environment): string {
  return env.HOME || homedir();
}

/** Where the user keeps what is by default at this path from the home folder. */
export function locate(name: string, env: Environment): string {
  for (const [variable, usual] of Object.entries(RELOCATIONS)) {
    const moved = env[variable]?.split(path.delimiter)[0];
    if (moved && `${name}/`.startsWith(`${usual}/`)) return path.join(moved, name.slice(usual.length));
  }
  return path.join(homeOf(env), name);
}

/** What the programs on PATH need in order to run, for those that lie in a hidden place under any name. */
export async function programFolders(env: Environment, isHidden: (file: string) => boolean): Promise<string[]> {
  const folders = await allResolved(searchPath(env));
  // The system's folders are long, and link only among themselves.
  const personal = folders.filter((folder) => isHidden(folder) || folder === '/usr/local/bin');
  const links = (await Promise.all(personal.map(linksIn))).flat();
  const targets = (await Promise.all(links.map(hopsFrom))).flat();
  const named = Object.keys(env).flatMap((name) => (LOCATIONS.test(name) ? [env[name]] : []));
  const installations = [...folders, ...targets.map((target) => path.dirname(target))].filter(isHidden);
  const linked = targets.flatMap((target) => [target, /^.*?\/node_modules(?=\/)/.exec(target)?.[0]]);
  return allResolved([...folders, ...linked, ...installations.flatMap(companionsOf), ...named]);
}

async function linksIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => entry.isSymbolicLink()).map((entry) => path.join(folder, entry.name));
}

/** Each place that a link leads through, which may be a link again. None where it leads nowhere. */
async function hopsFrom(link: string): Promise<string[]> {
  const written = (await resolved(link)) && (await readlink(link).catch(() => undefined));
  if (!written) return [];
  const target = path.resolve(path.dirname(link), written);
  const folder = await resolved(path.dirname(target));
  if (!folder) return allResolved([link]);
  const hop = path.join(folder, path.basename(target));
  return [hop, ...(await hopsFrom(hop))];
}

function companionsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  switch (path.basename(folder)) {
    case 'bin':
      return [folder, ...BESIDE_BIN.map((name) => path.join(parent, name))];
    case 'shims':
      return [parent];
    case '.bin':
      return path.basename(parent) === 'node_modules' ? [parent] : [];
    default:
      return [];
  }
}
