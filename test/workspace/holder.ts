// A process that takes an agent's worktree, prints its path, and runs a command there: `holder COMMAND [SETTINGS]`.
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';

async function main(command, settings = '{}') {
  const { signal } = new AbortController();
  const workspace = openWorkspace({
    repository: await findRepository('.', process.env),
    device: await readDeviceSettings(process.env),
    settings: projectSchema.parse({ ledger: 'tasks.md', ...JSON.parse(settings) }),
  });
  const worktree = await workspace.forAgent('HEAD', { signal, owner: 'attempt-1' });
  console.log(worktree.path);
  const { exitCode, output } = await worktree.run(command, { timeoutMs: 300_000, signal });
  console.log(output);
  process.exitCode = exitCode;
  await worktree.release();
}

void main(...process.argv.slice(2));
