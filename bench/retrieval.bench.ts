// Usage: npm run bench retrieval REPOSITORY...
// Each of a repository's latest commits is a task: its message is the row, its parent the tree. What share of the
// existing source files that it changed are in the context? The repositories are only read.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { assembleContext } from '../src/context/assemble';
import { codeIndexOf } from '../src/context/code-index';
import { best, bm25 } from '../src/memory/search';
import { queryOf } from '../src/memory/terms';
import { loadLibrary } from '../src/skills/library';
import { isSourceFile } from '../src/syntax/file-kinds';
import { git } from '../src/workspace/git';
import { removeScratchFolders, scratchFolder, scrubbedEnv } from '../test/support/scratch';
import { median, printTable } from './measure';

const TASKS = 200;
const MOST_ITEMS = 30;
/** A larger commit is more than one task. Its figures are given apart. */
const TASK_SIZED_FILES = 10;
const notes = { folder: 'docs', notes: {} };
const budgetTokens = loadLibrary(notes).skill('generator').tokenBudget;

const folders = process.argv.slice(2);
if (folders.length === 0) console.log('Name the repositories to measure on.');
const rows = [];
const everything = [];
for (const folder of folders) {
  const repository = readOnly(path.resolve(folder));
  const results = [];
  for (const commit of await latestCommits(repository)) results.push(await measure(repository, commit));
  rows.push(...summaries(`${folder} at ${await git(repository, ['rev-parse', '--short', 'HEAD'])}`, results));
  everything.push(...results);
}
if (folders.length > 0) printTable([...rows, ...summaries('all', everything)]);
removeScratchFolders();

function readOnly(folder) {
  const env = scrubbedEnv();
  const gitDir = execFileSync('git', ['rev-parse', '--absolute-git-dir'], {
    cwd: folder,
    env,
    encoding: 'utf8',
  }).trim();
  return { root: folder, gitDir, commonDir: gitDir, stateDir: scratchFolder(), env };
}

async function latestCommits(repository) {
  const filter = ['--no-merges', '--no-renames', '--diff-filter=MD', `--max-count=${TASKS * 10}`];
  const log = await git(repository, ['log', ...filter, '--name-only', '--format=%x00%P%x00%s%x00%b%x00']);
  return [...log.matchAll(/\0(\w+)\0([^\0]*)\0([^\0]*)\0([^\0]*)/g)]
    .map(([, parent, title, body, files]) => ({
      parent,
      task: { id: 'T1', title, description: body.replace(/^[\w-]+-by:.*/gim, ''), dependencies: [] },
      changed: files.split('\n').filter(isSourceFile),
    }))
    .filter(({ changed }) => changed.length > 0)
    .slice(0, TASKS);
}

async function measure(repository, { parent, task, changed }) {
  const { items } = await assembleContext({ repository, commit: parent, task, notes, budgetTokens });
  // The baseline has the same words, and always all 30 places, as if its files took no more room than ours.
  const index = await codeIndexOf(repository, parent, notes);
  const scores = bm25(index.fields.text, queryOf([[`${task.title}\n${task.description}`, 1]]));
  const count = (paths) => changed.filter((file) => paths.includes(file)).length;
  return {
    changed: changed.length,
    found: count(items.map((item) => item.path)),
    possible: Math.min(changed.length, MOST_ITEMS),
    inFull: count(items.filter(({ kind }) => kind !== 'outline').map((item) => item.path)),
    plain: count(best(scores, MOST_ITEMS).map((file) => index.pathOf(file))),
    items: items.length,
    tokens: items.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}

function summaries(repository, all) {
  const taskSized = all.filter(({ changed }) => changed <= TASK_SIZED_FILES);
  return [summary(repository, `of up to ${TASK_SIZED_FILES} files`, taskSized), summary('', 'of any size', all)];
}

function summary(repository, label, results) {
  const sum = (valueOf) => results.reduce((total, result) => total + valueOf(result), 0);
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const perCommit = (key) => percent(sum((result) => result[key] / result.changed) / results.length);
  const misses = (key) => sum((result) => 1 - result[key] / result.changed);
  const pooled = (key) => percent(sum((result) => result[key]) / sum(({ changed }) => changed));
  return {
    repository,
    commits: `${results.length} ${label}`,
    'per commit': perCommit('found'),
    'BM25 per commit': perCommit('plain'),
    "misses, of BM25's": percent(misses('found') / misses('plain')),
    pooled: pooled('found'),
    'BM25 pooled': pooled('plain'),
    'pooled ceiling': pooled('possible'),
    'whole or excerpt, per commit': perCommit('inFull'),
    'median items': String(median(results.map(({ items }) => items))),
    'median tokens': median(results.map(({ tokens }) => tokens)),
  };
}
