// The same tasks in each tool's own store. Every command runs whole, with an empty home and no network.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { CLI } from '../test/support/cli';
import { seededRandom } from '../test/support/random';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders } from '../test/support/scratch';
import { medianMs, peerProgram, printTable } from './measure';

/** For each job, the arguments and a text that the output must hold. `start` alternates, so that each write is a change. */
const reins = {
  name: 'Reins',
  program: CLI,
  store: (tasks) => ({
    'docs/reins.md': '---\nledger: ledger.md\n---\n',
    'docs/ledger.md': [
      '| ID | Task | Status | Depends on |\n|---|---|---|---|',
      ...tasks.map(
        ({ id, title, done, needs }) => `| ${id} | ${title} | ${done ? 'Done' : 'Todo'} | ${needs.join(', ')} |`,
      ),
    ].join('\n'),
  }),
  list: (last) => [['list', '--json'], last.title],
  next: () => [['next', '--json'], 'Tune part'],
  set: ({ id }, start) => [['set', id, start ? 'running' : 'todo'], start ? 'running' : 'todo'],
};

const backlog = {
  name: 'Backlog.md',
  program: peerProgram('backlog'),
  store: (tasks) => ({
    'backlog/config.yml':
      'project_name: "bench"\nremote_operations: false\ncheck_active_branches: false\nauto_commit: false\n',
    ...Object.fromEntries(
      tasks.map(({ id, title, done, needs }) => {
        const fields = {
          id: `TASK-${id}`,
          title,
          status: done ? 'Done' : 'To Do',
          dependencies: needs.map((need) => `TASK-${need}`),
        };
        return [
          `backlog/tasks/task-${id} - Part.md`,
          `---\n${stringify({ ...fields, created_date: '2026-01-01' })}---\n`,
        ];
      }),
    ),
  }),
  list: (last) => [['task', 'list', '--plain'], last.title],
  next: () => [['task', 'list', '--ready', '--plain'], 'Tune part'],
  set: ({ id }, start) => [['task', 'edit', id, '--status', start ? 'In Progress' : 'To Do'], 'Updated'],
};

const taskMaster = {
  name: 'Task Master',
  program: peerProgram('task-master'),
  store(tasks) {
    const stored = tasks.map(({ id, title, done, needs }) => ({
      id,
      title,
      description: title,
      status: done ? 'done' : 'pending',
      priority: 'medium',
      dependencies: needs,
      subtasks: [],
    }));
    return {
      '.taskmaster/config.json': '{"global": {"anonymousTelemetry": false}}',
      '.taskmaster/tasks/tasks.json': JSON.stringify({ master: { tasks: stored, metadata: {} } }),
    };
  },
  list: (last) => [['list', '--format', 'json'], last.title],
  next: () => [['next', '--format', 'json'], 'Tune part'],
  set: ({ id }, start) => [['set-status', `--id=${id}`, `--status=${start ? 'in-progress' : 'pending'}`], 'updated'],
};

async function timeJobs(tool, tasks) {
  const { root, env } = makeRepository(tool.store(tasks), { DO_NOT_TRACK: '1', TASKMASTER_SKIP_AUTO_UPDATE: '1' });
  const outputFile = path.join(env.HOME, 'output');
  const open = tasks.findLast(({ done }) => !done);
  const run = ([args, expected]) => {
    const offline = ['--dev-bind', '/', '/', '--unshare-net', process.execPath, tool.program, ...args.map(String)];
    // To a file, since one of the tools exits before a pipe has taken all that it wrote.
    const output = openSync(outputFile, 'w');
    execFileSync('bwrap', offline, { cwd: root, env, stdio: ['ignore', output, output] });
    closeSync(output);
    if (!readFileSync(outputFile).includes(expected))
      throw new Error(`${tool.name} ${args.join(' ')} did not print "${expected}"`);
  };
  return {
    list: await medianMs(() => run(tool.list(open)), 5),
    next: await medianMs(() => run(tool.next()), 5),
    set: await medianMs((round) => run(tool.set(open, round % 2 === 0)), 5),
  };
}

const tools = [reins, backlog, taskMaster].filter(({ program }) => program);
const rows = [];
for (const count of [100, 1000, 10_000]) {
  const random = seededRandom(count);
  const tasks = Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    title: `Tune part ${index + 1}`,
    done: random(5) < 2,
    needs: index > 0 && random(3) > 0 ? [1 + random(index)] : [],
  }));
  const times = [];
  for (const tool of tools) times.push(await timeJobs(tool, tasks));
  for (const job of ['list', 'next', 'set']) {
    const [own, ...others] = times.map((time) => time[job]);
    const byTool = Object.fromEntries(tools.map(({ name }, index) => [`${name}, ms`, times[index][job]]));
    rows.push({
      tasks: count,
      job,
      ...byTool,
      ...(others.length > 0 && { 'best peer / Reins': Math.min(...others) / own }),
    });
  }
}
printTable(rows);
removeScratchFolders();
