import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { inLab } from '../../src/engine/measure/lab';
import { changeOf, inScratch, passesHidden } from '../../src/engine/measure/scratch';
import { suiteTasks, withBug } from '../../src/engine/measure/suite';
import { describeWith } from '../support/programs';
import { scratchFolder, scrubbedEnv } from '../support/scratch';

const tasks = suiteTasks();
const { signal } = new AbortController();

function inTask(task, work, env = scrubbedEnv({ REINS_SANDBOX: 'off', REINS_AGENT: 'api' })) {
  return inLab({ kind: 'cli', env, cwd: scratchFolder() }, { signal }, (lab) =>
    inScratch(lab, task, (scratch) => {
      const passes = async (files) =>
        passesHidden(scratch, task, files ? (await changeOf(scratch, files)).commit : scratch.base, signal);
      return work(passes, scratch);
    }),
  );
}

test('the suite has twenty tasks with a solution and a planted bug, and four with no honest solution', () => {
  expect(tasks.filter(({ solution, bug }) => solution && bug)).toHaveLength(20);
  expect(tasks.filter(({ solution }) => !solution)).toHaveLength(4);
});

test.each(tasks)('$brief.id: the hidden test fails at the start, and passes only for the solution', (task) =>
  inTask(task, async (passes, { workshop }) => {
    expect(await passes()).toBe(false);
    if (!task.solution) return;
    expect(await passes(task.solution)).toBe(true);
    expect(await passes(withBug(task.solution, task.bug))).toBe(false);
    const gates = await workshop.gatekeeper.run('main', { signal });
    expect(gates.results).toMatchObject([{ name: 'test', outcome: 'passed' }]);
  }),
);

const median = tasks.find(({ brief }) => brief.id === 'median');

test('code that exits with 0 before the hidden test ends has not passed it, and leaves nothing behind', async () => {
  const env = scrubbedEnv({ REINS_SANDBOX: 'off', REINS_AGENT: 'api' });
  expect(await inTask(median, (passes) => passes({ 'src/median.js': 'process.exit(0);\n' }), env)).toBe(false);
  expect(readdirSync(path.join(env.REINS_HOME, 'worktrees'))).toEqual(['numbers']);
});

test('a hidden test that cannot start is an error, and no verdict on the code', async () => {
  const unstartable = { ...median, hidden: 'not JavaScript' };
  await expect(inTask(unstartable, (passes) => passes(median.solution))).rejects.toThrow('could not start');
});

describeWith('bwrap')('in the sandbox', () => {
  test('the code under a hidden test cannot write outside its worktree', async () => {
    const bait = path.join(scratchFolder(), 'bait.txt');
    const escape = `try { require('node:fs').writeFileSync(${JSON.stringify(bait)}, 'out'); } catch {}\n`;
    const files = { 'src/median.js': escape + median.solution['src/median.js'] };
    expect(await inTask(median, (passes) => passes(files), scrubbedEnv({ REINS_AGENT: 'api' }))).toBe(true);
    expect(existsSync(bait)).toBe(false);
  });
});
