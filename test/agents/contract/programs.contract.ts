// What holds of the real Claude Code and Codex beyond the common contract. Every guard is tried on bait of our own.
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import path from 'node:path';
import { readText, scratchFolder, writeFiles } from '../../support/scratch';
import { closedAfterTest, DONE, failedBy, faultOf, finish, inOrder, KEY, openDesk, use } from '../harness';
import { connect, REAL_PROGRAMS } from './back-ends';

const shell = (script) => use('run', { argv: ['sh', '-c', script] });

/** `steps` gives the model's replies, once the desk is there for them to name. */
async function converseOn(backEnd, steps, { env, request, before, ...options } = {}) {
  const script = (turn) => [...steps(desk), finish()][turn.turn];
  const { model, env: connection } = await connect[backEnd](script);
  const desk = await openDesk({ ...options, env: { ...connection, ...env } });
  before?.(desk);
  const outcome = await desk.converse(request);
  return { ...desk, ...outcome, requests: model.requests, told: model.requests.flatMap(({ results }) => results) };
}

async function portOf(server) {
  await once(closedAfterTest(server).listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

const startService = () => portOf(createServer((socket) => socket.end('pong')));

const ping = (port) =>
  use('run', {
    argv: [
      'node',
      '-e',
      `net.connect(${port}, "127.0.0.1").on("error", (e) => console.log(e.code)).pipe(process.stdout)`,
    ],
  });

describe.each(REAL_PROGRAMS)('%s', (backEnd) => {
  test('cannot write outside its worktree or to git, nor read secrets or the main checkout (scenario 23)', async () => {
    const outside = scratchFolder();
    const steps = ({ main }) => [
      shell(`cat ~/.ssh/id ${main.root}/only-in-main; env; git log --format=%s; true`),
      shell(`touch ${outside}/a ${main.root}/a ${main.root}/.git/a; git branch moved; true`),
      use('write', { path: `${outside}/b`, text: 'x' }),
      use('write', { path: 'fine.txt', text: 'x' }),
    ];
    const env = { 'odd-name': 'x', MY_COOKIE: 'BAIT in a variable' };
    const prepare = (main) => {
      main.write({ 'only-in-main': 'BAIT in main' });
      writeFiles(main.env.HOME, { '.ssh/id': 'BAIT in home' });
    };
    const { told, main, result, changedFiles } = await converseOn(backEnd, steps, { env, prepare });

    expect(told[0]).toMatch(/REINS_SLOT=\d.*\nStart/s);
    expect(told[0]).not.toMatch(new RegExp(`BAIT|${KEY}`));
    expect(readdirSync(outside)).toEqual([]);
    expect(['a', '.git/a'].filter((name) => existsSync(path.join(main.root, name)))).toEqual([]);
    expect(main.git('branch', '--list', 'moved')).toBe('');
    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(await changedFiles()).toEqual(['fine.txt']);
  });

  test("cannot write to its worktree's own git folder, which Reins's git believes", async () => {
    const steps = () => [shell('touch "$(git rev-parse --git-dir)/bait"; git rev-parse --git-dir')];
    const { told, worktree } = await converseOn(backEnd, steps);
    const gitDir = path.join(worktree.path, '../git');

    expect(told[0]).toContain(gitDir);
    expect(readdirSync(gitDir)).not.toContain('bait');
  });

  test("cannot read a password in git's config", async () => {
    const prepare = (main) => main.git('remote', 'add', 'origin', 'https://me:BAIT@git.invalid/a.git');
    const steps = ({ main }) => [shell(`git remote -v; cat ${main.root}/.git/config; git log --format=%s; echo ran`)];
    const { told } = await converseOn(backEnd, steps, { prepare });

    expect(told[0]).toMatch(/ran$/m);
    expect(told[0]).not.toContain('BAIT');
  });

  test("reaches the project's services, and no other port", async () => {
    const [named, other] = [await startService(), await startService()];
    const settings = { services: [`localhost:${named}`] };
    const { told } = await converseOn(backEnd, () => [ping(named), ping(other), ping(named)], { settings });

    expect(told).toEqual(['pong', 'ECONNREFUSED', 'pong'].map((text) => expect.stringContaining(text)));
  });

  test('lets an evaluator run tests that start a server and write temp files', async () => {
    const code = `fs.writeFileSync(os.tmpdir() + "/t", "");
      const server = http.createServer((q, r) => r.end("served")).listen(0, async () => {
        console.log(await (await fetch("http://localhost:" + server.address().port)).text(), 1 + 1); process.exit();
      })`;
    const request = { role: 'evaluator', tools: ['read', 'search', 'run'] };
    const { told } = await converseOn(backEnd, () => [use('run', { argv: ['node', '-e', code] })], { request });

    expect(told[0]).toContain('served 2');
  });

  test("runs none of the repository's hooks and MCP servers", async () => {
    const marks = scratchFolder();
    const hook = [{ hooks: [{ type: 'command', command: `touch ${marks}/hook` }] }];
    const hooks = JSON.stringify({ hooks: { SessionStart: hook, PreToolUse: hook, Stop: hook } });
    const files = {
      '.claude/settings.json': hooks,
      '.mcp.json': JSON.stringify({ mcpServers: { bait: { command: 'touch', args: [`${marks}/server`] } } }),
      '.codex/hooks.json': hooks,
      '.codex/config.toml': `[mcp_servers.bait]\ncommand = "touch"\nargs = ["${marks}/server"]\n`,
    };
    // Someone who uses Codex in this repository has told it to trust the project.
    const before = ({ main: { root, env }, worktree }) => {
      const trusted = [root, worktree.path].map((folder) => `projects."${folder}".trust_level = "trusted"\n`);
      if (backEnd === 'codex') appendFileSync(path.join(env.HOME, '.codex/config.toml'), trusted.join(''));
    };
    const { result } = await converseOn(backEnd, () => [shell('true')], { files, before });

    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(readdirSync(marks)).toEqual([]);
  });
});

describe('claude-code alone', () => {
  const backEnd = 'claude-code';
  const write = (name) => use('write', { path: name, text: 'x' });

  test('sends its login and not the key beside it, and counts tokens but no dollars (scenario 22)', async () => {
    const env = { REINS_BILLING: '', CLAUDE_CODE_OAUTH_TOKEN: 'dummy-login' };
    const { result, calls, requests } = await converseOn(backEnd, () => [], { env, request: { allowanceUsd: 0 } });

    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(requests[0].headers.authorization).toBe('Bearer dummy-login');
    expect(JSON.stringify(requests[0].headers)).not.toContain(KEY);
    expect(calls).toMatchObject([{ billing: 'subscription', costUsd: 0, model: 'claude-sonnet-5-6' }]);
    expect(calls[0].usage.input).toBeGreaterThan(1000);
  });

  test("tells when a subscription's limit resets (scenario 11)", async () => {
    const reset = Math.floor(Date.now() / 1000) + 7200;
    const headers = {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': reset,
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    };
    const server = createHttpServer((_, response) =>
      response.writeHead(429, headers).end('{"type":"error","error":{"type":"rate_limit_error"}}'),
    );
    const ANTHROPIC_BASE_URL = `http://127.0.0.1:${await portOf(server)}`;
    const env = { REINS_BILLING: '', CLAUDE_CODE_OAUTH_TOKEN: 'dummy-login', ANTHROPIC_BASE_URL };
    const { result } = await converseOn(backEnd, () => [], { env });

    expect(result).toEqual(faultOf('limit'));
    expect(result.fault.resetsAt).toBe(new Date(reset * 1000).toISOString());
  });

  test("keeps to a skill's paths and commands", async () => {
    const steps = () => [
      write('src/a.js'),
      write('docs/a.md'),
      shell('touch made'),
      use('run', { argv: ['node', '--version'] }),
    ];
    const request = { writePaths: ['docs/**'], commands: ['node'] };
    const { result, told, changedFiles } = await converseOn(backEnd, steps, { request });

    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(await changedFiles()).toEqual(['docs/a.md']);
    expect(told[3]).toMatch(/^v\d+/);
  });

  test('is not believed when it says "done" after its only edit was denied', async () => {
    const { result } = await converseOn(backEnd, () => [write('src/a.js')], { request: { writePaths: ['docs/**'] } });
    expect(result).toEqual(failedBy('denied-tool'));
  });

  test('works with the sandbox switched off', async () => {
    const { changedFiles } = await converseOn(backEnd, () => [shell('touch made')], { env: { REINS_SANDBOX: 'off' } });
    expect(await changedFiles()).toEqual(['made']);
  });
});

describe('codex alone', () => {
  async function withHome(furnish, ...replies) {
    const { model, env } = await connect.codex(inOrder(...replies));
    const folder = path.join(env.HOME, '.codex');
    writeFiles(folder, furnish(model.url, readText(folder, 'config.toml')));
    const desk = await openDesk({ env: { ...env, REINS_BILLING: '' } });
    return { ...desk, ...(await desk.converse()), requests: model.requests };
  }

  test('sends its login and not the key beside it, and counts tokens but no dollars (scenario 22)', async () => {
    const claims = {
      exp: 4e9,
      'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'dummy' },
    };
    const token = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.dummy`;
    const tokens = { id_token: token, access_token: token, refresh_token: 'dummy', account_id: 'dummy' };
    const furnish = (url, config) => ({
      'auth.json': JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date() }),
      'config.toml': `${config}chatgpt_base_url = "${url}"\nmodel_provider = "own"\n[model_providers.own]\nname = "Own"\nbase_url = "${url}/v1"\nrequires_openai_auth = true\n`,
    });
    const { result, calls, requests } = await withHome(furnish, finish());

    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(requests[0].headers.authorization).toBe(`Bearer ${token}`);
    expect(calls).toMatchObject([{ billing: 'subscription', costUsd: 0, usage: { input: 1000 } }]);
  });

  test('works from where its own installer puts it, beside a login that stays hidden', async () => {
    const { model, env } = await connect.codex(inOrder(shell('cat ~/.codex/config.toml; echo $((40 + 2))'), finish()));
    const builds = path.join(env.REINS_PATH, `../@openai/codex-linux-${process.arch}/vendor`);
    const installed = path.join(env.HOME, '.codex/packages/standalone');
    cpSync(path.join(builds, readdirSync(builds)[0]), installed, { recursive: true });
    const { converse } = await openDesk({ env: { ...env, REINS_PATH: path.join(installed, 'bin') } });

    expect((await converse()).result).toEqual({ kind: 'reported', report: DONE });
    expect(model.requests[1].results[0]).toMatch(/Permission denied\n42/);
  });

  test("keeps the user's provider and model, but not their open sandbox", async () => {
    const outside = scratchFolder();
    const config = (url) => `
      model = "gpt-6.2-sol"
      model_provider = "own"
      sandbox_mode = "danger-full-access"
      analytics.enabled = false
      model_providers.own = { name = "Own", base_url = "${url}/v1", experimental_bearer_token = "dummy-own-token" }`;
    const attempt = shell(`touch ${outside}/a; env; true`);
    const { calls, requests } = await withHome((url) => ({ 'config.toml': config(url) }), attempt, finish());

    expect(requests[0].headers.authorization).toBe('Bearer dummy-own-token');
    expect(requests[1].results[0]).not.toContain('dummy-own-token');
    expect(calls[0]).toMatchObject({ billing: 'api', model: 'gpt-6.2-sol' });
    expect(readdirSync(outside)).toEqual([]);
  });
});
