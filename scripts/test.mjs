// Runs every test and ends with the counts. In CI, a skipped test is a failure.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';

const filters = process.argv.slice(2);
const suites = [['node_modules/jest/bin/jest.js', ...filters]];
// This one downloads Claude Code and Codex, so elsewhere it runs only on request.
if (process.env.CI && filters.length === 0) suites.push(['test/agents/contract/run.mjs']);

const results = suites.map(runSuite);
const total = (field) => results.reduce((sum, result) => sum + result[field], 0);
const tests = results.flatMap(({ testResults }) => testResults.flatMap((file) => file.assertionResults));
const needs = tests.flatMap(
  ({ status, fullName }) => (status === 'pending' && /\(needs (.+?)\)/.exec(fullName)?.[1].split(', ')) || [],
);
const skipped = total('numPendingTests');
const failed = total('numFailedTests') + total('numRuntimeErrorTestSuites');

if (needs.length > 0) console.log(`Install these to run the skipped tests: ${[...new Set(needs)].join(', ')}`);
console.log(`${total('numPassedTests')} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
if (results.some(({ success }) => !success) || (process.env.CI && skipped > 0)) process.exitCode = 1;

function runSuite(args) {
  const report = '.cache/test-report.json';
  mkdirSync('.cache', { recursive: true });
  rmSync(report, { force: true });
  spawnSync(process.execPath, [...args, '--json', `--outputFile=${report}`], { stdio: 'inherit' });
  return JSON.parse(readFileSync(report, 'utf8'));
}
