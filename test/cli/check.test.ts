import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { grantTrust } from '../../src/engine/setup/trust';
import { openProject } from '../../src/engine/project';
import { reins, reinsJson, startReins } from '../support/cli';
import { makeRepository } from '../support/repository';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';

const STUB = 'def refund(order):\n    pass\n';
const LEDGER = '| ID | Task | Status |\n|---|---|---|\n| T1 | Refunds | todo |\n';
const settings = (more = '') => `---\nledger: tasks.md\n${more}---\n`;

test('an untracked stub is rejected from any folder of a repository with no settings', async () => {
  const repository = makeRepository();
  repository.write({ '商店/退款.py': STUB });
  const place = { ...repository, root: path.join(repository.root, '商店') };

  const { code, stdout } = await reins(place, 'check', '--json');

  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'reject',
    findings: [
      { rule: 'placeholder', file: '商店/退款.py', line: 1, message: expect.stringContaining('Implement it') },
    ],
  });
  expect(repository.git('status', '--short', '--untracked-files=no')).toBe('');
});

test('findings are lines that an editor can jump to, in the language of the locale', async () => {
  const repository = makeRepository(undefined, { LANG: 'zh_CN.UTF-8' });
  repository.write({ 'refund.py': STUB });

  expect((await reins(repository, 'check')).stdout).toMatch(
    /^refund\.py:1: reject placeholder: .*请实现它。\nreject：/,
  );
});

test("a person's uncommitted ledger, settings, notes and Obsidian folder do not fail the check", async () => {
  const repository = makeRepository({ 'docs/tasks.md': LEDGER });
  repository.write({
    'docs/reins.md': settings(),
    'docs/tasks.md': LEDGER.replace('todo', 'done'),
    'docs/adr/0001-refunds.md': '# Refunds\n',
    'docs/.obsidian/plugins/other/main.js': '// TODO\nmissing();\n'.repeat(150),
  });

  const { code, stdout } = await reins(repository, 'check');

  expect([code, stdout]).toEqual([0, expect.stringContaining('no change')]);
});

test('a branch is compared with where it left its base, not with what the base has gained since', async () => {
  const repository = makeRepository();
  repository.git('branch', 'topic');
  repository.commit({ 'test_sum.py': 'def test_sum():\n    assert sum([1]) == 1\n' });
  repository.git('switch', 'topic');
  repository.commit({ 'refund.py': STUB });

  expect((await reinsJson(repository, 'check', 'main')).findings).toMatchObject([{ file: 'refund.py' }]);
});

test('before the first commit, every file is new', async () => {
  const repository = makeRepository({ 'refund.py': STUB });
  rmSync(path.join(repository.root, '.git'), { recursive: true });
  repository.git('init', '--quiet');

  expect((await reinsJson(repository, 'check')).verdict).toBe('reject');
});

test('a base that does not exist is bad input', async () => {
  const { code, stdout, stderr } = await reins(makeRepository(), 'check', 'origin/main', '--json');

  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('"origin/main" is no commit')]);
});

test('a relaxed rule counts with --trust for that one check, and for good once the project is trusted', async () => {
  const repository = makeRepository({
    'docs/tasks.md': LEDGER,
    'docs/reins.md': settings('relax: {placeholder: [drafts]}\n'),
  });
  repository.write({ 'drafts/refund.py': STUB });

  expect((await reinsJson(repository, 'check', '--trust')).verdict).toBe('pass');
  expect(await reinsJson(repository, 'check')).toMatchObject({
    verdict: 'reject',
    notes: [expect.stringContaining('--trust')],
  });

  await grantTrust(await openProject({ kind: 'cli', env: repository.env, cwd: repository.root }));
  expect((await reinsJson(repository, 'check')).verdict).toBe('pass');
});

test('a raised size limit needs trust, and a lowered one does not', async () => {
  const repository = makeRepository({ 'docs/tasks.md': LEDGER });
  const verdictWith = async (changedLines, lines) => {
    repository.write({
      'docs/reins.md': settings(`limits: {changedLines: ${changedLines}}\n`),
      'a.css': 'a {}\n'.repeat(lines),
    });
    return (await reinsJson(repository, 'check')).verdict;
  };

  expect([await verdictWith(500, 300), await verdictWith(10, 20)]).toEqual(['hold', 'hold']);
});

