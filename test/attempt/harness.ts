import { openCrew } from '../../src/agents/crew';
import { startScriptedModel } from '../../src/agents/scripted-model';
import { localRunner } from '../../src/attempt/local-runner';
import { sendBack } from '../../src/attempt/progress';
import { verbatim } from '../../src/i18n/phrase';
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { Gatekeeper } from '../../src/verify/gates/gatekeeper';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';
import { makeRepository } from '../support/repository';

export const ADD = 'exports.add = (a, b) => a + b;\n';
export const ADD_TEST = `const assert = require('node:assert');
const { add } = require('../src/add');

assert.equal(add(1, 2), 3);
`;
export const DOUBLE = {
  'src/double.js': 'exports.double = (n) => n * 2;\n',
  'test/double.test.js': `const assert = require('node:assert');
const { double } = require('../src/double');

assert.equal(double(4), 8);
`,
};
export const DONE = { status: 'done', summary: 'Did it.' };
export const PASS = { findings: [], verdict: 'pass' };

const FILES = { 'package.json': '{\n  "name": "sums"\n}\n', 'src/add.js': ADD, 'test/add.test.js': ADD_TEST };
const GATES = { test: 'for file in test/*.test.js; do node "$file" || exit 1; done' };

const toClose = [];
afterEach(async () => {
  for (const part of toClose.splice(0)) await part.close();
});

/**
 * One task in a real repository, tried as the coordinator would try it.
 * `roles` gives what the model does in each role: `{write, run, report, reply}`, or a list of those, one for each
 * conversation, or a function of the request.
 */
export async function taskWith({ roles, files = {}, settings = {}, notes = {}, task = {}, ...job }) {
  const repo = makeRepository({ ...FILES, ...files });
  const model = await startScriptedModel((request) => answer(roles, request));
  const env = { ...repo.env, REINS_AGENT: 'api', REINS_SANDBOX: 'off' };
  const device = await readDeviceSettings({ ...env, ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: model.url });
  const parsed = projectSchema.parse({ ledger: 'ledger.md', gates: GATES, ...settings });
  const repository = await findRepository(repo.root, device.env);
  const workspace = await openWorkspace({ repository, device, settings: parsed });
  const crew = await openCrew({ device, settings: parsed });
  const runner = localRunner({ workspace, crew, gatekeeper: new Gatekeeper(workspace, parsed, []) });
  toClose.push(workspace, model);

  const state = {
    repo,
    model,
    events: [],
    job: {
      number: 1,
      task: { id: 'T1', title: 'Add a function that doubles', dependencies: [], ...task },
      feedback: [],
      approved: [],
      settings: parsed,
      notes: { folder: 'docs', notes },
      protectedPaths: ['docs/ledger.md'],
      language: 'en',
      ...job,
    },
    outcome: undefined,
    stopper: new AbortController(),

    async attempt() {
      state.stopper = new AbortController();
      const control = { signal: state.stopper.signal, allowanceUsd: () => 3, emit: (each) => state.events.push(each) };
      const id = `a${state.events.length}`;
      // The job and the result each make the trip through JSON that a cluster would put them through.
      const sent = throughJson({ ...state.job, id, base: repo.git('rev-parse', 'main') });
      const { outcome, progress } = throughJson(await runner.attempt(sent, control));
      Object.assign(state, { outcome });
      state.job.progress = progress;
      if (outcome.kind === 'rejected') {
        state.job.number++;
        state.job.feedback.push({ kind: 'rejection', reasons: outcome.reasons });
      }
      return outcome;
    },
    approve() {
      state.job.approved.push(...state.outcome.keys);
      return state.attempt();
    },
    answer(text) {
      state.job.feedback.push({ kind: 'answer', question: state.outcome.question, answer: text });
      return state.attempt();
    },
    sendBack(note) {
      state.job.feedback.push({ kind: 'rejection', reasons: [{ rule: 'sent-back', message: verbatim(note) }] });
      state.job.progress = sendBack(state.job.progress);
      return state.attempt();
    },
    progress: () => state.job.progress,
    conversations: () => model.requests.filter(({ turn }) => turn === 0),
    roles: () => state.conversations().map(({ role }) => role),
    prompts: (wanted) => state.conversations().flatMap(({ role, prompt }) => (role === wanted ? prompt : [])),
    stages: () => state.events.flatMap((event) => (event.type === 'stage-started' ? event.stage : [])),
    rules: () => state.outcome.reasons.map(({ rule }) => rule),
    changed: (file) => repo.git('show', `${state.job.progress.change.commit}:${file}`),
  };
  return state;
}

export function documents(written, more = {}) {
  return { report: { ...DONE, documents: written, ...more } };
}

export function frontMatter(fields, body = 'Do it.') {
  return `---\n${fields.trim()}\n---\n${body}\n`;
}

function answer(roles, request) {
  const given = { generator: { write: DOUBLE }, evaluator: { report: PASS }, ...roles }[request.role];
  const listed = Array.isArray(given) ? (given[request.conversation - 1] ?? given.at(-1)) : given;
  const { write = {}, run, report = DONE, reply } = typeof listed === 'function' ? listed(request) : listed;
  if (reply) return reply;
  const tools = Object.entries(write).map(([path, text]) => ({ name: 'write', input: { path, text } }));
  if (run) tools.push({ name: 'run', input: { argv: ['sh', '-c', run] } });
  return { tools: request.turn === 0 && tools.length > 0 ? tools : [{ name: 'finish', input: report }] };
}

function throughJson(value) {
  return JSON.parse(JSON.stringify(value));
}
