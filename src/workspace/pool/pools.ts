import { createHash } from 'node:crypto';
import { mkdir, readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { tryLock, type Lock } from '../lock';
import type { Repository } from '../repository';
import { Slot } from './slot';

export type PoolName = 'agents' | 'gates';

/** A slot and a `REINS_SLOT` number, both held until they are released or their holder dies. */
export interface Claim extends Lock {
  readonly slot: Slot;
  readonly number: number;
}

/** One repository's worktrees on this device. Any number of processes may use them at once. */
export class Pools {
  private readonly held = new Set<string>();

  private constructor(
    /** Holds the pools of every repository. */
    private readonly deviceFolder: string,
    readonly folder: string,
    private readonly repository: Repository,
  ) {}

  static async open(home: string, repository: Repository): Promise<Pools> {
    await mkdir(path.join(home, 'worktrees'), { recursive: true, mode: 0o700 });
    const deviceFolder = await realpath(path.join(home, 'worktrees'));
    // No readable name: an agent sees this path, and must not learn the main checkout's from it.
    const name = createHash('sha256').update(repository.commonDir).digest('hex').slice(0, 10);
    return new Pools(deviceFolder, path.join(deviceFolder, name), repository);
  }

  /** The first slot that nobody holds and that has no unsaved work. The pool grows as needed. */
  async claim(pool: PoolName): Promise<Claim> {
    for (let index = 1; ; index++) {
      const slot = new Slot(path.join(this.folder, pool, String(index)), this.repository);
      const lock = await this.tryHold(slot.lock);
      if (!lock) continue;
      try {
        if (!(await slot.read()).work) return await this.numbered(slot, lock);
      } catch (error) {
        await lock.release();
        throw error;
      }
      await lock.release();
    }
  }

  async slots(folder = this.folder): Promise<Slot[]> {
    const inPool = async (pool: PoolName): Promise<Slot[]> => {
      const names = (await unlessMissing(readdir(path.join(folder, pool)))) ?? [];
      return names
        .filter((name) => /^\d+$/.test(name))
        .map((name) => new Slot(path.join(folder, pool, name), this.repository));
    };
    return [...(await inPool('agents')), ...(await inPool('gates'))];
  }

  /** Those of the device's other repositories, in which git must not be run from here. */
  async foreignSlots(): Promise<Slot[]> {
    const names = (await readdir(this.deviceFolder)).filter((name) => /^[\da-f]+$/.test(name));
    const others = names.map((name) => path.join(this.deviceFolder, name)).filter((folder) => folder !== this.folder);
    return (await Promise.all(others.map((folder) => this.slots(folder)))).flat();
  }

  /** Numbers are the device's, so that two projects' tests do not meet at one port either. */
  private async numbered(slot: Slot, slotLock: Lock): Promise<Claim> {
    for (let number = 1; ; number++) {
      const lock = await this.tryHold(path.join(this.deviceFolder, 'numbers', String(number)));
      if (lock)
        return { slot, number, release: async () => void (await Promise.all([lock.release(), slotLock.release()])) };
    }
  }

  /** Spares the disk the question where we hold the lock ourselves. */
  private async tryHold(file: string): Promise<Lock | undefined> {
    if (this.held.has(file)) return undefined;
    this.held.add(file);
    let lock: Lock | undefined;
    try {
      lock = await tryLock(file);
    } finally {
      if (!lock) this.held.delete(file);
    }
    const taken = lock;
    return taken && { release: () => taken.release().finally(() => this.held.delete(file)) };
  }
}
