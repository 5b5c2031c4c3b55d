import { readFile } from 'node:fs/promises';
import { parseStat } from './stat';

/** A process, told apart from a later one that is given the same pid. */
export interface ProcessIdentity {
  readonly pid: number;
  /** When it started, in the system's own terms. Unset where the system does not say, as on Windows. */
  readonly started?: string;
}

const ENDED = 'ended';

let own: Promise<ProcessIdentity> | undefined;

export function ownIdentity(): Promise<ProcessIdentity> {
  return (own ??= identityOf(process.pid));
}

export async function identityOf(pid: number): Promise<ProcessIdentity> {
  return { pid, started: await startOf(pid) };
}

/** False for a process that has ended, for a zombie, and for another process that has its pid now. */
export async function isStillRunning({ pid, started }: ProcessIdentity): Promise<boolean> {
  if (!exists(pid)) return false;
  const now = await startOf(pid);
  if (now === undefined) return exists(pid);
  return now !== ENDED && (started === undefined || now === started);
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function startOf(pid: number): Promise<string | undefined> {
  if (process.platform === 'win32') return undefined;
  return (process.platform === 'linux' ? startFromProc(pid) : startFromPs(pid)).catch(() => undefined);
}

async function startFromProc(pid: number): Promise<string> {
  const [stat, boot] = await Promise.all([
    readFile(`/proc/${pid}/stat`, 'utf8'),
    readFile('/proc/sys/kernel/random/boot_id', 'utf8'),
  ]);
  const { isAlive, started } = parseStat(stat);
  return isAlive ? `${boot.trim()}+${started}` : ENDED;
}

async function startFromPs(pid: number): Promise<string> {
  const [{ execFile }, { promisify }] = await Promise.all([import('node:child_process'), import('node:util')]);
  const args = ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)];
  const { stdout } = await promisify(execFile)('/bin/ps', args, { env: { LC_ALL: 'C', TZ: 'UTC' } });
  const [state = '', ...start] = stdout.trim().split(/\s+/);
  return state.startsWith('Z') ? ENDED : start.join(' ');
}
