// Git's own `insteadOf` sends every request for GitHub to a folder or a server of the test.
import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { inspectChange } from '../../../src/verify/inspections/inspect';
import { defaultPolicy } from '../../../src/verify/inspections/policy';
import { findRepository } from '../../../src/workspace/repository';
import { makeRepository } from '../../support/repository';
import { afterTest, scratchFolder } from '../../support/scratch';

const WORKFLOW = '.github/workflows/ci.yml';
const hub = scratchFolder();
const ids = {};

beforeAll(() => {
  const action = makeRepository();
  for (const name of ['v1.1.0', 'v1.2.0', 'v1.10.0', 'v2.0.0-beta.1', 'v2.0.0', 'untagged', 'experiment']) {
    ids[name] = action.commit({ 'action.yml': name });
    if (name !== 'untagged') action.git('tag', ...(name === 'v1.10.0' ? ['--annotate', '--message', name] : []), name);
  }
  action.git('tag', 'v1', ids['v1.2.0']);
  action.git('tag', 'v2.0.0-rc.1', ids['v2.0.0']);
  mkdirSync(path.join(hub, 'acme'));
  symlinkSync(action.root, path.join(hub, 'acme/lint'));
  symlinkSync(makeRepository().root, path.join(hub, 'acme/deploy'));
});

const workflowOf = (...uses) => `jobs:\n  test:\n    steps:\n${uses.map((use) => `      - uses: ${use}\n`).join('')}`;
const withIds = (text) => text.replace(/<(.+?)>/g, (_, name) => ids[name]);

async function findingsOf(before, after, { github = `${hub}/`, origin = 'git@github.com:me/shop.git', config } = {}) {
  const { root, env, git, commit } = makeRepository({ [WORKFLOW]: withIds(before) });
  git('config', `url.${github}.insteadOf`, 'https://github.com/');
  git('remote', 'add', 'origin', origin);
  for (const setting of Object.entries(config ?? {})) git('config', ...setting);
  const tip = commit({ [WORKFLOW]: withIds(after) });
  const repository = await findRepository(root, env);
  return inspectChange({ repository, base: 'HEAD^', commit: tip, policy: defaultPolicy() });
}

async function serverThat(answers) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url.split('/info/')[0]);
    answers(response);
  }).listen(0, '127.0.0.1');
  afterTest(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { github: `http://127.0.0.1:${server.address().port}/`, requests };
}

test.each([
  ['acme/lint@<v1.2.0> # v1.2.0', 'acme/lint@<v2.0.0> # v2.0.0'],
  ['acme/lint@<v1.2.0>', 'acme/lint@<v1.10.0>'],
  ['"acme/lint/strict@<v1.2.0>"', '"acme/lint/strict@<v2.0.0>"'],
  ['acme/lint@v1', 'acme/lint@<v1.10.0>'],
  ['acme/lint@v1', 'acme/lint@<v1.2.0>'],
  ['acme/lint@v2.0.0', 'acme/lint@<v2.0.0>'],
  ['acme/lint@<v2.0.0-beta.1>', 'acme/lint@<v2.0.0>'],
  ['acme/lint@v2.0.0-beta.9', 'acme/lint@v2.0.0-rc.1'],
])('%s may become %s', async (old, next) => {
  expect(await findingsOf(workflowOf(old), workflowOf(next))).toEqual([]);
});

