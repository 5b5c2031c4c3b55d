// Usage: npm run bench soak [TASKS [KILLS [SEED]]]
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { soak } from '../test/support/soak';
import { median, printTable } from './measure';

const [tasks = 1000, kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const started = performance.now();
const { faults, memory, ...counts } = await soak({ tasks, kills, seed, env: { REINS_SANDBOX: undefined } });
await endWhatTestStarted();

printTable([{ tasks, ...counts, seconds: (performance.now() - started) / 1000 }]);
printTable(
  [0, 1, 2, 3].map((quarter) => {
    const samples = memory.slice((quarter * memory.length) / 4, ((quarter + 1) * memory.length) / 4 + 1);
    const [held, resident] = ['held', 'resident'].map((field) => median(samples.map((sample) => sample[field])));
    return { "the last run's quarter": String(quarter + 1), 'held, MiB': held.toFixed(1), 'resident, MiB': resident };
  }),
);
console.log(faults);
if (Object.values(faults).some((found) => found.length > 0)) process.exitCode = 1;
else removeScratchFolders();
