import path from 'node:path';
import type { Phrase } from '../i18n/phrase';
import type { Change, Precheck } from '../journal/records';
import { fullId } from './checkout';
import type { WorkspaceOptions } from './options';
import { People } from './person';
import { Lease } from './pool/lease';
import { Pools, type PoolName } from './pool/pools';
import type { Provisions } from './pool/prepare';
import { salvageSlot } from './pool/salvage';
import { tidyWorktrees } from './pool/tidy';
import { checkWorkspace } from './prechecks';
import { endLeftoverProcesses } from './processes/tree';
import type { Repository } from './repository';
import { privatePaths } from './sandbox/private-paths';
import { Sandbox } from './sandbox/sandbox';
import { Setup } from './setup';
import type { Worktree } from './worktree';

export interface LeaseOptions {
  readonly signal: AbortSignal;
  /** The commit whose manifests `setup`, which has the network, may run on. By default, the one checked out. */
  readonly setupFrom?: string;
  /** Names the attempt, so that `salvage` can tell its work from that of the worktree's next user. */
  readonly owner?: string;
}

/** Touches nothing until it is used. */
export function openWorkspace(options: WorkspaceOptions): Workspace {
  return new Workspace(options);
}

/** A repository's worktrees on this device, and the sandbox in which their commands run. */
export class Workspace {
  readonly repository: Repository;
  private readonly sandbox: Sandbox;
  private readonly provisions: Provisions;
  private readonly leases = new Set<Lease>();
  private opened?: Promise<Pools>;

  constructor(private readonly options: WorkspaceOptions) {
    const { repository, settings } = options;
    this.repository = repository;
    this.sandbox = new Sandbox(options);
    const setup = settings.setup ? new Setup(settings.setup, repository, settings, this.sandbox) : undefined;
    this.provisions = { repository, copy: settings.copy, setup };
  }

  /** Throws a `SetupError` where `setup` fails, and a `ReinsError` where there can be no worktree. */
  forAgent(commit: string, options: LeaseOptions): Promise<Worktree> {
    return this.lease('agents', commit, options);
  }

  /** As `forAgent`, from a pool in which no agent works. `setup` runs on `base`, where that has the same manifests. */
  async forGates(commit: string, { signal, base = commit }: { signal: AbortSignal; base?: string }): Promise<Worktree> {
    const isSameSetup = await this.provisions.setup?.isSameFor(base, commit);
    return this.lease('gates', commit, { signal, setupFrom: isSameSetup ? base : commit });
  }

  /** The path of a worktree for a person to work in. One that has unsaved work is given as it is. */
  async forPerson(taskId: string, commit: string): Promise<string> {
    return (await this.people()).open(taskId, await fullId(this.repository, commit));
  }

  /** Removes a person's worktree. Where it has work that `salvage` has not seen, it stays, and the result says so. */
  async dropPerson(taskId: string): Promise<Phrase | undefined> {
    const people = await this.people();
    return people.drop(people.pathOf(taskId));
  }

  /** The work in a person's worktree, or in that of a dead attempt, whose leftover processes are ended first. */
  async salvage(worktree: string, base: string, owner?: string): Promise<Change | undefined> {
    const people = await this.people();
    if (people.holds(worktree)) return people.salvage(worktree, base);
    const slot = (await (await this.pools()).slots()).find(({ checkout }) => checkout.root === worktree);
    return slot && salvageSlot(slot, base, owner);
  }

  async precheck(): Promise<Precheck[]> {
    return checkWorkspace(this.options, this.sandbox, (await this.pools()).folder);
  }

  /** Clears up after dead processes and removes old worktrees. Gives what a person should know of. */
  async tidy(): Promise<Phrase[]> {
    return tidyWorktrees(await this.pools(), await this.people());
  }

  /** Ends what still runs. The work in a worktree that was not released stays there for `salvage`. */
  async close(): Promise<void> {
    await Promise.all([...this.leases].map((lease) => lease.abandon()));
  }

  private async lease(pool: PoolName, wanted: string, { signal, setupFrom, owner }: LeaseOptions): Promise<Worktree> {
    const commit = await fullId(this.repository, wanted);
    const isAgent = pool === 'agents';
    const target = {
      commit,
      setupFrom: await fullId(this.repository, setupFrom ?? commit),
      keepsLockFiles: isAgent,
      signal,
    };
    const pools = await this.pools();
    const hidden = isAgent ? await privatePaths(this.options) : [];
    const claim = await pools.claim(pool);
    const project = {
      ...this.provisions,
      sandbox: this.sandbox,
      hidden,
      onRelease: (ended: Lease) => this.leases.delete(ended),
    };
    const lease = new Lease(claim, target, isAgent ? { owner } : undefined, project);
    this.leases.add(lease);
    try {
      if ((await claim.slot.read()).inUse) await endLeftoverProcesses(lease.path);
      await lease.reset(commit);
      return lease;
    } catch (error) {
      await lease.release();
      throw error;
    }
  }

  private pools(): Promise<Pools> {
    return (this.opened ??= Pools.open(this.options.device.home, this.repository));
  }

  private async people(): Promise<People> {
    return new People(path.join((await this.pools()).folder, 'people'), this.provisions);
  }
}
