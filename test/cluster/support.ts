import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { startReins } from '../support/cli';
import { makeProject } from '../support/project';
import { afterTest, readText, scratchFolder, scrubbedEnv } from '../support/scratch';
import { waitFor } from '../support/wait';

/** Short, but long enough for a busy machine to renew in time. */
export const LEASE_SECONDS = 3;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real server on loopback. `args` is given the port. */
export async function startServer(args = (port) => ['--port', port]) {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--dir', scratchFolder(), '--save', '', ...args(String(port))];
  let child;
  const start = async () => {
    let log = '';
    child = spawn('redis-server', settings);
    child.stdout.on('data', (text) => (log += text));
    await waitFor('the server', () => /ready to accept connections/i.test(log));
  };
  const kill = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  };
  afterTest(kill);
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, kill };
}

/** A project whose coordinator has no key of its own, and a way to add workers that each have a clone, a home and a key. */
export async function makeCluster({ server = undefined, query = '', env = {}, ...options } = {}) {
  const { url, ...rest } = server ?? (await startServer());
  const project = await makeProject({ ...options, env: { REINS_QUEUE: url + query, ANTHROPIC_API_KEY: '', ...env } });
  const workers = [];

  const clone = (own = {}) => {
    const root = scratchFolder();
    const place = {
      root,
      env: scrubbedEnv({
        ...project.env,
        HOME: scratchFolder(),
        REINS_HOME: scratchFolder(),
        REINS_QUEUE: `${url}?lease=${LEASE_SECONDS}`,
        ANTHROPIC_API_KEY: `dummy-key-of-worker-${workers.length}`,
        ...own,
      }),
    };
    execFileSync('git', ['clone', '--quiet', '--no-local', project.root, root], { env: place.env });
    return place;
  };
  const addWorker = async ({ place = clone(), jobs = 1 } = {}) => {
    const worker = { ...place, ...startReins(place, ['worker', '--trust', '--jobs', String(jobs)]) };
    workers.push(worker);
    afterTest(() => (worker.child.kill('SIGKILL'), worker.ended));
    await waitFor('a worker', () => {
      if (worker.child.exitCode !== null) throw new Error(worker.output.stderr);
      return worker.output.stdout.includes('waits for work');
    });
    return worker;
  };

  return {
    ...project,
    server: rest,
    workers,
    clone,
    addWorker,
    addWorkers: (count) => Promise.all(Array.from({ length: count }, () => addWorker())),
    workerOn: (id) => workers.find(({ output }) => output.stdout.includes(`${id} started`)),
    startRun: (...args) => project.start(['run', '--trust', ...args]),
    events: (type) => journalOf(project).filter((event) => event.type === type),
  };
}

function journalOf({ root }) {
  const folder = path.join(root, '.git/reins/journal');
  const segments = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  return segments.flatMap((name) =>
    readText(folder, name)
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );
}
