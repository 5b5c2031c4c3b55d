import * as z from 'zod/mini';
import { openCrew } from '../../src/agents/crew';
import { startScriptedModel } from '../../src/agents/scripted-model';
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';
import { makeRepository } from '../support/repository';
import { afterTest } from '../support/scratch';

export const KEY = 'dummy-key-0123456789';
export const DONE = { status: 'done', summary: 'Did it.' };

const report = z.object({ status: z.enum(['done', 'blocked']), summary: z.string(), question: z.optional(z.string()) });

export function closedAfterTest(thing) {
  afterTest(() => thing.close());
  return thing;
}

export const use = (name, input) => ({ tools: [{ name, input }] });
export const finish = (input = DONE) => use('finish', input);

/** A script that gives these replies to successive requests, and the last one ever after. */
export function inOrder(...replies) {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)];
}

/** The environment in which the `api` back end talks to a scripted model. */
export async function scriptedApi(script) {
  const model = closedAfterTest(await startScriptedModel(script));
  return { model, env: { REINS_AGENT: 'api', ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url } };
}

/** A real worktree and crew. `converse` holds one conversation there, within a budget of `allowanceUsd`. */
export async function openDesk({ env, files, settings: given, prepare = () => {} }) {
  const main = makeRepository(files, { REINS_SANDBOX: 'off', ...env });
  prepare(main);
  const device = await readDeviceSettings(main.env);
  const settings = projectSchema.parse({ ledger: 'ledger.md', ...given });
  const repository = await findRepository(main.root, device.env);
  const workspace = closedAfterTest(await openWorkspace({ repository, device, settings }));
  const base = main.git('rev-parse', 'HEAD');
  const controller = new AbortController();
  const worktree = await workspace.forAgent(base, { signal: controller.signal });
  const crew = await openCrew({ device, settings });

  async function converse({ allowanceUsd = 3, ...overrides } = {}) {
    const events = [];
    const of = (type) => events.filter((event) => event.type === type);
    const costUsd = () => of('call').reduce((sum, { call }) => sum + call.costUsd, 0);
    const request = {
      taskId: 'T1',
      role: 'generator',
      tier: 'mid',
      worktree,
      instructions: 'Write good code.',
      prompt: 'Add a greeting.',
      tools: ['read', 'search', 'edit', 'write', 'run'],
      report,
      contextTokens: 100_000,
      maxTurns: 20,
      silenceMs: 60_000,
      signal: controller.signal,
      allowanceUsd: () => allowanceUsd - costUsd(),
      emit: (event) => events.push(event),
      ...overrides,
    };
    const result = await crew.agentFor(request.role).run(request);
    return {
      result,
      costUsd: costUsd(),
      calls: of('call').map(({ call }) => call),
      actions: of('action').map(({ tool, target }) => `${tool} ${target}`),
      transcript: of('transcript').reduce((all, { text }) => all + text, ''),
    };
  }

  const changedFiles = async () => (await worktree.snapshot(base))?.files ?? [];
  return { main, worktree, crew, converse, changedFiles, cancel: () => controller.abort() };
}

/** A desk for the `api` back end. `results` lists what the tools gave, in order. */
export async function openApiDesk(script, { env, ...options } = {}) {
  const api = await scriptedApi(script);
  const desk = await openDesk({ ...options, env: { ...api.env, ...env } });
  const { requests } = api.model;
  return { ...desk, requests, results: () => requests.flatMap((request) => request.results) };
}

export const failedBy = (rule) => ({ kind: 'failed', reason: expect.objectContaining({ rule }) });

export const faultOf = (kind, words = /./) => ({
  kind: 'fault',
  fault: expect.objectContaining({ kind, message: expect.objectContaining({ en: expect.stringMatching(words) }) }),
});
