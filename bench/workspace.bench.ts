// What the worktree pools and the sandbox cost per task, in a small repository and a large one.
import { readFileSync } from 'node:fs';
import { readDeviceSettings } from '../src/settings/device';
import { projectSchema } from '../src/settings/project';
import { findRepository } from '../src/workspace/repository';
import { openWorkspace } from '../src/workspace/workspace';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders, writeFiles } from '../test/support/scratch';
import { bareNodeMs, median, printTable } from './measure';

const ROUNDS = 9;
const { signal } = new AbortController();

const INSTALL_30000 = 'for p in $(seq 600); do mkdir -p node_modules/$p; (cd node_modules/$p; touch $(seq 50)); done';

/** Of this process and the children that have ended, which a busy machine hardly moves. Linux only. */
function cpuMs() {
  if (process.platform !== 'linux') return NaN;
  const ticks = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(11, 15);
  return ticks.reduce((sum, count) => sum + 10 * Number(count), 0);
}

async function measure(name, fileCount, setup) {
  const files = Array.from({ length: fileCount }, (_, index) => [`src/${index % 200}/${index}.js`, `// ${index}\n`]);
  const { root, env } = makeRepository(Object.fromEntries(files));
  const workspace = openWorkspace({
    repository: await findRepository(root, env),
    device: await readDeviceSettings(env),
    settings: projectSchema.parse({ ledger: 'tasks.md', setup }),
  });

  const rounds = [];
  for (let round = 0, base = 'HEAD'; round <= ROUNDS; round++) {
    const times = {};
    const cpuBefore = cpuMs();
    const timed = async (step, operation) => {
      const start = performance.now();
      const result = await operation();
      times[step] = (times[step] ?? 0) + performance.now() - start;
      return result;
    };
    const agent = await timed('agent worktree', () => workspace.forAgent(base, { signal }));
    writeFiles(agent.path, { [`src/new-${round}.js`]: '// new\n' });
    const { commit } = await timed('snapshot', () => agent.snapshot(base));
    await timed('agent worktree', () => agent.release());
    const gates = await timed('gate worktree', () => workspace.forGates(commit, { signal }));
    const { exitCode, output } = await timed('sandboxed command', () =>
      gates.run('true', { timeoutMs: 60_000, signal }),
    );
    if (exitCode !== 0) throw new Error(output);
    await timed('gate worktree', () => gates.release());
    rounds.push({
      ...times,
      'per task': Object.values(times).reduce((sum, ms) => sum + ms),
      'CPU per task': cpuMs() - cpuBefore,
    });
    base = commit;
  }

  const [first, ...warm] = rounds;
  const medians = Object.keys(first).map((step) => [`${step}, ms`, median(warm.map((times) => times[step]))]);
  return {
    repository: name,
    ...Object.fromEntries(medians),
    'first task, ms': first['per task'],
    'bare Node, ms': await bareNodeMs(env),
  };
}

try {
  printTable([
    await measure('50 files', 50),
    await measure('10,000 files', 10_000),
    await measure('10,000 files, 30,000 installed', 10_000, INSTALL_30000),
  ]);
} finally {
  removeScratchFolders();
}
