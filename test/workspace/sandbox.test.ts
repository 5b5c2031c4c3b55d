import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import which from 'which';
import { describeWith } from '../support/programs';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';
import { makeWorkspace, ordinaryUser, outputOf, run, signal, workspaceOf } from './support';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

async function serve(server, where = { host: '127.0.0.1', port: 0 }) {
  servers.push(server);
  await once(server.listen(where), 'listening');
  return server.address().port;
}

const webServer = (text) => serve(http.createServer((_, response) => response.end(text)));

async function sandboxed(options) {
  const opened = await makeWorkspace(options);
  return { ...opened, worktree: await opened.workspace.forAgent(opened.base, { signal }) };
}

/** Prints what a socket sends, or the code of its error. */
function dial(target) {
  const script = `require('net').connect(${JSON.stringify(target)}).on('error', (e) => console.log(e.code)).pipe(process.stdout)`;
  return ['node', '-e', script];
}

/** A PATH that has only these programs. */
function pathWith(...programs) {
  const folder = scratchFolder();
  for (const program of programs) symlinkSync(which.sync(program), path.join(folder, program));
  return folder;
}

describeWith('bwrap')('the sandbox', () => {
  test('lets a command write in its worktree, home and temp folder, and read history', async () => {
    const { worktree, base } = await sandboxed();
    await outputOf(worktree, 'echo a > new.txt && touch ~/x $TMPDIR/y /tmp/z');
    expect(await outputOf(worktree, 'ls ~/x $TMPDIR/y >/dev/null && git log --format=%s && git status -s')).toBe(
      'Start\n?? new.txt',
    );
    expect((await worktree.snapshot(base)).files).toEqual(['new.txt']);
    await worktree.reset(base);
    expect(await outputOf(worktree, 'find ~/x $TMPDIR/y /tmp/z 2>/dev/null; true')).toBe('');
  });

  test('refuses edits and commits in the main checkout and in other worktrees (scenario 23)', async () => {
    const { worktree, workspace, repo, base } = await sandboxed();
    const other = await workspace.forGates(base, { signal });
    for (const command of [
      `echo x > ${repo.root}/README.md`,
      `git -C ${repo.root} commit --allow-empty -m x`,
      `echo x > ${repo.root}/.git/refs/heads/main`,
      `echo x > ${repo.root}/.git/config`,
      `echo x > ${other.path}/README.md`,
      `echo x > ${repo.env.HOME}/.profile`,
      'echo x > .git',
      'git commit --allow-empty -m x',
    ]) {
      expect([command, (await run(worktree, command)).exitCode === 0]).toEqual([command, false]);
    }
    expect([repo.git('rev-parse', 'HEAD'), repo.read('README.md'), readText(other.path, 'README.md')]).toEqual([
      base,
      '# Sample\n',
      '# Sample\n',
    ]);
  });

  test('shows no secret of the home folder, the device, the journal, the main checkout or the environment', async () => {
    const { repo, base } = await makeWorkspace();
    const { HOME, REINS_HOME } = repo.env;
    writeFiles(HOME, {
      '.ssh/id_ed25519': 'BAIT',
      '.local/share/keyrings/login': 'BAIT',
      '.local/bin/tool': '',
      '.cargo/credentials.toml': 'token = "BAIT"',
      '.cargo/config.toml': '[registries.own]\ntoken = "BAIT"\n',
      '.npmrc': 'registry=https://me:BAIT@mirror.example/\n//mirror.example/:_authToken=BAIT\n',
      '.m2/settings.xml': '<settings><servers>\n<server><password>\nBAIT</password></server></servers></settings>',
      'reins/trust.json': 'BAIT',
    });
    repo.write({ '.env': 'BAIT', '.git/reins/journal.jsonl': 'BAIT' });
    repo.git('remote', 'add', 'origin', 'https://me:BAIT@git.example/x.git');
    repo.git('config', 'http.extraheader', 'AUTHORIZATION: basic BAIT');
    const secrets = {
      ANTHROPIC_API_KEY: 'BAIT',
      ODD_NAME: 'BAIT',
      NODE_AUTH_TOKEN: 'BAIT',
      PIP_INDEX_URL: 'https://me:BAIT@mirror.example',
    };
    const env = { ...repo.env, ...secrets, PATH: `${HOME}/.local/bin:${repo.env.PATH}` };
    const look = `{ env; cat /proc/*/environ; git config -l; grep -Rs '' ~/ ${HOME} ${REINS_HOME} ${repo.root}; } | grep -a -e BAIT -e ^registry= -e npmrc:registry; true`;
    const workspace = await workspaceOf({ ...repo, env }, { setup: `(${look}) > seen` });
    const worktree = await workspace.forAgent(base, { signal });
    for (const seen of [readText(worktree.path, 'seen'), await outputOf(worktree, `rm seen; ${look}`)]) {
      expect(seen).toContain('registry=https://mirror.example/');
      expect(seen).not.toContain('BAIT');
    }
  });

  test('runs a program on PATH that is a link to a link', async () => {
    const home = scratchFolder();
    writeFiles(home, { 'env/share/tool/bin/tool': '#!/bin/sh\necho works\n', 'env/bin/.keep': '', 'bin/.keep': '' });
    chmodSync(`${home}/env/share/tool/bin/tool`, 0o755);
    symlinkSync('../share/tool/bin/tool', `${home}/env/bin/tool`);
    symlinkSync(`${home}/env/bin/tool`, `${home}/bin/tool`);
    const { worktree } = await sandboxed({ env: { HOME: home, PATH: `${home}/bin:/usr/bin:/bin` } });
    expect(await outputOf(worktree, 'tool')).toBe('works');
  });

  test("has a loopback of its own, and says how to reach the machine's", async () => {
    const port = await webServer('outside');
    const { worktree } = await sandboxed();
    const script = `require('http').createServer((_, r) => r.end('inside')).listen(${port}, async () => {
      console.log(await (await fetch('http://localhost:${port}')).text()); process.exit(); })`;
    expect(await outputOf(worktree, ['node', '-e', script])).toBe('inside');
    const { output } = await run(worktree, ['node', '-e', `require('net').connect(${port}, '127.0.0.1')`]);
    expect(output).toMatch(new RegExp(`add "localhost:${port}" to "services" in reins.md.\n$`));
  });

  test('keeps Unix sockets out of reach, wherever they lie', async () => {
    const { repo, base } = await makeWorkspace();
    const shown = mkdtempSync(path.join(repo.env.HOME, 'bin-'));
    const sockets = [
      path.join(scratchFolder(), 'docker.sock'),
      path.join(shown, 'agent.sock'),
      `\0reins-bait-${process.pid}`,
    ];
    for (const socket of sockets)
      await serve(
        net.createServer((client) => client.end('reached')),
        { path: socket },
      );
    const workspace = await workspaceOf({ ...repo, env: { ...repo.env, PATH: `${shown}:${repo.env.PATH}` } });
    const worktree = await workspace.forAgent(base, { signal });
    for (const socket of sockets)
      expect(await outputOf(worktree, dial(socket))).toMatch(/^(ENOENT|ECONNREFUSED|EACCES|EROFS)$/);
  });

  test('starts although a socket in sight lies in a closed folder, or comes and goes', async () => {
    const { repo, base } = await makeWorkspace();
    const shown = mkdtempSync(path.join(repo.env.HOME, 'bin-'));
    const closed = mkdtempSync(path.join(shown, 'postgres-'));
    await serve(net.createServer(), { path: path.join(closed, 'db.sock') });
    ordinaryUser([closed]);
    const fleeting = path.join(shown, 'fleeting.sock');
    await serve(net.createServer(), { path: fleeting });
    // The socket goes between the listing of sockets and the start of bubblewrap.
    writeFiles(shown, { bwrap: `#!/bin/sh\nrm -f ${fleeting}\nexec ${which.sync('bwrap')} "$@"\n` });
    chmodSync(path.join(shown, 'bwrap'), 0o755);

    const workspace = await workspaceOf({ ...repo, env: { ...repo.env, PATH: `${shown}:${repo.env.PATH}` } });
    expect(await outputOf(await workspace.forAgent(base, { signal }), 'echo started')).toBe('started');
  });

  test('gives setup the network and the package cache, and gates only a look at that cache', async () => {
    const port = await serve(net.createServer((client) => client.end('package')));
    const setup = `node -e "${dial({ host: '127.0.0.1', port })[2].replaceAll('"', "'")}" > ~/.cargo/registry/got`;
    const { worktree } = await sandboxed({ settings: { setup } });
    expect(await outputOf(worktree, 'cat ~/.cargo/registry/got')).toBe('package');
    expect((await run(worktree, 'echo x > ~/.cargo/registry/got')).exitCode).not.toBe(0);
  });

  test('runs programs of a version manager under the home folder', async () => {
    const { repo, base } = await makeWorkspace();
    const { HOME } = repo.env;
    const programs = {
      '.nvm/versions/node/v22/lib/node_modules/tool/cli': '#!/bin/sh\necho nvm',
      '.pyenv/shims/snake': `#!/bin/sh\nexec ${HOME}/.pyenv/versions/3/bin/snake`,
      '.pyenv/versions/3/bin/snake': '#!/bin/sh\necho pyenv',
      '.cargo/bin/crab': '#!/bin/sh\ncat $HOME/.rustup/settings.toml',
      'opt/odd/bin/odd': `#!/bin/sh\ncat ${HOME}/opt/odd/lib/data`,
    };
    writeFiles(HOME, {
      ...programs,
      '.rustup/settings.toml': 'rustup\n',
      'opt/odd/lib/data': 'odd\n',
      '.nvm/versions/node/v22/bin/.keep': '',
    });
    for (const name of Object.keys(programs)) chmodSync(path.join(HOME, name), 0o755);
    symlinkSync('../lib/node_modules/tool/cli', path.join(HOME, '.nvm/versions/node/v22/bin/tool'));
    const folders = ['.nvm/versions/node/v22/bin', '.pyenv/shims', '.cargo/bin', 'opt/odd/bin'].map((name) =>
      path.join(HOME, name),
    );
    const workspace = await workspaceOf({ ...repo, env: { ...repo.env, PATH: [...folders, repo.env.PATH].join(':') } });
    expect(await outputOf(await workspace.forGates(base, { signal }), 'tool && snake && crab && odd')).toBe(
      'nvm\npyenv\nrustup\nodd',
    );
  });

  test('never lets a gate read the main checkout through a link, and says so', async () => {
    const { workspace, repo } = await makeWorkspace({ files: { 'src/a.txt': 'main' } });
    symlinkSync(path.join(repo.root, 'src'), path.join(repo.root, 'linked'));
    const worktree = await workspace.forGates(repo.commit({}), { signal });
    expect((await run(worktree, 'cat linked/a.txt')).exitCode).toBe(1);
    expect((await run(worktree, `cat ${repo.root}/src/a.txt`)).blocked.en).toContain('under "copy"');
  });

  test.each([
    ['touch $PWD/../x', 'blocked a write to'],
    ['touch ~/.cargo/registry/x', 'package caches are read-only'],
    ['touch x; git add x', 'Git is read-only'],
  ])('explains why "%s" fails', async (command, words) => {
    const { worktree } = await sandboxed();
    expect((await run(worktree, command)).output.trim().split('\n').at(-1)).toContain(words);
  });

  test('ends a daemon with the command that is cancelled (scenario 24)', async () => {
    const { worktree } = await sandboxed();
    const beat = path.join(worktree.path, 'beat');
    const stop = new AbortController();
    const running = run(worktree, `setsid sh -c 'trap "" TERM; while :; do : > beat; done' & wait`, {
      signal: stop.signal,
    });
    await waitFor('the daemon', () => existsSync(beat));
    stop.abort();
    expect((await running).exitCode).toBeUndefined();
    rmSync(beat);
    expect(await outputOf(worktree, 'sleep 0.1; ls')).toBe('README.md');
  });

  test('adds nothing to an ordinary failure', async () => {
    const { worktree } = await sandboxed();
    expect((await run(worktree, 'cat $PWD/absent /tmp/absent $TMPDIR/absent')).blocked).toBeUndefined();
  });

  test('needs only bubblewrap, and socat once there are services', async () => {
    const env = { PATH: pathWith('git', 'bwrap') };
    const sandboxCheck = async (options) =>
      (await (await makeWorkspace(options)).workspace.precheck()).find(({ name }) => name === 'sandbox');
    expect((await sandboxCheck({ env })).state).toBe('ok');
    const withServices = await sandboxCheck({ env, settings: { services: ['localhost:5432'] } });
    expect(withServices).toMatchObject({ state: 'failed', cure: { en: expect.stringMatching(/Run "sudo .* socat"/) } });
  });

  test('runs nothing where it is not installed, and gives the install command', async () => {
    const { worktree, workspace } = await sandboxed({ env: { PATH: pathWith('git') } });
    await expect(run(worktree, ': > ran')).rejects.toThrow(/Run "sudo .* bubblewrap".*REINS_SANDBOX=off/);
    expect(existsSync(path.join(worktree.path, 'ran'))).toBe(false);
    expect((await workspace.precheck()).map(({ state }) => state)).toEqual(['ok', 'failed']);
  });
});

