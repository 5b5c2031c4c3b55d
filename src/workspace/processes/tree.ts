import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { delay } from '../clock';
import { killGroup, send } from './signals';
import { listProcesses } from './table';

/** How long a process has between the polite stop and the kill. */
const GRACE_MS = 2000;
const POLL_MS = 40;

/** The mark for a new process tree. It begins with its folder's, by which the tree is found should we die. */
export function newMark(folder: string): string {
  return `${folderMark(folder)}.${randomUUID()}`;
}

/** Ends a process that leads a group, and all that it started, even those that left the group. */
export async function endProcessTree(pid: number, mark: string): Promise<void> {
  if (process.platform === 'win32') killGroup(pid, 'SIGKILL');
  else await endMarked(mark, pid);
}

/** Ends all that Reins ever started in this folder. For whoever takes a worktree over from a holder who died. */
export async function endLeftoverProcesses(folder: string): Promise<void> {
  if (process.platform !== 'win32') await endMarked(folderMark(folder));
}

/**
 * Ends a process group as soon as this process dies, however it dies, so that no agent goes on spending unwatched.
 * A small shell waits on a pipe that only we hold. Gives the function that dismisses it.
 */
export function tieToOurLife(group: number): () => void {
  if (process.platform === 'win32') return () => undefined;
  const script = `read dismissed || { kill -s TERM -- -$0 && sleep ${GRACE_MS / 1000} && kill -s KILL -- -$0; }`;
  const guard = spawn('/bin/sh', ['-c', script, String(group)], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', () => undefined).stdin.on('error', () => undefined);
  return () => void guard.stdin.end('\n');
}

async function endMarked(mark: string, leader?: number): Promise<void> {
  const groups = new Set(leader === undefined ? [] : [leader]);
  const asked = new Set<number>();
  const start = performance.now();
  // A process that is stuck in the kernel survives even a kill, so the wait has an end.
  for (let waitedMs = 0; waitedMs < 3 * GRACE_MS; waitedMs = performance.now() - start) {
    const members = await findMembers(mark, groups, leader !== undefined);
    if (members.length === 0) return;
    for (const pid of members) {
      if (waitedMs >= GRACE_MS) send(pid, 'SIGKILL');
      else if (!asked.has(pid)) send(pid, 'SIGTERM');
      asked.add(pid);
    }
    await delay(POLL_MS);
  }
}

/** Those that carry the mark, share a group with a member, or descend from one. Adds their groups to `groups`. */
async function findMembers(mark: string, groups: Set<number>, isOurs: boolean): Promise<number[]> {
  const all = await listProcesses();
  const self = all.find(({ pid }) => pid === process.pid);
  // A tree that we started cannot be older than we are, which spares reading most processes' marks.
  const earliest = (isOurs && self?.started) || 0;
  const others = all.filter(({ group, started }) => group !== self?.group && started >= earliest);
  const marks = await Promise.all(others.map((other) => other.mark()));
  const members = new Set<number>();
  for (let known = -1; known < members.size;) {
    known = members.size;
    for (const [index, { pid, parent, group }] of others.entries()) {
      if (!marks[index]?.startsWith(mark) && !groups.has(group) && !members.has(parent)) continue;
      members.add(pid);
      groups.add(group);
    }
  }
  return [...members];
}

function folderMark(folder: string): string {
  return createHash('sha256').update(folder).digest('hex').slice(0, 16);
}
