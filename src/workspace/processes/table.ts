import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { parseStat, type ProcessStat } from './stat';

/** Every process that we start carries a mark in this variable, and so do all that they start in turn. */
export const MARK_VARIABLE = 'REINS_PROCESS';

const MARK = new RegExp(`(?:^|[\\0 ])${MARK_VARIABLE}=([\\w.-]+)`);

export interface RunningProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** When it started, in the system's own unit; zero where that is not known. */
  readonly started: number;
  mark(): Promise<string | undefined>;
}

/** The machine's processes, without zombies. Not for Windows. */
export async function listProcesses(): Promise<RunningProcess[]> {
  return process.platform === 'linux' ? fromProc() : fromPs();
}

/** These reads are synchronous because they touch no disk, and take a tenth of the time that way. */
function fromProc(): RunningProcess[] {
  return readdirSync('/proc').flatMap((name) => {
    const stat = /^\d+$/.test(name) ? statOf(name) : undefined;
    const isKernelThread = stat?.parent === 2 && stat.group === 0;
    if (!stat?.isAlive || isKernelThread) return [];
    const mark = async (): Promise<string | undefined> =>
      MARK.exec(await readFile(`/proc/${name}/environ`, 'latin1').catch(() => ''))?.[1];
    return { ...stat, pid: Number(name), mark };
  });
}

/** Undefined for a process that has just ended. */
function statOf(pid: string): ProcessStat | undefined {
  try {
    return parseStat(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return undefined;
  }
}

async function fromPs(): Promise<RunningProcess[]> {
  const columns = 'pid=,ppid=,pgid=,state=,command=';
  const { stdout } = await promisify(execFile)('/bin/ps', ['-xwwE', '-o', columns], { maxBuffer: Infinity });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* (.*)$/gm)].map(([, pid, parent, group, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started: 0,
    mark: () => Promise.resolve(MARK.exec(command ?? '')?.[1]),
  }));
}