test.each([
  ['an older release', 'acme/lint@<v1.10.0>', 'acme/lint@<v1.2.0> # v3.0.0'],
  ['older than its tag is now', 'acme/lint@v1', 'acme/lint@<v1.1.0>'],
  ['its own beta', 'acme/lint@<v2.0.0>', 'acme/lint@<v2.0.0-beta.1>'],
  ['the tag of its own beta', 'acme/lint@v2.0.0', 'acme/lint@v2.0.0-beta.1'],
  ['an earlier beta', 'acme/lint@v2.0.0-beta.10', 'acme/lint@v2.0.0-beta.9'],
  ['a tag, which can be moved', 'acme/lint@<v1.2.0>', 'acme/lint@v2.0.0'],
  ['another action of the repository', 'acme/lint@<v1.2.0>', 'acme/lint/publish@<v2.0.0>'],
  ['a release that may be older', 'acme/lint@<untagged>', 'acme/lint@<v2.0.0>'],
  ['a release, with a new input', 'acme/lint@<v1.2.0>', 'acme/lint@<v2.0.0>\n        with: {fail: false}'],
])('a pin that becomes %s is held', async (_, old, next) => {
  const findings = await findingsOf(workflowOf(old), workflowOf(next));

  expect(findings.map(({ message }) => message.en)).toContainEqual(expect.stringContaining('look for their set-up'));
});

test.each([
  ['has no tag', 'acme/lint@<untagged>'],
  ['has a tag that is no release', 'acme/lint@<experiment>'],
  ['is a release of another repository', 'acme/deploy@<v2.0.0>'],
])('a commit that %s is named, whatever its comment says', async (_, pin) => {
  const before = workflowOf('acme/lint@v1', pin.replace(/<.*/, 'v1'));

  const findings = await findingsOf(before, workflowOf('acme/lint@<v2.0.0>', `${pin} # v2.0.0`));

  expect(findings).toMatchObject([{ rule: 'automation', verdict: 'hold', file: WORKFLOW, line: 5 }]);
  expect(findings[0].message.en).toContain(`could not confirm that \`${withIds(pin)}\` is a release`);
});

describe('what is asked', () => {
  const [OLD, NEW] = [workflowOf('acme/lint@<v1.2.0>'), workflowOf('acme/lint@<v2.0.0>')];
  const HELD = [{ rule: 'automation', verdict: 'hold' }];
  const notFound = (response) => response.writeHead(404).end();

  test('a repository is asked once, and only if it was in use and has a new pin', async () => {
    const { github, requests } = await serverThat(notFound);
    const before = workflowOf('acme/lint@v1', 'acme/lint/strict@v1', 'acme/deploy@<v1.2.0>');
    const after = before.replaceAll('@v1', '@<v2.0.0>') + '      - uses: some/private-words@<v2.0.0>\n';

    expect(await findingsOf(before, after, { github })).toMatchObject([...HELD, ...HELD]);
    expect(requests).toEqual(['/acme/lint']);
  });

  test.each(['https://git.example.com/me/shop', 'https://github.com.example.com/me/shop'])(
    'a project at %s asks nothing',
    async (origin) => {
      const { github, requests } = await serverThat(notFound);

      expect(await findingsOf(OLD, NEW, { github, origin })).toMatchObject(HELD);
      expect(requests).toEqual([]);
    },
  );

  test('no login is tried', async () => {
    const { github, requests } = await serverThat((response) => response.writeHead(401).end());
    const ask = path.join(scratchFolder(), 'ask');
    writeFileSync(ask, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
    const config = { 'credential.helper': ask, 'core.askPass': ask, 'core.sshCommand': ask };

    expect(await findingsOf(OLD, NEW, { github, config })).toMatchObject(HELD);
    expect(await findingsOf(OLD, NEW, { github: 'ssh://127.0.0.1:1/', config })).toMatchObject(HELD);
    expect(requests).toEqual(['/acme/lint']);
    expect(existsSync(`${ask}.ran`)).toBe(false);
  });

  test('a server that never answers leaves the change held', async () => {
    const { github } = await serverThat(() => undefined);

    expect(await findingsOf(OLD, NEW, { github })).toMatchObject(HELD);
  });
});

test('a pin may not become a tag that another step had, and that is itself replaced by a pin', async () => {
  const before = workflowOf('acme/lint@<v1.2.0>', 'acme/lint@v2.0.0');
  const after = workflowOf('acme/lint@v2.0.0', 'acme/lint@<v2.0.0>');

  expect(await findingsOf(before, after)).toMatchObject([{ rule: 'automation', verdict: 'hold' }]);
});
