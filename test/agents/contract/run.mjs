// Runs the contract suite with the real Claude Code and Codex, which nothing else installs. Linux only.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const PACKAGES = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.4'];

const folder = path.resolve('.cache/programs', PACKAGES.map((name) => name.split('@').at(-1)).join('_'));
const programs = path.join(folder, 'node_modules/.bin');
if (!existsSync(programs)) {
  execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...PACKAGES], { stdio: 'inherit' });
}

const loopbackOnly = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
const jest = [
  'node_modules/jest/bin/jest.js',
  '--runInBand',
  '--testMatch=**/test/agents/contract/*.{test,contract}.ts',
  ...process.argv.slice(2),
];
const { status, error } = spawnSync('bwrap', [...loopbackOnly, process.execPath, ...jest], {
  stdio: 'inherit',
  // Both programs treat /tmp apart, and a user's home does not lie there.
  env: { PATH: process.env.PATH, TMPDIR: '/var/tmp', REINS_CONTRACT_PROGRAMS: programs },
});
if (error) console.error(`The contract suite needs bubblewrap, socat and ripgrep: ${error.message}`);
process.exitCode = status ?? 1;
