// Each back end, set up against a scripted model. Scripts speak of Reins's own tools, which are translated here.
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { quote } from 'shell-quote';
import { startScriptedModel } from '../../../src/agents/scripted-model';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { closedAfterTest, KEY, scriptedApi } from '../harness';
import { startResponsesModel } from './responses-model';

/** Set by `npm run contract`, which installs Claude Code and Codex there and takes the network away. */
const PROGRAMS = process.env.REINS_CONTRACT_PROGRAMS;

export const REAL_PROGRAMS = PROGRAMS ? ['claude-code', 'codex'] : [];

export const connect = {
  api: scriptedApi,

  async command(script) {
    const { model, env } = await scriptedApi(script);
    const REINS_AGENT_COMMAND = quote([process.execPath, path.resolve('test/agents/cases/agent.mjs')]);
    return { model, env: { ...env, REINS_AGENT: 'command', REINS_AGENT_COMMAND } };
  },

  async 'claude-code'(script) {
    const model = closedAfterTest(await startScriptedModel(async (turn) => forClaude(await script(turn), turn)));
    const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1' };
    const account = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url };
    const HOME = scratchFolder();
    writeFiles(HOME, { '.claude/settings.json': '{}' });
    return { model, env: { ...realProgram('claude-code'), HOME, ...quiet, ...account } };
  },

  async codex(script) {
    const model = closedAfterTest(await startResponsesModel(script));
    const HOME = scratchFolder();
    writeFiles(HOME, { '.codex/config.toml': `openai_base_url = "${model.url}/v1"\nanalytics.enabled = false\n` });
    return { model, env: { ...realProgram('codex'), HOME, OPENAI_API_KEY: KEY } };
  },
};

function realProgram(backEnd) {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.some(({ internal }) => !internal)) throw new Error('The real programs run only with no network.');
  return { REINS_AGENT: backEnd, REINS_BILLING: 'key', REINS_PATH: PROGRAMS, REINS_SANDBOX: 'on' };
}

function forClaude(reply, { body }) {
  const worktree = /working directory: ([^\\"]+)/i.exec(JSON.stringify(body))[1];
  const translations = {
    write: ({ path: file, text }) => ['Write', { file_path: path.resolve(worktree, file), content: text }],
    run: ({ argv }) => ['Bash', { command: quote(argv) }],
    finish: (report) => ['StructuredOutput', report],
  };
  const tools = reply.tools?.map((call) => translations[call.name](call.input));
  return { ...reply, tools: tools?.map(([name, input]) => ({ name, input })) };
}
