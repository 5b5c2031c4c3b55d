import { spawn } from 'node:child_process';
import path from 'node:path';

/** Tests and benchmarks run from the project's root. */
export const CLI = path.resolve('dist/reins.cjs');

/** Starts the built command line in `root`. `ended` gives its exit code and output. */
export function startReins({ root, env }, args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: root, env, ...options });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
  return { child, output, ended };
}

export function reins(place, ...args) {
  return startReins(place, args).ended;
}

/** The JSON that a command prints; throws with its stderr if it prints none. */
export async function reinsJson(place, ...args) {
  const { stdout, stderr, code } = await reins(place, ...args, '--json');
  if (stdout === '') throw new Error(`reins ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
