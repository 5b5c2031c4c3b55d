// Whole runs through the built CLI and a real Redis, in the sandbox, with a `command` agent that only sleeps.
// Each worker has its own clone and home, takes one task at a time, and gets the same number of tasks.
// Usage: npm run bench cluster [SECONDS_PER_TASK]
import { makeCluster } from '../test/cluster/support';
import { ledgerOf } from '../test/support/project';
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { printTable } from './measure';

const TASK_SECONDS = Number(process.argv[2] ?? 20);
const TASKS_PER_WORKER = 4;

const AGENT = `cat > /dev/null
if [ "$REINS_ROLE" = evaluator ]; then echo '{"findings":[],"verdict":"pass"}' > "$REINS_REPORT"; exit; fi
sleep ${TASK_SECONDS}
echo "$REINS_TASK" > "src/$REINS_TASK.txt"
echo '{"status":"done","summary":"Done."}' > "$REINS_REPORT"`;

async function measure(workers) {
  const tasks = workers * TASKS_PER_WORKER;
  const cluster = await makeCluster({
    ledger: ledgerOf(...Array.from({ length: tasks }, (_, index) => [`T${index + 1}`])),
    env: { REINS_SANDBOX: undefined, REINS_AGENT: 'command', REINS_AGENT_COMMAND: AGENT },
  });
  // With the default lease.
  const place = () => cluster.clone({ REINS_QUEUE: cluster.env.REINS_QUEUE });
  await Promise.all(Array.from({ length: workers }, () => cluster.addWorker({ place: place() })));

  const started = performance.now();
  const summary = await cluster.run();
  const seconds = (performance.now() - started) / 1000;
  await endWhatTestStarted();
  if (summary.landed.length !== tasks) throw new Error(`Not all landed: ${JSON.stringify(summary)}`);
  return { workers, tasks, seconds, perMinute: (60 * tasks) / seconds };
}

const runs = [await measure(1), await measure(8)];
printTable(
  runs.map(({ workers, tasks, seconds, perMinute }) => ({
    workers,
    [`tasks of ${TASK_SECONDS} s`]: tasks,
    'taken, s': seconds.toFixed(1),
    'tasks a minute': perMinute.toFixed(1),
    'times one worker': perMinute / runs[0].perMinute,
  })),
);
removeScratchFolders();