describeWith(
  'bwrap',
  'socat',
  'curl',
)('the sandbox with services and hosts', () => {
  test('reaches a service, with its URL from the environment, and no other port', async () => {
    const [port, other] = [await webServer('x'.repeat(3_000_000)), await webServer('other')];
    const env = { APP_URL: `http://localhost:${port}/`, OTHER_URL: `http://localhost:${other}/` };
    const { worktree } = await sandboxed({ env, settings: { services: [`localhost:${port}`, `127.0.0.1:${port}`] } });
    expect(await outputOf(worktree, 'curl -s $APP_URL | wc -c; echo $OTHER_URL')).toBe('3000000');
    expect((await run(worktree, `curl -s localhost:${other}`)).exitCode).toBe(7);
  });

  test.each(['', '--proxytunnel'])('reaches an allowed host and names a refused one (curl %s)', async (mode) => {
    const [port, other] = [await webServer('allowed'), await webServer('other')];
    const { worktree } = await sandboxed({ settings: { hosts: [`127.0.0.1:${port}`] } });
    const get = (to) => `curl -sf ${mode} --noproxy '' http://127.0.0.1:${to}/`;
    expect(await outputOf(worktree, get(port))).toBe('allowed');
    expect((await run(worktree, get(other))).output.trim()).toMatch(
      new RegExp(`^The sandbox blocked the network \\(127.0.0.1:${other}\\)`),
    );
  });

  test('is probed by doctor, service by service', async () => {
    const [up, down] = [await webServer('up'), await webServer('down')];
    await once(servers.pop().close(), 'close');
    const { workspace } = await makeWorkspace({
      settings: { services: [`localhost:${up}`, `localhost:${down}`], copy: ['.env'] },
    });
    const states = (await workspace.precheck()).map(({ name, state }) => `${name} ${state}`);
    expect(states).toEqual(['git ok', 'copy warning', 'sandbox ok', 'service ok', 'service failed']);
  });

  test('refuses a service that is no address', async () => {
    const { workspace } = await makeWorkspace({ settings: { services: ['postgres'] } });
    expect((await workspace.precheck()).at(-1)).toMatchObject({
      state: 'failed',
      cure: { en: expect.stringContaining('host:port') },
    });
  });
});
