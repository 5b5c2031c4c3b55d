import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';
import { makeRepository } from '../support/repository';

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
