import { execFileSync } from 'node:child_process';
import path from 'node:path';
import manifest from '../manifest.json';
import { version } from '../package.json';
import versions from '../versions.json';
import { readText, scratchFolder, scrubbedEnv } from './support/scratch';

test('the manifest and versions.json are in step with package.json', () => {
  expect(manifest.version).toBe(version);
  expect(versions[version]).toBe(manifest.minAppVersion);
});

test('the tarball needs nothing else: it runs the demo and installs the plugin', () => {
  const [folder, env] = [scratchFolder(), scrubbedEnv()];
  const run = (program, args, cwd = folder) =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  // Without scripts, since a rebuild would pull dist/ from under the other tests.
  const tarball = run('npm', ['pack', '--ignore-scripts', '--silent', process.cwd()]).trim();
  run('npm', ['install', '--global', '--offline', '--prefix', folder, `./${tarball}`]);

  const reins = path.join(folder, 'bin/reins');
  expect(JSON.parse(run(reins, ['demo', 'sample', '--json'])).landed).toHaveLength(3);
  expect(run(reins, ['list'], path.join(folder, 'sample/src'))).toMatch(/T2 +done/);
  const plugin = readText(folder, 'sample/docs/.obsidian/plugins/reins/main.js');
  expect(plugin).toMatch(/Reins bundles these packages[^]*@anthropic-ai\/sdk/);
});
