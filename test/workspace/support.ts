import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { listProcesses } from '../../src/workspace/processes/table';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';
import { makeRepository } from '../support/repository';
import { scratchFolder } from '../support/scratch';

export const signal = new AbortController().signal;
export const NO_SANDBOX = { REINS_SANDBOX: 'off' };

/** A workspace on a repository that exists, as a new process would open it. */
export async function workspaceOf({ root, env }, settings = {}) {
  return openWorkspace({
    repository: await findRepository(root, env),
    device: await readDeviceSettings(env),
    settings: projectSchema.parse({ ledger: 'tasks.md', ...settings }),
  });
}

export async function makeWorkspace({ files, settings, env } = {}) {
  const repo = makeRepository(files, env);
  return { repo, base: repo.git('rev-parse', 'HEAD'), workspace: await workspaceOf(repo, settings) };
}

export function run(worktree, command, options = {}) {
  return worktree.run(command, { timeoutMs: 100_000, signal, ...options });
}

/** The output of a command that must succeed. */
export async function outputOf(worktree, command, options) {
  const { exitCode, output } = await run(worktree, command, options);
  if (exitCode !== 0) throw new Error(`${command} exited with ${exitCode}: ${output}`);
  return output.trim();
}

export async function isAlive(pid) {
  return (await listProcesses()).some((running) => running.pid === pid);
}

/** Bundles holder.ts as the plugin is bundled: one CommonJS file, which runs away from node_modules. */
export function bundleHolder() {
  const outfile = path.join(scratchFolder(), 'holder.cjs');
  buildSync({
    entryPoints: ['test/workspace/holder.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });
  return outfile;
}

/** Options for spawning as somebody other than root, who is given these folders. */
export function ordinaryUser(folders) {
  if (process.getuid() !== 0) return {};
  const nobody = 65534;
  execFileSync('chown', ['-R', `${nobody}:${nobody}`, ...folders]);
  return { uid: nobody, gid: nobody };
}
