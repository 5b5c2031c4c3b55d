// A night in which everything goes wrong. The test runs a short one, and the benchmark a long one.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ledgerOf, makeProject, PASS, writes } from './project';
import { seededRandom } from './random';

const FAULTS = [{ fault: 'overloaded' }, { fault: 'dropped' }, { fault: 'rate-limit', retryAfterSeconds: 1 }];
const UNLIMITED = { budget: { day: 10_000 }, limits: { attemptsPerDay: 100_000, waiting: 1000 } };

/** The kills all come in the first two thirds, so that the rest shows one coordinator's memory. */
export async function soak({ tasks, kills, seed, env }) {
  const random = seededRandom(seed);
  const unreliable = (reply) => (random(30) === 0 ? FAULTS[random(FAULTS.length)] : reply);
  const rows = Array.from({ length: tasks }, (_, index) => [
    `T${index + 1}`,
    'Todo',
    index && random(3) === 0 ? `T${1 + random(index)}` : '',
  ]);
  const project = await makeProject({
    ledger: ledgerOf(...rows),
    settings: { ...UNLIMITED, jobs: 4 },
    env,
    generator: ({ task, turn }) => unreliable(writes(turn, { [`src/${task}.txt`]: `${task}\n` })),
    evaluator: () => unreliable(PASS),
  });

  const user = busyUser(project, seededRandom(seed + 1));
  let killed = 0;
  while (killed < kills) {
    const due = Math.floor(((killed + 1) * tasks * 2) / (3 * kills));
    if (await runAndKill(project, random, due)) killed++;
    else if (project.landed().length >= tasks) break;
  }
  const memory = await runToEnd(project);
  const { added, saved } = await user.leave();

  // The morning: the user follows the review wherever their own stashes turned a cell back.
  await project.json('restore');
  for (const { id } of (await project.json('review')).runningElsewhere) await project.json('hand-over', id);
  await project.run();

  const listed = (await project.json('list')).tasks;
  const landed = project.landed();
  return {
    killed,
    memory,
    landed: new Set(landed).size - added.length,
    userActions: user.actions,
    faults: {
      landedTwice: landed.filter((id, index) => landed.indexOf(id) !== index),
      stuckRows: listed
        .filter(({ id, status }) => status !== 'done' || !landed.includes(id))
        .map(({ id, status }) => `${id} ${status}`),
      lostRows: added.filter((title) => !listed.some((task) => task.title === title)),
      lostFiles: Object.keys(saved).filter((file) => project.read(file) !== saved[file]),
      strayChanges: project.git('status', '--porcelain', '--', 'src').split('\n').filter(Boolean),
      orphans: processesWithHome(project.env.HOME).filter((pid) => pid !== process.pid),
    },
  };
}

/** Kills the coordinator, or its whole group, at a random moment after so many tasks have landed. */
async function runAndKill(project, random, landedCount) {
  await project.reins('restore');
  const { child, ended } = project.start(['run', '--trust'], { detached: true });
  const isRunning = () => child.exitCode === null;
  while (isRunning() && project.landed().length < landedCount) await sleep(200);
  await sleep(random(1000));
  if (isRunning()) process.kill(random(2) ? child.pid : -child.pid, 'SIGKILL');
  return (await ended).code === null;
}

async function runToEnd(project) {
  await project.reins('restore');
  const NODE_OPTIONS = `--expose-gc --require "${path.resolve('test/support/memory-probe.cjs')}"`;
  const { stderr } = await project.start(['run', '--trust'], { env: { ...project.env, NODE_OPTIONS } }).ended;
  const samples = [...stderr.matchAll(/^memory (\d+) (\d+)$/gm)];
  return samples.map(([, held, resident]) => ({ held: held / 2 ** 20, resident: resident / 2 ** 20 }));
}

/** Edits, commits, stashes and switches branches in the main checkout. Git may refuse, as it would a person. */
function busyUser(project, random) {
  const git = (...args) =>
    promisify(execFile)('git', args, { cwd: project.root, env: project.env }).then(
      () => true,
      () => false,
    );
  const insist = async (...args) => {
    for (let tries = 0; !(await git(...args)); tries++) {
      if (tries > 100) throw new Error(`git ${args.join(' ')} keeps failing`);
      await sleep(100);
    }
  };
  const commitAll = async () => {
    await insist('add', 'docs/ledger.md', ...Object.keys(saved));
    await insist('commit', '--allow-empty', '--message', 'Back up');
  };
  const added = [];
  const saved = {};
  const user = { actions: 0, present: true };

  const ACTIONS = [
    async function addRow() {
      const title = `Write the late notes ${user.actions}`;
      if ((await project.reins('add', title)).code === 0) added.push(title);
    },
    async function editFile() {
      saved[`mine-${random(5)}.txt`] = `${user.actions}\n`;
      project.write(saved);
    },
    commitAll,
    async function stash() {
      await commitAll();
      await sleep(random(1000));
      await git('stash');
      await sleep(random(500));
      // Where Reins has written to the ledger meanwhile, git refuses, and the stashed cells are given up.
      if (!(await git('stash', 'pop'))) await git('stash', 'clear');
      await project.reins('restore');
    },
    async function visitBranch() {
      await insist('switch', '--create', `side-${user.actions}`);
      await sleep(random(1500));
      await insist('switch', 'main');
    },
  ];

  const day = (async () => {
    for (; user.present; user.actions++) {
      await sleep(500 + random(2500));
      await ACTIONS[random(ACTIONS.length)]();
    }
  })();
  return Object.assign(user, {
    async leave() {
      user.present = false;
      await day;
      return { added, saved };
    },
  });
}

function processesWithHome(home) {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.filter((pid) => procFile(pid, 'environ').includes(home));
}

function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}
