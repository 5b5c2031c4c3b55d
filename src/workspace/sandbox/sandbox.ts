import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { explain } from '../../i18n/errors';
import type { Environment } from '../../settings/device';
import { clearAway, isWithin, resolved } from '../folders';
import type { WorkspaceOptions } from '../options';
import { runProcess } from '../processes/run';
import type { CommandOptions, CommandResult } from '../worktree';
import { parseService } from './addresses';
import { explainBlock } from './blocked';
import { confinedEnvironment, extended, openEnvironment, OFFLINE, proxySettings, redirected } from './environment';
import { buildHome } from './home';
import { noSandboxHere } from './install';
import { survey, type Confined, type Policy, type Surroundings } from './policy';
import { WORKTREE_CACHES } from './toolchains';

/** Other programs' sockets come and go while a sandbox is being built. */
const MAX_STARTS = 5;

/** The folders that belong to the commands of one worktree. */
export interface Site {
  readonly root: string;
  readonly gitDir: string;
  /** Holds their home and temp folders. */
  readonly scratch: string;
  /** For compilers' caches that are addressed by content, and so cannot go stale. */
  readonly buildCache: string;
  /** For the caches that both `setup` and other commands must write to. */
  readonly toolCache: string;
}

export function siteIn(folder: string): Site {
  const part = (name: string): string => path.join(folder, name);
  return {
    root: part('tree'),
    gitDir: part('git'),
    scratch: part('scratch'),
    buildCache: part('../build-cache'),
    toolCache: part('tool-cache'),
  };
}

/** `setup` also gets the network, and may write to the package caches. */
export type Purpose = 'setup' | 'work';

export type RunCommand = (command: string | readonly string[], options: CommandOptions) => Promise<CommandResult>;

/** Runs the commands that hold an agent's code. With the device's sandbox off, it only keeps the model's keys back. */
export class Sandbox {
  private surveyed?: Promise<Surroundings>;

  constructor(private readonly options: WorkspaceOptions) {}

  /** Commands that share a home and a temp folder, both of which start empty. */
  session(site: Site, slot: number, purpose: Purpose): RunCommand {
    let furnished: Promise<Policy> | undefined;
    return async (command, options) => {
      const cwd = await resolved(path.resolve(site.root, options.cwd ?? '.'));
      if (!cwd || !isWithin(site.root, cwd)) return failure(1, `The worktree has no folder "${options.cwd}".`);
      const placed = { ...options, cwd, env: { REINS_SLOT: String(slot), ...options.env } };
      if (this.options.device.sandbox === 'off') return this.runOpenly(site, command, placed);
      return this.runConfined(site, await (furnished ??= this.furnish(site, purpose)), command, placed);
    };
  }

  /** Changes when what `setup` downloaded would no longer be where other commands look for it. */
  async cacheLocations(): Promise<string[]> {
    if (this.options.device.sandbox === 'off') return [];
    return (await this.surroundings()).home.packageCaches.map(({ target }) => target);
  }

  private surroundings(): Promise<Surroundings> {
    const { repository, device, docs } = this.options;
    return (this.surveyed ??= survey(repository, device, docs));
  }

  private async furnish(site: Site, purpose: Purpose): Promise<Policy> {
    const { repository, settings } = this.options;
    const { hidden, readable, home, cleanGitConfig } = await this.surroundings();
    const isSetup = purpose === 'setup';
    const caches = [...home.packageCaches, ...(isSetup ? home.installCaches : [])];
    const cacheFolders = caches.map(({ target }) => target);
    const temp = path.join(site.scratch, 'tmp');
    const gitConfig = { file: path.join(repository.commonDir, 'config'), copy: path.join(site.scratch, 'git-config') };

    const own = WORKTREE_CACHES.map((name) => ({ name, target: path.join(site.toolCache, name) }));
    const ownFolders = own.map(({ target }) => target);

    await clearAway(site.scratch);
    await Promise.all([
      buildHome(homeIn(site), [...home.toolchains, ...caches, ...own], home.files),
      ...[temp, site.buildCache, ...ownFolders].map((folder) => mkdir(folder, { recursive: true })),
    ]);
    if (cleanGitConfig) await writeFile(gitConfig.copy, cleanGitConfig);
    return {
      hidden,
      readable: [...readable, site.gitDir, path.join(site.root, '.git'), ...(isSetup ? [] : cacheFolders)],
      writable: [site.root, homeIn(site), ...ownFolders, ...(isSetup ? cacheFolders : [site.buildCache])],
      standIns: cleanGitConfig ? [gitConfig] : [],
      temp,
      network: isSetup ? 'open' : { services: settings.services.map(parseService), hosts: settings.hosts },
    };
  }

  private runOpenly(site: Site, command: string | readonly string[], options: Placed): Promise<CommandResult> {
    const { device, repository } = this.options;
    const env = extended(redirected(openEnvironment(device.env), repository.root, site.root), options.env);
    const running = runProcess(command, { ...options, env, worktree: site.root });
    return running.catch((error: unknown) => failure(127, explain(error).en));
  }

  private async runConfined(
    site: Site,
    policy: Policy,
    command: string | readonly string[],
    options: Placed,
    startsLeft = MAX_STARTS,
  ): Promise<CommandResult> {
    const argv = typeof command === 'string' ? ['/bin/sh', '-c', command] : command;
    const confined = await confine(argv, options.cwd, policy, this.options.device.env);
    try {
      const env = extended({ ...(await this.environment(site, policy)), ...confined.env }, options.env);
      const tracked = process.platform !== 'linux';
      const result = await runProcess(confined.argv, { ...options, env, worktree: site.root, tracked });
      if (result.exitCode === 1 && startsLeft > 1 && confined.wasOutdated?.(result.output))
        return await this.runConfined(site, policy, command, options, startsLeft - 1);
      const blocked = result.exitCode === 0 ? undefined : explainBlock(result.output, policy, confined.refused);
      return blocked ? { ...result, blocked, output: `${result.output.trimEnd()}\n${blocked.en}\n` } : result;
    } finally {
      await confined.close();
    }
  }

  private async environment(site: Site, { network }: Policy): Promise<Environment> {
    const { device, repository, settings } = this.options;
    const known = confinedEnvironment(device.env, settings.services.map(parseService));
    const PATH = (await this.surroundings()).searchPath;
    const HOME = homeIn(site);
    return {
      ...redirected({ ...known, PATH }, repository.root, site.root),
      ...(network === 'open' ? proxySettings(device.env) : { GOCACHE: path.join(site.buildCache, 'go') }),
      ...(network !== 'open' && network.hosts.length === 0 && OFFLINE),
      HOME,
      // Java takes the home folder from the system's list of users.
      JAVA_TOOL_OPTIONS: `${known.JAVA_TOOL_OPTIONS ?? ''} -Duser.home="${HOME}"`.trim(),
    };
  }
}

type Placed = CommandOptions & { readonly cwd: string };

async function confine(argv: readonly string[], cwd: string, policy: Policy, env: Environment): Promise<Confined> {
  if (process.platform === 'linux') return (await import('./bubblewrap')).confine(argv, cwd, policy, env);
  if (process.platform === 'darwin') return (await import('./seatbelt')).confine(argv, policy);
  throw noSandboxHere();
}

function homeIn(site: Site): string {
  return path.join(site.scratch, 'home');
}

function failure(exitCode: number, output: string): CommandResult {
  return { exitCode, timedOut: false, output };
}
