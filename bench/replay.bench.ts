// Usage: npm run bench replay COUNT CLONE... Inspects the last COUNT commits of each clone's first-parent history.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inspectChange, verdictOf } from '../src/verify/inspections/inspect';
import { defaultPolicy } from '../src/verify/inspections/policy';
import { git } from '../src/workspace/git';
import { findRepository } from '../src/workspace/repository';
import { printTable } from './measure';

const FINDINGS_FILE = '.cache/replay.jsonl';
/** A merge counts as the work of whoever wrote the branch's last commit. */
const BOT = String.raw`\[bot\]|dependabot|renovate`;
const [count, ...clones] = process.argv.slice(2);

async function replay(clone) {
  const repository = await findRepository(clone, process.env);
  const policy = defaultPolicy();
  const history = ['--first-parent', '--min-parents=1', '-n', count, 'HEAD'];
  const commits = await git(repository, ['rev-list', '--parents', ...history]);
  const ofBots = await git(repository, ['rev-list', '-i', '-E', `--author=${BOT}`, 'HEAD']);
  const results = [];
  for (const [age, entry] of commits.split('\n').entries()) {
    const [commit, , merged = commit] = entry.split(' ');
    const findings = await inspectChange({ repository, base: `${commit}^`, commit, policy });
    const verdict = verdictOf(findings);
    results.push({ clone: path.basename(clone), commit, age, byBot: ofBots.includes(merged), verdict, findings });
  }
  return results;
}

function report(results) {
  const has = (rule) => (result) => result.findings.some((finding) => finding.rule === rule);
  const small = results.filter((result) => !has('large-change')(result));
  const byPeople = small.filter(({ byBot }) => !byBot);
  const isHeld = ({ verdict }) => verdict === 'hold';
  const row = (label, fits, where = () => true) => ({
    'within the size limit': label,
    'all commits': share(small.filter(where), fits),
    'not by a bot': share(byPeople.filter(where), fits),
  });
  const rules = [...new Set(small.flatMap(({ findings }) => findings.map(({ rule }) => rule)))].sort();
  const names = [...new Set(results.map(({ clone }) => clone))];
  console.log(
    `${results.length} commits, ${small.length} within the size limit, ${byPeople.length} of those not by a bot.`,
  );
  console.log(`Findings: ${FINDINGS_FILE}\n`);
  printTable([
    ...rules.map((rule) => row(rule, has(rule))),
    ...names.map((name) => row(`held in ${name}`, isHeld, ({ clone }) => clone === name)),
    row('held', isHeld),
    row(
      'held, not for automation alone',
      (result) => isHeld(result) && result.findings.some(({ rule }) => rule !== 'automation'),
    ),
    row('rejected', ({ verdict }) => verdict === 'reject'),
  ]);
}

function share(results, fits) {
  return results.length === 0 ? '-' : `${((100 * results.filter(fits).length) / results.length).toFixed(1)}%`;
}

if (clones.length === 0) {
  console.log('Skipped: give a number of commits and the clones to replay.');
} else {
  mkdirSync(path.dirname(FINDINGS_FILE), { recursive: true });
  const results = [];
  for (const clone of clones) {
    results.push(...(await replay(clone)));
    writeFileSync(FINDINGS_FILE, results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  }
  report(results);
}
