// Who is picked, and who pays. The programs here only answer for their status; the contract suite runs the real ones.
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { availableBackEnds, openCrew } from '../../src/agents/crew';
import { InputError } from '../../src/i18n/errors';
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';
import { KEY } from './harness';

const LOGGED_IN = { claude: '{"loggedIn": true, "apiProvider": "firstParty"}', codex: 'Logged in using ChatGPT' };
const LOGGED_OUT = { claude: '{"loggedIn": false}', codex: 'Not logged in' };

/** A device whose PATH holds only these programs. Each keeps the environment that it saw in `NAME.env`. */
async function deviceWith(statuses, variables = {}, { interpreter = '/bin/sh', isSetUp = true } = {}) {
  const folder = scratchFolder();
  const env = scrubbedEnv({ PATH: folder, REINS_SANDBOX: 'off', ...variables });
  for (const [name, status] of Object.entries(statuses)) {
    writeFiles(folder, { [name]: `#!${interpreter}\nexport -p > "$0.env"\necho '${status}'\n` });
    chmodSync(path.join(folder, name), 0o755);
    if (isSetUp) writeFiles(env.HOME, { [`.${name}/history`]: '' });
  }
  return readDeviceSettings(env);
}

async function crewWith(...given) {
  const device = await deviceWith(...given);
  const crew = await openCrew({ device, settings: projectSchema.parse({ ledger: 'ledger.md' }) });
  const said = (await crew.precheck()).map(({ state, message, cure }) => `${state}: ${message.en} ${cure?.en ?? ''}`);
  return { crew, said, seenBy: (name) => readText(device.env.PATH, `${name}.env`) };
}

describe('with nothing configured', () => {
  test.each([
    ['claude-code', LOGGED_IN, { ANTHROPIC_API_KEY: KEY }],
    ['codex', { ...LOGGED_IN, claude: LOGGED_OUT.claude }, {}],
    ['api', LOGGED_OUT, { ANTHROPIC_API_KEY: KEY }],
    ['api', LOGGED_IN, { ANTHROPIC_BASE_URL: 'http://localhost:11434' }],
    ['command', LOGGED_IN, { REINS_AGENT_COMMAND: 'my-agent' }],
  ])('Reins picks %s, and says so', async (backEnd, statuses, variables) => {
    const { crew, said } = await crewWith(statuses, variables);

    expect(crew.backEndFor('generator')).toBe(backEnd);
    expect(said).toEqual([expect.stringMatching(`^ok: .*Picked ${backEnd},`)]);
  });

  test('and nothing available, the precheck lists the ways out', async () => {
    expect((await crewWith({})).said).toEqual([expect.stringMatching(/^failed: .*Log in.*API_KEY.*AGENT_COMMAND/)]);
  });

  test('a program that was never set up is not started', async () => {
    const device = await deviceWith(LOGGED_IN, {}, { isSetUp: false });

    expect(await availableBackEnds(device)).toEqual([]);
    expect(existsSync(path.join(device.env.PATH, 'claude.env'))).toBe(false);
  });
});

describe.each([
  ['claude-code', 'claude', 'ANTHROPIC_API_KEY'],
  ['codex', 'codex', 'OPENAI_API_KEY'],
])('%s, with a paid key in the environment (scenario 22)', (REINS_AGENT, name, variable) => {
  const variables = { REINS_AGENT, [variable]: KEY };

  test('is paid by its login, and never sees the key', async () => {
    const { crew, said, seenBy } = await crewWith(LOGGED_IN, variables);

    expect(crew.billingFor('generator')).toBe('subscription');
    expect(said[0]).toContain('paid by your subscription');
    expect(seenBy(name)).not.toContain(KEY);
  });

  test('does not fall back on the key when it is logged out', async () => {
    expect((await crewWith(LOGGED_OUT, variables)).said[0]).toMatch(/^failed: .*not logged in.*REINS_BILLING=key/);
  });

  test('is paid by the key where the user asks for that', async () => {
    const { crew, seenBy } = await crewWith(LOGGED_IN, { ...variables, REINS_BILLING: 'key' });

    expect(crew.billingFor('generator')).toBe('api');
    expect(seenBy(name)).toContain(KEY);
  });
});

test("a Claude login is never sent to another vendor's endpoint", async () => {
  const variables = {
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: 'https://vendor.invalid',
    REINS_AGENT: 'claude-code',
  };
  expect((await crewWith(LOGGED_IN, variables)).seenBy('claude')).not.toContain('vendor.invalid');
});

test('a login that is a key underneath counts as dollars', async () => {
  const statuses = {
    claude: '{"loggedIn": true, "apiKeySource": "/login managed key"}',
    codex: 'Logged in using an API key',
  };
  const { crew } = await crewWith(statuses);
  expect([crew.billingFor('generator', 'claude-code'), crew.billingFor('generator', 'codex')]).toEqual(['api', 'api']);
});

test('a missing program or interpreter is named, with the setting that finds it (scenario 25)', async () => {
  const missing = await crewWith({}, { REINS_AGENT: 'codex' });
  const stranded = await crewWith(LOGGED_IN, { REINS_AGENT: 'codex' }, { interpreter: '/usr/bin/env node' });

  expect(missing.said[0]).toMatch(/^failed: .*"codex" was not found in .*REINS_PATH/);
  expect(stranded.said[0]).toMatch(/^failed: .*cannot start.*node.*REINS_PATH/);
});

test("Claude Code's sandbox is prechecked, with the command that installs what it lacks", async () => {
  const { said } = await crewWith(LOGGED_IN, { REINS_AGENT: 'claude-code', REINS_SANDBOX: 'on' });
  expect(said[0]).toMatch(process.platform === 'linux' ? /^failed: .*needs bubblewrap.*Run "/ : /^ok/);
});

describe('roles', () => {
  const variables = { REINS_AGENT: 'api', ANTHROPIC_API_KEY: KEY };

  test("a row goes to its owner, while a role's setting still picks the judge", async () => {
    const { crew } = await crewWith(LOGGED_IN, { ...variables, REINS_ROLES: 'generator=api, evaluator=codex' });
    const choices = (owner) => ['planner', 'generator', 'evaluator'].map((role) => crew.backEndFor(role, owner));

    expect(choices()).toEqual(['api', 'api', 'codex']);
    expect(choices('claude-code')).toEqual(['claude-code', 'claude-code', 'codex']);
  });

  test('a row whose owner is not on this device goes to the usual back end', async () => {
    expect((await crewWith({}, variables)).crew.backEndFor('generator', 'codex')).toBe('api');
  });

  test('every back end that a role needs is prechecked, and a model with no price is pointed out', async () => {
    const { said } = await crewWith(LOGGED_OUT, { ...variables, REINS_ROLES: 'evaluator=codex,planner=api:qwen3:8b' });
    expect(said.join('\n')).toMatch(
      /^ok: .*\nfailed: Codex is not logged in.*\nwarning: qwen3:8b .* \$15 in and \$75 out/,
    );
  });

  test.each([{ REINS_ROLES: 'evaluator=gemini' }, { REINS_ROLES: 'codex' }, { REINS_MODELS: 'middle=x' }])(
    '%j is refused with the right form',
    (setting) => expect(crewWith({}, setting)).rejects.toThrow(InputError),
  );
});
