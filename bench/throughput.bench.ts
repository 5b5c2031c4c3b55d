// Whole runs through the built CLI, in the sandbox, with a `command` agent that only sleeps.
// Usage: npm run bench throughput [even|graph|overhead]
import path from 'node:path';
import { ledgerOf, makeProject } from '../test/support/project';
import { seededRandom } from '../test/support/random';
import { endWhatTestStarted, removeScratchFolders, scratchFolder, writeFiles } from '../test/support/scratch';
import { printTable } from './measure';

const JOBS = 6;
const GATE_SECONDS = 1;

const AGENT = `cat > /dev/null
if [ "$REINS_ROLE" = evaluator ]; then echo '{"findings":[],"verdict":"pass"}' > "$REINS_REPORT"; exit; fi
read seconds < "$(dirname "$0")/$REINS_TASK"
sleep "$seconds"
echo "export const name = '$REINS_TASK';" > "src/$REINS_TASK.js"
echo '{"status":"done","summary":"Done."}' > "$REINS_REPORT"
`;

const CASES = {
  async even() {
    const tasks = Array.from({ length: 24 }, () => ({ seconds: 6, needs: [] }));
    // Four waves, each an agent and its gate, and then the last landing's gate.
    const bound = (tasks.length / JOBS) * (6 + GATE_SECONDS) + GATE_SECONDS;
    printTable([await againstBound('24 tasks of 6 s', tasks, bound)]);
  },

  async graph() {
    const random = seededRandom(11);
    const tasks = Array.from({ length: 200 }, (_, index) => ({
      seconds: 1 + random(10),
      needs: Array.from({ length: index && random(3) }, () => random(index)),
    }));
    // The longer of the agents' time spread evenly, and the longest chain with a gate at each link.
    const ends = [];
    for (const { seconds, needs } of tasks)
      ends.push(Math.max(0, ...needs.map((need) => ends[need])) + seconds + GATE_SECONDS);
    const spread = tasks.reduce((sum, { seconds }) => sum + seconds, 0) / JOBS + GATE_SECONDS;
    printTable([await againstBound('200 tasks of 1 to 10 s, random graph', tasks, Math.max(spread, ...ends))]);
  },

  /** A chain of instant tasks with an instant gate: all the time is Reins's own. The first task warms the pools. */
  async overhead() {
    const rows = [];
    for (const fileCount of [10, 10_000]) {
      const files = Object.fromEntries(
        Array.from({ length: fileCount }, (_, n) => [`lib/m${n % 100}/f${n}.js`, `export const v${n} = ${n};\n`]),
      );
      const tasks = Array.from({ length: 21 }, (_, index) => ({ seconds: 0, needs: index ? [index - 1] : [] }));
      const project = await projectOf(tasks, 'true', files);
      const first = await timedRun(project, 1, 'T1');
      rows.push({
        files: fileCount,
        'first task, cold, s': first,
        'own time per task, s': (await timedRun(project, 20)) / 20,
      });
    }
    printTable(rows);
  },
};

async function againstBound(name, tasks, bound) {
  const seconds = await timedRun(await projectOf(tasks, `sleep ${GATE_SECONDS}`), tasks.length);
  return {
    case: name,
    'bound, s': bound.toFixed(1),
    'taken, s': seconds.toFixed(1),
    'of the bound, %': (100 * bound) / seconds,
  };
}

function projectOf(tasks, gate, files = {}) {
  const folder = scratchFolder();
  writeFiles(folder, {
    'agent.sh': AGENT,
    ...Object.fromEntries(tasks.map(({ seconds }, index) => [`T${index + 1}`, `${seconds}\n`])),
  });
  return makeProject({
    ledger: ledgerOf(
      ...tasks.map(({ needs }, index) => [`T${index + 1}`, 'Todo', needs.map((need) => `T${need + 1}`).join(', ')]),
    ),
    files,
    settings: { jobs: JOBS, gates: { test: gate } },
    env: {
      REINS_SANDBOX: undefined,
      REINS_AGENT: 'command',
      REINS_AGENT_COMMAND: `sh ${path.join(folder, 'agent.sh')}`,
    },
  });
}

async function timedRun(project, expected, ...ids) {
  const started = performance.now();
  const summary = await project.run(...ids);
  if (summary.landed.length !== expected) throw new Error(`Not all landed: ${JSON.stringify(summary)}`);
  return (performance.now() - started) / 1000;
}

for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(CASES)) await CASES[name]();
await endWhatTestStarted();
removeScratchFolders();