describe('a change cannot drop the guards that judge it', () => {
  const GUARDS = 'protected: [legal/]\ncheckpoints: {security: [pay/]}\n';
  const WORK = { 'legal/terms.txt': 'None.\n', 'pay/rates.txt': '3\n' };
  const guarded = () => makeRepository({ 'docs/tasks.md': LEDGER, 'docs/reins.md': settings(GUARDS) });
  const BOTH = [{ rule: 'protected-path' }, { rule: 'security' }];

  test.each([
    ['edits', (repository) => repository.commit({ ...WORK, 'docs/reins.md': settings() })],
    ['deletes', (repository) => [repository.git('rm', 'docs/reins.md'), repository.commit(WORK)]],
  ])('where it %s reins.md, unless with --trust', async (_, change) => {
    const repository = guarded();
    change(repository);

    expect(await reinsJson(repository, 'check', 'HEAD~')).toMatchObject({
      findings: BOTH,
      notes: [expect.stringContaining('still applied')],
    });
    expect((await reinsJson(repository, 'check', 'HEAD~', '--trust')).verdict).toBe('pass');
  });

  test('and nothing is said of guards that it keeps', async () => {
    const repository = guarded();
    repository.write({ ...WORK, 'docs/reins.md': settings(GUARDS.replace('legal/', 'keys/, legal/')) });

    expect(await reinsJson(repository, 'check')).toMatchObject({ findings: BOTH, notes: [] });
  });

  test('nor hide code by calling it the ledger', async () => {
    const repository = guarded();
    repository.write({ 'refund.py': STUB, 'docs/reins.md': settings(GUARDS).replace('tasks.md', '../refund.py') });

    expect((await reinsJson(repository, 'check')).findings).toMatchObject([{ rule: 'placeholder' }]);
  });

  test('but it may mend a reins.md that could not be read', async () => {
    const repository = makeRepository({ 'docs/tasks.md': LEDGER, 'docs/reins.md': settings('protected: [\n') });
    repository.write({ ...WORK, 'docs/reins.md': settings() });

    expect((await reinsJson(repository, 'check')).verdict).toBe('pass');
  });
});

test('a clone that lacks the commit where the branch left its base says so', async () => {
  const repository = makeRepository();
  repository.git('branch', 'topic');
  repository.commit({ 'test_sum.py': 'def test_sum():\n    assert sum([1]) == 1\n' });
  repository.git('switch', 'topic');
  repository.commit({ 'rates.txt': '3\n' });
  const clone = { ...repository, root: scratchFolder() };
  repository.git('clone', '--depth=1', '--no-single-branch', pathToFileURL(repository.root).href, clone.root);

  const { code, stderr } = await reins(clone, 'check', 'origin/main');

  expect([code, stderr]).toEqual([2, expect.stringContaining('git fetch --unshallow')]);
  expect((await reins(clone, 'check')).code).toBe(0);
});

test('while its base is being merged in, a branch is not blamed for what that brings', async () => {
  const repository = makeRepository();
  repository.git('branch', 'topic');
  repository.commit({ 'theirs.py': STUB });
  repository.git('switch', 'topic');
  repository.commit({ 'ours.py': STUB.replace('refund', 'cancel') });
  repository.git('merge', '--no-commit', 'main');

  expect((await reinsJson(repository, 'check', 'main')).findings).toMatchObject([{ file: 'ours.py' }]);
});

describe('nothing is written to .git, which may be read-only', () => {
  const contentsOf = (folder) =>
    readdirSync(folder, { recursive: true }).map((name) => [name, statSync(path.join(folder, name)).size]);

  test.each([
    ['a plain index', []],
    ['a split index', ['core.splitIndex=true', 'splitIndex.maxPercentChange=0']],
  ])('with %s', async (_, settings) => {
    const repository = makeRepository();
    for (const setting of settings) repository.git('config', ...setting.split('='));
    repository.commit({ 'rates.txt': '3\n' });
    repository.write({ 'refund.py': STUB, 'rates.txt': '4\n' });
    const gitDir = path.join(repository.root, '.git');
    const before = contentsOf(gitDir);

    expect((await reinsJson(repository, 'check')).findings).toMatchObject([{ file: 'refund.py' }]);
    expect(contentsOf(gitDir)).toEqual(before);
  });

  test('before the first commit', async () => {
    const repository = makeRepository({ 'refund.py': STUB });
    repository.git('checkout', '--orphan', 'fresh');
    const before = contentsOf(path.join(repository.root, '.git'));

    expect((await reinsJson(repository, 'check')).verdict).toBe('reject');
    expect(contentsOf(path.join(repository.root, '.git'))).toEqual(before);
  });
});

