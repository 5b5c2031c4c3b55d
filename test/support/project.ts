import { stringify } from 'yaml';
import { startScriptedModel } from '../../src/agents/scripted-model';
import { reins, reinsJson, startReins } from './cli';
import { makeRepository } from './repository';
import { afterTest } from './scratch';

export const PASS = finish({ findings: [], verdict: 'pass' });

/** The gate of a sample project: it fails where any file under src/ says BROKEN. */
export const GATE = '! grep -rs BROKEN src';

export function finish(input) {
  return { tools: [{ name: 'finish', input }] };
}

/** A generator's turns: it writes these files, and then reports. */
export function writes(turn, files, report = {}) {
  const tools = Object.entries(files).map(([path, text]) => ({ name: 'write', input: { path, text } }));
  return turn === 0 && tools.length > 0 ? { tools } : finish({ status: 'done', summary: 'Did the work.', ...report });
}

/** A ledger from rows of `[id, status?, dependencies?, owner?]`. */
export function ledgerOf(...rows) {
  const line = ([id, status = 'Todo', needs = '', owner = 'Agent']) =>
    `| ${id} | Write the notes for ${id} | ${status} | ${owner} | ${needs} | 2024-03-16 |\n`;
  return `| ID | Task | Status | Owner | Depends on | Updated |\n|---|---|---|---|---|---|\n${rows.map(line).join('')}`;
}

/**
 * A repository that is set up for Reins, with a scripted model on loopback. By default the generator
 * writes `src/ID.txt` and the evaluator passes it. The sandbox is off unless `env` says otherwise.
 */
export async function makeProject({
  ledger = ledgerOf(['T1']),
  files = {},
  settings = {},
  env = {},
  generator = ({ task, turn }) => writes(turn, { [`src/${task}.txt`]: `${task}\n` }),
  evaluator = () => PASS,
} = {}) {
  const model = await startScriptedModel((turn) => (turn.role === 'evaluator' ? evaluator(turn) : generator(turn)));
  afterTest(() => model.close());
  const front = stringify({
    ledger: 'ledger.md',
    branch: 'main',
    gates: { test: GATE },
    workflow: 'quick',
    ...settings,
  });
  const repository = makeRepository(
    { 'src/start.txt': 'start\n', 'docs/ledger.md': ledger, 'docs/reins.md': `---\n${front}---\n`, ...files },
    { REINS_AGENT: 'api', ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: model.url, REINS_SANDBOX: 'off', ...env },
  );

  return {
    ...repository,
    model,
    /** For calling the engine in this process. */
    host: { kind: 'cli', env: repository.env, cwd: repository.root },
    reins: (...args) => reins(repository, ...args),
    json: (...args) => reinsJson(repository, ...args),
    run: (...args) => reinsJson(repository, 'run', '--trust', ...args),
    start(args, options) {
      const started = startReins(repository, args, options);
      afterTest(() => started.child.kill('SIGKILL'));
      return started;
    },
    statusOf: async (id) => (await reinsJson(repository, 'list')).tasks.find((task) => task.id === id).status,
    /** The ids in the branch's `Reins-Task` trailers, oldest first. */
    landed: (branch = 'main') =>
      repository
        .git('log', '--reverse', '--format=%(trailers:key=Reins-Task,valueonly)', branch)
        .split('\n')
        .filter(Boolean),
    /** The first request of each of a role's conversations. */
    conversations: (role) => model.requests.filter((request) => request.role === role && request.turn === 0),
  };
}
