import { spawn } from 'node:child_process';
import type { Environment } from '../../settings/device';

/** ES_CONTINUOUS | ES_SYSTEM_REQUIRED, held for as long as the thread that set it lives. */
const WINDOWS_SCRIPT = [
  `$signature = '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  '(Add-Type -MemberDefinition $signature -Name Power -PassThru)::SetThreadExecutionState(2147483649)',
  '[Console]::In.ReadToEnd()',
].join('; ');

/** Each holds off sleep until its stdin closes, which also happens if we are killed. */
const INHIBITORS: Partial<Record<NodeJS.Platform, readonly [string, ...string[]]>> = {
  darwin: ['caffeinate', '-i', '-s', 'cat'],
  linux: ['systemd-inhibit', '--what=idle:sleep', '--who=Reins', '--why=Agents are at work', 'cat'],
  win32: ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', WINDOWS_SCRIPT],
};

/** Keeps the machine from idle sleep until the returned function is called. Where it cannot, the run goes on without. */
export function keepAwake(env: Environment): () => void {
  const inhibitor = INHIBITORS[process.platform];
  if (!inhibitor) return () => undefined;
  const [program, ...args] = inhibitor;
  const child = spawn(program, args, { env, stdio: ['pipe', 'ignore', 'ignore'], windowsHide: true });
  child.on('error', () => undefined).stdin.on('error', () => undefined);
  return () => void child.stdin.end();
}
