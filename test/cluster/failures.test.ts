import { Redis } from 'ioredis';
import { latch } from '../support/latch';
import { describeWith } from '../support/programs';
import { ledgerOf, PASS, writes } from '../support/project';
import { afterTest } from '../support/scratch';
import { waitFor } from '../support/wait';
import { makeCluster, startServer } from './support';

const IDS = ['T1', 'T2', 'T3', 'T4'];
const ownFile = ({ task, turn }) => writes(turn, { [`src/${task}.txt`]: `${task}\n` });

/** Three workers, each held in its first task's evaluation. T4 waits for T1. */
async function busyCluster(options = {}) {
  const held = latch();
  afterTest(held.open);
  const cluster = await makeCluster({
    ledger: ledgerOf(['T1'], ['T2'], ['T3'], ['T4', 'Todo', 'T1']),
    generator: ownFile,
    evaluator: async ({ conversation }) => {
      if (conversation === 1) await held.wait();
      return PASS;
    },
    ...options,
  });
  await cluster.addWorkers(3);
  const run = cluster.startRun();
  await waitFor('three evaluations', () => cluster.conversations('evaluator').length === 3);
  await waitFor('three saved changes', () =>
    IDS.slice(0, 3).every((id) => cluster.read(`.git/reins/tasks/${id}/progress.json`).includes(`src/${id}.txt`)),
  );
  return { cluster, run, release: held.open };
}

async function expectEachLandedOnce(cluster, run) {
  const { code, stderr } = await run.ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining('reins:') });
  expect(cluster.landed().sort()).toEqual(IDS);
  expect((await cluster.json('list')).tasks.map(({ status }) => status)).toEqual(IDS.map(() => 'done'));
  expect(cluster.events('attempt-ended').filter(({ spent }) => spent)).toEqual([]);
  // What had been written was not paid for again.
  expect(cluster.conversations('generator')).toHaveLength(IDS.length);
}

describeWith('redis-server')('every task lands exactly once', () => {
  test('when a worker is killed', async () => {
    const { cluster, run, release } = await busyCluster();

    cluster.workerOn('T1').child.kill('SIGKILL');
    release();

    await expectEachLandedOnce(cluster, run);
    expect(run.output.stdout).toContain('T1 lost its worker');
  });

  test('when a worker is told to end, which hands its task on without waiting for the lease', async () => {
    const { cluster, run, release } = await busyCluster();
    const worker = cluster.workerOn('T1');

    worker.child.kill('SIGTERM');
    expect((await worker.ended).code).toBe(0);
    release();

    await expectEachLandedOnce(cluster, run);
    expect(run.output.stdout).not.toContain('lost its worker');
  });

  test('when a worker is paused past its lease: it stops, and what it spent is still counted', async () => {
    const last = latch();
    afterTest(last.open);
    const { cluster, run, release } = await busyCluster({
      generator: async (turn) => (turn.task === 'T4' && (await last.wait()), ownFile(turn)),
    });
    const sleeper = cluster.workerOn('T1');
    const evaluationsOfT1 = () =>
      cluster.events('call').filter(({ task, stage }) => task === 'T1' && stage.role === 'evaluator');

    sleeper.child.kill('SIGSTOP');
    release();
    await last.reached;
    expect(evaluationsOfT1()).toHaveLength(1);
    sleeper.child.kill('SIGCONT');
    await waitFor('the late call', () => evaluationsOfT1().length === 2);
    last.open();

    await expectEachLandedOnce(cluster, run);
    expect(sleeper.output.stdout).toContain('lease is lost');
  });

  test.each([
    ['with its data', ['--appendonly', 'yes', '--appendfsync', 'always']],
    ['empty', []],
  ])('when the server is killed and comes back %s', async (_name, settings) => {
    const server = await startServer((port) => ['--port', port, ...settings]);
    const { cluster, run, release } = await busyCluster({ server });

    await server.kill();
    await waitFor('the workers to notice', () => cluster.workers.every(({ output }) => output.stdout.includes('Lost')));
    await server.start();
    release();

    await expectEachLandedOnce(cluster, run);
  });

  test('when the coordinator is killed: the next one picks up what is in flight, and clears the queue', async () => {
    const last = latch();
    afterTest(last.open);
    const first = latch();
    afterTest(first.open);
    const { cluster, run } = await busyCluster({
      evaluator: async ({ task }) => (await (task === 'T1' ? last : first).wait(), PASS),
    });

    run.child.kill('SIGKILL');
    await run.ended;
    first.open();
    await waitFor('two to end meanwhile', () =>
      ['T2', 'T3'].every((id) => cluster.workerOn(id).output.stdout.includes(`${id} ended`)),
    );
    const next = cluster.startRun();
    await waitFor('the third to be picked up', () => next.output.stdout.includes('T1 started: picked up'));
    last.open();

    await expectEachLandedOnce(cluster, next);
    expect(cluster.events('attempt-started')).toHaveLength(IDS.length);
    expect(cluster.events('call')).toHaveLength(cluster.model.requests.length);
    const redis = new Redis(cluster.server.port, '127.0.0.1');
    afterTest(() => redis.disconnect());
    expect(await redis.keys('*-T[1-4]-*')).toEqual([]);
  });
});

describeWith('redis-server')('a server that does not come back', () => {
  test('stops the worker’s agent, and the run says so and leaves the row to do', async () => {
    const cluster = await makeCluster({ query: '?lease=1', generator: () => ({ fault: 'hang' }) });
    const worker = await cluster.addWorker();
    const run = cluster.startRun();
    await waitFor('the agent', () => cluster.model.requests.length > 0);

    await cluster.server.kill();

    const { code, stderr } = await run.ended;
    expect([code, await cluster.statusOf('T1')]).toEqual([1, 'todo']);
    expect(stderr).toContain(`Lost the queue at 127.0.0.1:${cluster.server.port}`);
    await waitFor('the agent to stop', () => worker.output.stdout.includes('T1 ended: interrupted'));
    worker.child.kill('SIGTERM');
    expect((await worker.ended).code).toBe(0);
  });
});
