// Usage: npm run bench soak [TASKS [KILLS [SEED]]]
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { soak } from '../test/support/soak';
import { median, printTable } from './measure';

const [tasks = 1000, kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const started = performance.now();
const { faults, rssMiB, ...counts } = await soak({ tasks, kills, seed, env: { REINS_SANDBOX: undefined } });
await endWhatTestStarted();

const quarter = Math.ceil(rssMiB.length / 4);
const byQuarter = [0, 1, 2, 3].map((index) => Math.round(median(rssMiB.slice(index * quarter, (index + 1) * quarter))));
printTable([
  { tasks, ...counts, seconds: (performance.now() - started) / 1000, 'last run, MiB by quarter': byQuarter.join(', ') },
]);
console.log(faults);
if (Object.values(faults).some((found) => found.length > 0)) process.exitCode = 1;
else removeScratchFolders();
