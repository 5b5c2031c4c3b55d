import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { localRunner } from '../../attempt/local-runner';
import type { Workshop } from '../../attempt/workshop';
import { ReinsError } from '../../i18n/errors';
import { phrase, verbatim } from '../../i18n/phrase';
import type { Change } from '../../journal/records';
import type { NoteSnapshot } from '../../memory/snapshot';
import { describeChange, REINS_IDENTITY } from '../../workspace/changes';
import { remove } from '../../workspace/folders';
import { git, type GitPlace } from '../../workspace/git';
import { Pools } from '../../workspace/pool/pools';
import { findRepository } from '../../workspace/repository';
import { withScratchFolder } from '../../workspace/scratch';
import { writeWhole } from '../files';
import { openWorkshop } from '../workshop';
import type { Lab } from './lab';
import type { Files, SuiteTask } from './suite';

const MANIFEST = { 'package.json': '{ "private": true, "scripts": { "test": "node --test" } }\n' };
const HIDDEN_TEST_MS = 30_000;

/** A suite task's own repository. */
export interface Scratch {
  readonly workshop: Workshop;
  readonly base: string;
  readonly notes: NoteSnapshot;
}

/** Each use has a new repository, so that no agent finds another's work in git. It goes afterwards, with its worktrees. */
export function inScratch<Result>(
  { device, settings, skills }: Lab,
  task: Pick<SuiteTask, 'files' | 'notes'>,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder(async (root) => {
    await git({ root, gitDir: path.join(root, '.git'), env: device.env }, ['init', '--initial-branch=main']);
    const repository = await findRepository(root, device.env);
    const base = await commitFiles(repository, { ...MANIFEST, ...task.files });
    const docs = path.join(repository.root, 'docs');
    const ledgerFile = path.join(docs, settings.ledger);
    const host = { kind: 'cli', env: device.env, cwd: root } as const;
    const workshop = await openWorkshop({ host, device, repository, docs, settings, ledgerFile });
    try {
      return await work({ workshop, base, notes: { folder: 'docs', notes: { ...task.notes, ...skills } } });
    } finally {
      await workshop.close();
      await remove((await Pools.open(device.home, repository)).folder);
    }
  });
}

/** Throws, before a token is spent, where there is no back end or no sandbox. */
export function requireReady(lab: Lab): Promise<void> {
  return inScratch(lab, { files: {}, notes: {} }, async ({ workshop }) => {
    const failed = (await localRunner(workshop).precheck()).find(({ state }) => state === 'failed');
    if (failed) throw new ReinsError(failed.message, failed.cure);
  });
}

export async function changeOf({ workshop, base }: Scratch, files: Files): Promise<Change> {
  const { repository } = workshop.workspace;
  return describeChange(repository, base, await commitFiles(repository, files));
}

/** Runs like a gate: sandboxed, in a clean checkout that no agent works in. The test is never on disk. */
export async function passesHidden(
  { workshop }: Scratch,
  { hidden }: SuiteTask,
  commit: string,
  signal: AbortSignal,
): Promise<boolean> {
  // A test that never started is not a failure, and one that the code ended early with 0 is not a pass.
  const [started, ended] = [randomUUID(), randomUUID()];
  const script = [
    `const assert = require('node:assert/strict');`,
    `require('node:fs').writeSync(1, '${started}');`,
    `(async () => {\n${hidden}\n})().then(() => console.log('${ended}'));`,
  ].join('\n');
  const worktree = await workshop.workspace.forGates(commit, { signal });
  try {
    const { exitCode, output } = await worktree.run(['node', '--eval', script], { timeoutMs: HIDDEN_TEST_MS, signal });
    signal.throwIfAborted();
    if (output.includes(started)) return exitCode === 0 && output.includes(ended);
    throw new ReinsError(phrase('The hidden test could not start.', '隐藏测试无法启动。'), verbatim(output.trim()));
  } finally {
    await worktree.release();
  }
}

async function commitFiles(place: GitPlace, files: Files): Promise<string> {
  for (const [name, text] of Object.entries(files))
    await writeWhole(path.join(place.root, name), text, { fsync: false });
  await git(place, ['add', '--all', '--force']);
  await git(place, ['commit', '--no-gpg-sign', '--message', 'Add files'], { env: REINS_IDENTITY });
  return git(place, ['rev-parse', 'HEAD']);
}
