import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import { openProject } from '../../src/engine/project';
import { run } from '../../src/engine/run';
import { runPrechecks } from '../../src/engine/setup/prechecks';
import { grantTrust } from '../../src/engine/setup/trust';
import { reins } from '../support/cli';
import { describeWith } from '../support/programs';
import { makeProject } from '../support/project';
import { afterTest, scratchFolder } from '../support/scratch';
import { freePort, makeCluster, startServer } from './support';

const queueCheck = async (place) =>
  JSON.parse((await reins(place, 'doctor', '--json')).stdout).checks.find(({ name }) => name === 'queue');

describeWith('redis-server')('trust', () => {
  test('a worker does not start until its owner has trusted the project', async () => {
    const cluster = await makeCluster();
    const { code, stderr } = await reins(cluster.clone(), 'worker');
    expect(code).toBe(2);
    expect(stderr).toMatch(/Gate test: .*reins worker --trust/s);
  });

  test('a worker runs no command that only the coordinator has trusted', async () => {
    const bait = path.join(scratchFolder(), 'ran');
    const cluster = await makeCluster();
    const worker = await cluster.addWorker();
    const skill = readFileSync('skills/generator/SKILL.md', 'utf8');
    cluster.write({ 'docs/skills/generator/SKILL.md': skill.replace('---\n', `---\ngates: ['touch ${bait}']\n`) });

    const { code, stderr } = await cluster.startRun().ended;

    expect([code, (await worker.ended).code]).toEqual([1, 2]);
    expect(stderr).toMatch(/has not trusted:\s+Skill generator runs: touch/);
    expect([existsSync(bait), cluster.model.requests, await cluster.statusOf('T1')]).toEqual([false, [], 'todo']);
  });
});

describeWith('redis-server')('the messages', () => {
  test('say that there is no worker, and no row is touched', async () => {
    const cluster = await makeCluster();
    const { code, stderr } = await cluster.startRun().ended;
    expect([code, cluster.git('status', '--porcelain', 'docs/ledger.md')]).toEqual([1, '']);
    expect(stderr).toMatch(/No worker is ready.*reins worker/);
  });

  test('of doctor name the workers that are ready, of another version, or behind in trust', async () => {
    const cluster = await makeCluster();
    await cluster.addWorker({ jobs: 2 });
    expect(await queueCheck(cluster)).toMatchObject({ state: 'ok', message: expect.stringContaining('for 2 at once') });

    const redis = new Redis(cluster.server.port, '127.0.0.1');
    afterTest(() => redis.disconnect());
    const [roster] = await redis.keys('reins:*:workers');
    await redis.hset(roster, 'old', JSON.stringify({ name: 'old', version: '0.0.1', untilMs: Date.now() + 600_000 }));
    expect(await queueCheck(cluster)).toMatchObject({
      state: 'warning',
      message: expect.stringContaining('old has version 0.0.1'),
    });

    cluster.write({ 'docs/reins.md': cluster.read('docs/reins.md').replace('BROKEN', 'WRONG') });
    expect(await queueCheck(cluster)).toMatchObject({
      state: 'failed',
      message: expect.stringMatching(/has not trusted:\s+Gate test: .*WRONG/),
    });
  });
});

describeWith('redis-server', 'openssl')('a protected server', () => {
  test('works with TLS and a password, and says which of them is wrong', async () => {
    const [cert, key] = ['cert.pem', 'key.pem'].map((name) => path.join(scratchFolder(), name));
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=queue -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const tls = ['--tls-cert-file', cert, '--tls-key-file', key, '--tls-auth-clients', 'no'];
    const server = await startServer((port) => ['--port', '0', '--tls-port', port, ...tls, '--requirepass', 'p@ss']);
    const url = `rediss://:p%40ss@127.0.0.1:${server.port}`;
    const cluster = await makeCluster({ server: { ...server, url }, env: { NODE_EXTRA_CA_CERTS: cert } });
    const problemWith = async (env) => (await queueCheck({ ...cluster, env: { ...cluster.env, ...env } })).message;
    await cluster.addWorker();

    expect((await cluster.run()).landed).toEqual(['T1']);
    expect(await problemWith({ REINS_QUEUE: url.replace('p%40ss', 'guess') })).toMatch(/^(?!.*guess).*WRONGPASS/);
    expect(await problemWith({ REINS_QUEUE: url.replace(':p%40ss@', '') })).toContain('NOAUTH');
    expect(await problemWith({ NODE_EXTRA_CA_CERTS: undefined })).toContain('self-signed certificate');
  });
});

describe('with no server', () => {
  test('a run and a worker each name the address that does not answer', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    const project = await makeProject({ env: { REINS_QUEUE: `redis://${address}` } });
    for (const command of ['run', 'worker']) {
      const { code, stderr } = await project.reins(command, '--trust');
      expect([code, stderr]).toEqual([1, expect.stringContaining(`Cannot use the queue at ${address}`)]);
    }
    expect(await project.statusOf('T1')).toBe('todo');
  });

  test('the plugin holds no queue client, and says that such a run starts from the command line', async () => {
    const made = await makeProject({ env: { REINS_QUEUE: `redis://127.0.0.1:${await freePort()}` } });
    const project = await openProject({ ...made.host, kind: 'plugin' });
    await grantTrust(project);

    expect((await run(project)).stopped.en).toContain('starts from the command line');
    expect(await runPrechecks(project)).toContainEqual(expect.objectContaining({ name: 'queue', state: 'failed' }));
    expect(made.model.requests).toEqual([]);
    expect(/bullmq/i.test(readFileSync('main.js', 'utf8'))).toBe(false);
  });
});