describe('no copy of the files is left', () => {
  const withStub = () => {
    const repository = makeRepository(undefined, { TMPDIR: scratchFolder() });
    repository.write({ 'refund.py': STUB });
    return repository;
  };

  test.each([
    ['after a verdict', [], {}, 'reject placeholder'],
    ['after bad input', ['no-such-base'], {}, 'is no commit'],
    ['after git has failed, whose words are shown', [], { '.git/index': 'junk' }, 'index file smaller than expected'],
  ])('%s', async (_, args, files, said) => {
    const repository = withStub();
    repository.write(files);

    const { stdout, stderr } = await reins(repository, 'check', ...args);

    expect([stdout + stderr, readdirSync(repository.env.TMPDIR)]).toEqual([expect.stringContaining(said), []]);
  });

  test('after Ctrl-C', async () => {
    const repository = withStub();
    const started = path.join(scratchFolder(), 'started');
    repository.write({ '.gitattributes': '*.py filter=slow\n' });
    repository.git('config', 'filter.slow.clean', `touch '${started}'; sleep 60`);
    const { child, ended } = startReins(repository, ['check'], { detached: true });
    await waitFor('the filter to start', () => existsSync(started));

    process.kill(-child.pid, 'SIGINT');
    await ended;

    expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
  });
});

test('a relative TMPDIR is taken from the folder that the command runs in', async () => {
  const repository = makeRepository({ 'shop/README.md': '# Shop\n' });
  repository.write({ 'refund.py': STUB });
  const root = path.join(repository.root, 'shop');
  const env = { ...repository.env, TMPDIR: path.relative(root, scratchFolder()) };

  expect((await reinsJson({ root, env }, 'check')).verdict).toBe('reject');
});

test('a worktree of a clone that borrows its objects is checked like any other', async () => {
  const origin = makeRepository({ 'refund.py': 'def refund(order):\n    return order.total * 2\n' });
  const [clone, root] = [path.join(scratchFolder(), '商 店: "1"\v'), scratchFolder()];
  origin.git('clone', '--shared', origin.root, clone);
  origin.git('-C', clone, 'worktree', 'add', '--detach', root);
  writeFiles(root, { 'refund.py': STUB });

  expect((await reinsJson({ ...origin, root }, 'check')).findings).toMatchObject([{ rule: 'placeholder' }]);
});

test('a file that was moved and not staged brings no findings of its own', async () => {
  const repository = makeRepository({ 'refund.py': STUB.repeat(150) });
  repository.write({ 'refund.py': null, 'billing/refund.py': STUB.repeat(150) });

  const rules = (await reinsJson(repository, 'check')).findings.map(({ rule }) => rule);

  expect(rules).not.toContain('large-change');
  expect(rules).not.toContain('placeholder');
});

test('a file that a merge has left in conflict is read as it is on disk', async () => {
  const repository = makeRepository({ 'old/README.md': '# Billing\n' });
  repository.git('branch', 'topic');
  repository.commit({ 'old/refund.py': STUB });
  repository.git('switch', 'topic');
  repository.commit({ 'old/README.md': null, 'new/README.md': '# Billing\n' });
  expect(() => repository.git('merge', 'main')).toThrow();

  expect((await reinsJson(repository, 'check')).findings).toMatchObject([{ file: 'new/refund.py' }]);
});

test('a file whose name is not UTF-8 is inspected too', async () => {
  const repository = makeRepository();
  const inGbk = Buffer.from([0xcd, 0xcb, 0xbf, 0xee]);
  writeFileSync(Buffer.concat([Buffer.from(`${repository.root}/`), inGbk, Buffer.from('.py')]), STUB);

  expect((await reinsJson(repository, 'check')).findings).toMatchObject([{ rule: 'placeholder' }]);
});

test('one search of the repository tells many unknown names from a global, whatever git grep is set to print', async () => {
  const trace = path.join(scratchFolder(), 'trace');
  const repository = makeRepository(
    { 'page.js': "import './cart.js';\n$track('view');\ntrackView();\n" },
    { GIT_TRACE: trace },
  );
  for (const setting of ['grep.lineNumber', 'grep.column']) repository.git('config', setting, 'true');
  repository.git('config', 'color.grep', 'always');
  const names = ['trackView', 'track', 'loadCart', 'saveCart', 'dropCart'];
  repository.write({ 'cart.js': `export const steps = [\n${names.map((name) => `  ${name}(),\n`).join('')}];\n` });

  const { findings } = await reinsJson(repository, 'check');

  expect(findings.map(({ rule, line }) => [rule, line])).toEqual([3, 4, 5, 6].map((line) => ['ghost-symbol', line]));
  expect(readText(trace).match(/built-in: git grep/g)).toHaveLength(1);
});
