// Usage: npm run bench replay COUNT CLONE... Inspects the last COUNT commits of each clone's first-parent history.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inspectChange, verdictOf } from '../src/verify/inspections/inspect';
import { defaultPolicy } from '../src/verify/inspections/policy';
import { git } from '../src/workspace/git';
import { findRepository } from '../src/workspace/repository';
import { printTable } from './measure';

const FINDINGS_FILE = '.cache/replay.jsonl';
const [count, ...clones] = process.argv.slice(2);

async function replay(clone) {
  const repository = await findRepository(clone, process.env);
  const policy = defaultPolicy();
  const commits = await git(repository, ['rev-list', '--first-parent', '--min-parents=1', '-n', count, 'HEAD']);
  const results = [];
  for (const commit of commits.split('\n')) {
    const findings = await inspectChange({ repository, base: `${commit}^`, commit, policy });
    results.push({ clone: path.basename(clone), commit, verdict: verdictOf(findings), findings });
  }
  return results;
}

function report(results) {
  const has = (rule) => (result) => result.findings.some((finding) => finding.rule === rule);
  const small = results.filter((result) => !has('large-change')(result));
  const rules = [...new Set(small.flatMap(({ findings }) => findings.map(({ rule }) => rule)))].sort();
  const groups = [...new Set(results.map(({ clone }) => clone)), 'all'];
  const row = (label, fits) => {
    const cells = groups.map((group) => {
      const among = small.filter(({ clone }) => group === 'all' || clone === group);
      return [group, `${((100 * among.filter(fits).length) / among.length).toFixed(1)}%`];
    });
    return { 'of commits within the limit': label, ...Object.fromEntries(cells) };
  };
  console.log(`${results.length} commits, ${small.length} within the size limit. Findings: ${FINDINGS_FILE}\n`);
  printTable([
    ...rules.map((rule) => row(rule, has(rule))),
    row('held', ({ verdict }) => verdict === 'hold'),
    row('rejected', ({ verdict }) => verdict === 'reject'),
  ]);
}

if (clones.length === 0) {
  console.log('Skipped: give a number of commits and the clones to replay.');
} else {
  const results = [];
  for (const clone of clones) results.push(...(await replay(clone)));
  mkdirSync(path.dirname(FINDINGS_FILE), { recursive: true });
  writeFileSync(FINDINGS_FILE, results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  report(results);
}
