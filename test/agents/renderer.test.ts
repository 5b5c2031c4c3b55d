import { execFileSync, spawn } from 'node:child_process';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { scratchFolder, scrubbedEnv } from '../support/scratch';
import { waitFor } from '../support/wait';
import { connect } from './contract/back-ends';
import { finish, use } from './harness';

const BUILD = `
  import { build } from 'esbuild';
  import { common, commonJs } from './scripts/bundling.mjs';
  const entry = { entryPoints: ['test/agents/cases/in-renderer.ts'], outfile: process.argv[1], external: ['jsdom'] };
  await build({ ...common, ...commonJs, ...entry, supported: { 'dynamic-import': false } });`;

const bundle = path.join(scratchFolder(), 'bundle.cjs');
beforeAll(() => execFileSync(process.execPath, ['--input-type=module', '-e', BUILD, bundle]));

test.each(['api', 'command'])(
  "%s works and is cancelled with the browser's signal, timers and CORS (scenarios 27 and 28)",
  async (backEnd) => {
    const steps = [use('write', { path: 'a.txt', text: 'a' }), finish()];
    const { model, env } = await connect[backEnd](({ task, turn }) =>
      task === 'hangs' ? { fault: 'hang' } : steps[turn],
    );
    const child = spawn(process.execPath, [bundle], {
      cwd: scratchFolder(),
      env: scrubbedEnv({ ...env, NODE_PATH: path.resolve('node_modules') }),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const results = json(child.stdout);
    await waitFor('the call that hangs', () => model.requests.length === 3 || child.exitCode !== null);
    child.stdin.end();

    expect(await results).toEqual([{ kind: 'reported', report: { status: 'done' } }, { kind: 'cancelled' }]);
  },
);
