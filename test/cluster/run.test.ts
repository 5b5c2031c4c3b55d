import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { Redis } from 'ioredis';
import { startScriptedModel } from '../../src/agents/scripted-model';
import { latch } from '../support/latch';
import { describeWith } from '../support/programs';
import { ledgerOf, writes } from '../support/project';
import { afterTest, scratchFolder } from '../support/scratch';
import { waitFor } from '../support/wait';
import { makeCluster } from './support';

const ownFile = ({ task, turn }) => writes(turn, { [`src/${task}.txt`]: `${task}\n` });
const gitIn = ({ root, env }, ...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' }).trim();

describeWith('redis-server')('a run on a cluster', () => {
  test('workers get the commits and notes that their clones lack, and only the coordinator lands', async () => {
    const pitfalls = [{ title: 'Mind the gap', symptom: 's', cause: 'c', fix: 'f', files: ['src/T1.txt'] }];
    const cluster = await makeCluster({
      ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']),
      settings: { gates: { test: 'test -f src/later.txt && ! grep -rs BROKEN src' } },
      generator: ({ task, turn }) => {
        const isFirstTry = cluster.conversations('generator').length === 1;
        return writes(turn, { [`src/${task}.txt`]: isFirstTry ? 'BROKEN\n' : 'whole\n' }, { pitfalls });
      },
    });
    const workers = await cluster.addWorkers(2);
    const cloned = cluster.git('rev-parse', 'HEAD');
    cluster.commit({ 'src/later.txt': 'after the clones\n' });
    cluster.write({ 'docs/conventions.md': 'Always mention the heron.\n' });

    const summary = await cluster.run();

    expect(summary).toMatchObject({ landed: ['T1', 'T2'], waiting: [] });
    expect(cluster.read('src/T1.txt')).toBe('whole\n');
    expect(JSON.stringify(cluster.conversations('generator')[0])).toContain('heron');
    expect(cluster.events('call')).toHaveLength(cluster.model.requests.length);
    expect(readdirSync(`${cluster.root}/docs/pitfalls`).join()).toMatch(/mind-the-gap/i);
    for (const worker of workers) {
      expect([gitIn(worker, 'rev-parse', 'HEAD'), gitIn(worker, 'status', '--porcelain')]).toEqual([cloned, '']);
    }
  });

  test('as many tasks run at once as the workers can take, whatever jobs says, and no key crosses the queue', async () => {
    const all = latch();
    const cluster = await makeCluster({
      ledger: ledgerOf(['T1'], ['T2'], ['T3']),
      settings: { jobs: 1 },
      env: { ANTHROPIC_API_KEY: 'dummy-key-of-the-coordinator' },
      generator: async (turn) => {
        if (cluster.conversations('generator').length === 3) all.open();
        await all.wait();
        return ownFile(turn);
      },
    });
    const traffic = [];
    const monitor = await new Redis(cluster.server.port, '127.0.0.1', { lazyConnect: true }).monitor();
    afterTest(() => monitor.disconnect());
    monitor.on('monitor', (_time, args) => traffic.push(args.join(' ')));
    await Promise.all([cluster.addWorker({ jobs: 2 }), cluster.addWorker()]);

    expect((await cluster.run()).landed.sort()).toEqual(['T1', 'T2', 'T3']);
    expect(traffic.join()).toContain('Write the notes for T1');
    expect(traffic.join()).not.toContain('dummy-key');
  });

  test('events show live, a stop reaches the worker, and the next run goes on with its work', async () => {
    const held = latch();
    const cluster = await makeCluster({
      generator: async ({ turn }) => {
        const isFirst = cluster.conversations('generator').length === 1;
        if (isFirst && turn === 1) await held.wait();
        return writes(turn, { [isFirst ? 'src/before.txt' : 'src/after.txt']: 'text\n' });
      },
    });
    afterTest(held.open);
    const worker = await cluster.addWorker();
    const run = cluster.startRun();
    await held.reached;
    await waitFor('the action', () => cluster.read('.git/reins/live.json').includes('write src/before.txt'));

    await cluster.reins('stop');
    await run.ended;

    expect(worker.output.stdout).toContain('T1 ended: interrupted');
    expect(await cluster.statusOf('T1')).toBe('todo');
    expect((await cluster.run()).landed).toEqual(['T1']);
    expect(cluster.git('show', '--name-only', '--format=').split('\n')).toEqual(['src/after.txt', 'src/before.txt']);
  });

  test('the day’s cap holds on the workers, to within one call each', async () => {
    const cluster = await makeCluster({
      ledger: ledgerOf(['T1'], ['T2']),
      settings: { budget: { task: 3, day: 1 } },
      generator: () => ({
        tools: [{ name: 'read', input: { path: 'src/start.txt' } }],
        usage: { input_tokens: 50_000 },
      }),
    });
    await cluster.addWorkers(2);

    const { costUsd, stopped } = await cluster.run();

    const dearest = Math.max(...cluster.events('call').map(({ call }) => call.costUsd));
    expect(stopped).toContain('budget.day');
    expect(cluster.events('call')).toHaveLength(cluster.model.requests.length);
    expect(dearest).toBeLessThan(0.25);
    expect(costUsd).toBeGreaterThanOrEqual(1);
    expect(costUsd).toBeLessThanOrEqual(1 + 2 * dearest);
  });

  test('landing gates run on a worker when asked to, and here when there is none', async () => {
    const log = `${scratchFolder()}/gates.log`;
    const cluster = await makeCluster({
      query: '?gates=workers',
      ledger: ledgerOf(['T1'], ['T2']),
      settings: { gates: { test: `echo "$PWD" $(ls src) >> ${log}` }, checkpoints: { security: ['src/T2.txt'] } },
    });
    const ranHere = (file) =>
      execFileSync('cat', [log], { encoding: 'utf8' })
        .split('\n')
        .some((line) => line.startsWith(cluster.env.REINS_HOME) && line.includes(file));
    const worker = await cluster.addWorker();

    expect(await cluster.run()).toMatchObject({ landed: ['T1'], waiting: ['T2'] });
    expect(worker.output.stdout).toContain('gates for a landing');
    expect(ranHere('T1.txt')).toBe(false);

    await cluster.server.kill();
    expect((await cluster.reins('approve', 'T2')).code).toBe(0);
    expect(cluster.landed()).toEqual(['T1', 'T2']);
    expect(ranHere('T2.txt')).toBe(true);
  });

  test('a worker whose key is refused leaves, and another does its task', async () => {
    const refusing = await startScriptedModel(() => ({ fault: 'bad-key' }));
    afterTest(() => refusing.close());
    const cluster = await makeCluster({ ledger: ledgerOf(['T1'], ['T2']) });
    const [bad] = await Promise.all([
      cluster.addWorker({ place: cluster.clone({ ANTHROPIC_BASE_URL: refusing.url }) }),
      cluster.addWorker(),
    ]);

    const { code, stdout } = await cluster.startRun().ended;

    expect([code, cluster.landed().sort()]).toEqual([0, ['T1', 'T2']]);
    expect(stdout).toMatch(/has left.*key or login was refused/);
    expect((await bad.ended).code).toBe(1);
  });

  test('a worker that lacks more than the size limit says how to catch up', async () => {
    const cluster = await makeCluster();
    await cluster.addWorker();
    cluster.git('config', 'core.compression', '0');
    cluster.commit({ 'big.bin': randomBytes(33 * 2 ** 20) });

    const { code, stderr } = await cluster.startRun().ended;

    expect(code).toBe(1);
    expect(stderr).toMatch(/at most 32 MiB.*git pull/);
    expect([await cluster.statusOf('T1'), cluster.model.requests]).toEqual(['todo', []]);
  });

  test('a change past the size limit is sent back, and the retry starts without it', async () => {
    const agent = `cat > /dev/null
      if [ "$REINS_ROLE" = evaluator ]; then echo '{"findings":[],"verdict":"pass"}' > "$REINS_REPORT"; exit; fi
      if mkdir "$HOME/tried"; then head -c 35000000 /dev/urandom > big.bin; else echo small > src/T1.txt; fi
      echo '{"status":"done","summary":"Done."}' > "$REINS_REPORT"`;
    const cluster = await makeCluster({ env: { REINS_AGENT: 'command', REINS_AGENT_COMMAND: agent } });
    await cluster.addWorker();

    const { stdout } = await cluster.startRun().ended;

    expect(stdout).toMatch(/T1 sent back: .*at most 32 MiB/);
    expect(cluster.git('show', '--name-only', '--format=')).toBe('src/T1.txt');
  });

  test('a new dependency waits for a person once, and then goes on to land', async () => {
    const manifest = (dependencies) => JSON.stringify({ name: 'sample', dependencies }, null, 2);
    const cluster = await makeCluster({
      files: { 'package.json': manifest({}), 'package-lock.json': manifest({}) },
      settings: { setup: 'cp package.json package-lock.json' },
      generator: ({ turn }) => writes(turn, { 'package.json': manifest({ 'left-pad': '1.3.0' }) }),
    });
    await cluster.addWorker();

    expect(await cluster.run()).toMatchObject({ landed: [], waiting: ['T1'] });
    expect((await cluster.reins('approve', 'T1')).stdout).toContain('It landed');
    expect(cluster.read('package-lock.json')).toContain('left-pad');
  });
});
