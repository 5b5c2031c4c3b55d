/*
 * A lock is a folder that holds one file, named uniquely for its holder. A filled folder is renamed into place,
 * which fails while another's file is there. A dead holder's file is deleted by its name, so that two processes
 * that both find it dead can never delete each other's claim.
 */
import { mkdir, readdir, readFile, rename, rm, rmdir, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { isStillRunning, ownIdentity, type ProcessIdentity } from './processes/identity';

export interface Lock {
  /** Safe to call twice. */
  release(): Promise<void>;
}

export interface LockHolder<Info> {
  readonly pid: number;
  readonly info: Info;
}

interface Claim<Info> extends ProcessIdentity, LockHolder<Info> {}

/** What `rename` and `rmdir` fail with where a folder is in use. */
const OCCUPIED = ['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])];
const LONGEST_PAUSE_MS = 100;

/** The last caller in line for each lock, so that callers in one process take turns without polling. */
const lines = new Map<string, Promise<unknown>>();

/** Takes the lock unless a live process, this one included, holds it. `info` is JSON for `lockHolder`. */
export async function tryLock(lock: string, info?: unknown): Promise<Lock | undefined> {
  const name = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const prepared = `${lock}.${name}`;
  await mkdir(prepared, { recursive: true });
  try {
    await writeFile(path.join(prepared, name), JSON.stringify({ ...(await ownIdentity()), info }));
    while (!(await succeeds(rename(prepared, lock)))) {
      if (await lockHolder(lock)) return await discard(prepared);
      await removeIfEmpty(lock);
    }
  } catch (error) {
    await discard(prepared);
    throw error;
  }
  return {
    async release() {
      await unlessMissing(unlink(path.join(lock, name)));
      await removeIfEmpty(lock);
    },
  };
}

/** The live process that holds the lock. The claim of a dead one is cleared on the way. */
export async function lockHolder<Info = unknown>(lock: string): Promise<LockHolder<Info> | undefined> {
  for (const name of (await unlessMissing(readdir(lock))) ?? []) {
    const file = path.join(lock, name);
    const claim = parseClaim<Info>(await unlessMissing(readFile(file, 'utf8')));
    if (claim && (await isStillRunning(claim))) return { pid: claim.pid, info: claim.info };
    await unlessMissing(unlink(file));
  }
  return undefined;
}

/** Does the work under the lock. Throws if other processes keep it for longer than `patienceMs` of waking time. */
export function withLock<T>(lock: string, work: () => Promise<T>, patienceMs = Infinity): Promise<T> {
  const result = (lines.get(lock) ?? Promise.resolve()).then(async () => {
    const held = await waitForLock(lock, patienceMs);
    try {
      return await work();
    } finally {
      await held.release();
    }
  });
  const leave = (): void => void (lines.get(lock) === turn && lines.delete(lock));
  const turn = result.then(leave, leave);
  lines.set(lock, turn);
  return result;
}

async function waitForLock(lock: string, patienceMs: number): Promise<Lock> {
  let held = await tryLock(lock);
  for (let waitedMs = 0; !held;) {
    const pauseMs = Math.min(2 + waitedMs / 2, LONGEST_PAUSE_MS) * (0.5 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    waitedMs += pauseMs;
    const holder = await lockHolder(lock);
    if (!holder) held = await tryLock(lock);
    else if (waitedMs > patienceMs) {
      throw new ReinsError(
        phrase(`Process ${holder.pid} keeps holding the lock ${lock}.`, `进程 ${holder.pid} 一直占着锁 ${lock}。`),
        phrase('Resume or end that process, then try again.', '请恢复或结束该进程，然后重试。'),
      );
    }
  }
  return held;
}

/** A claim is written before it is put in place, so one that does not parse was torn by a power cut. */
function parseClaim<Info>(text = ''): Claim<Info> | undefined {
  try {
    return JSON.parse(text) as Claim<Info>;
  } catch {
    return undefined;
  }
}

async function discard(prepared: string): Promise<undefined> {
  await rm(prepared, { recursive: true, force: true });
}

async function removeIfEmpty(lock: string): Promise<void> {
  await unlessMissing(succeeds(rmdir(lock)));
}

async function succeeds(operation: Promise<void>): Promise<boolean> {
  try {
    await operation;
    return true;
  } catch (error) {
    if (OCCUPIED.includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}
