import { changedSinceNoted } from '../../src/context/staleness';
import { makeVault } from '../memory/vault';
import { reinsJson } from '../support/cli';
import { makeProject, writes } from '../support/project';
import { makeRepository } from '../support/repository';
import { scratchFolder, writeFiles } from '../support/scratch';

const steps = (count) =>
  Array.from(
    { length: count },
    (_, n) => `export function step${n}(a) {\n${`  a += ${n};\n`.repeat(16)}  return a;\n}\n`,
  );

test("a folder's AGENTS.md is shown for the files under it alone, and stays out of the cached prefix", async () => {
  const vault = await makeVault({
    'AGENTS.md': 'Use tabs.\n',
    'packages/AGENTS.md': 'Packages are published.\n',
    'packages/billing/AGENTS.md': 'Money is in cents.\n',
    'packages/billing/CLAUDE.md': '@AGENTS.md\n',
    'packages/billing/src/invoice.js': 'export function invoiceTotal() {}\n',
    'packages/web/AGENTS.md': 'Round the invoice total on the page.\n',
    'packages/web/menu.js': 'export const menu = [];\n',
  });
  const context = await vault.contextFor('Round invoiceTotal');

  expect(context.paths.filter((path) => path.endsWith('.md'))).toEqual([
    'AGENTS.md',
    'packages/AGENTS.md',
    'packages/billing/AGENTS.md',
  ]);
  expect(context.body).toContain('Money is in cents.');
  expect(context.prefix).toBe((await vault.contextFor('Sort the menu')).prefix);
});

test('in a vault at the root, the README is a file to edit and the changelog is no note', async () => {
  const repository = makeRepository({
    'reins.md': '---\nledger: tasks.md\ngates: {}\n---\n',
    'tasks.md': '| ID | Task | Status |\n|---|---|---|\n| T1 | Mention coupons in the README | todo |\n',
    'README.md': '# Shop\n\nInstall it.\n',
    'CHANGELOG.md': '# Changes\n\n- Mention coupons\n',
  });
  const { items } = await reinsJson(repository, 'context', 'T1');
  expect(items.filter(({ kind }) => kind !== 'layout')).toMatchObject([{ path: 'README.md', kind: 'file' }]);
});

test('committed files of credentials stay out, even where the task names them', async () => {
  const names = ['config/secrets.yml', 'credentials.json', 'deploy/prod.env', 'infra/prod.tfvars', '.netrc'];
  const vault = await makeVault({
    ...Object.fromEntries(names.map((name) => [name, 'session: open sesame\n'])),
    'src/credentials.js': 'export const session = 1;\n',
  });
  expect((await vault.contextFor(`Read the session from ${names.join(' ')}`)).paths).toEqual(['src/credentials.js']);
});

test('a commit that follows a known one gets the context that a full reading of history gives', async () => {
  const files = { 'src/a.js': 'export const a = 1;\n', 'src/b.js': 'export const b = 1;\n' };
  const vault = await makeVault(files);
  await vault.contextFor('Refresh the login token');
  vault.commit({ 'src/b.js': 'export const b = 2;\n' }, 'Refresh the login token sooner');

  const { items } = await vault.contextFor('Refresh the login token');
  const fresh = await reinsJson(vault, 'context', 'T1');
  expect(items).toMatchObject([{ path: 'src/b.js', why: { en: 'changed by similar commits' } }]);
  expect(fresh.items).toMatchObject([{ path: 'src/b.js', why: 'changed by similar commits' }]);
});

test('of a 2,000-line file, the evaluator is shown the whole function that changed', async () => {
  const before = steps(105).join('');
  const project = await makeProject({
    files: { 'src/steps.js': before },
    generator: ({ turn }) => writes(turn, { 'src/steps.js': before.replace('a += 70;', 'a -= 70;') }),
  });
  await project.run();

  const [{ prompt }] = project.conversations('evaluator');
  expect(prompt).toContain(`export function step70(a) {\n  a -= 70;\n${'  a += 70;\n'.repeat(15)}  return a;\n}`);
  expect(prompt).not.toContain('a += 20;');
});

test("with the vault outside the repository, the repository's own docs are files like any other", async () => {
  const docs = scratchFolder();
  writeFiles(docs, { 'reins.md': '---\nledger: tasks.md\ngates: {}\n---\n' });
  const { contextFor } = await makeVault({ 'docs/coupons.md': 'Coupons expire.\n' }, { docs });
  expect((await contextFor('Say when coupons expire')).items[0]).toMatchObject({
    path: 'docs/coupons.md',
    kind: 'file',
  });
});

test('among hundreds of notes, those whose files or folders changed are the stale ones', async () => {
  const { project, git, commit } = await makeVault({ 'src/a.js': '1', 'src/b.js': '1', 'lib/c.js': '1' });
  const files = ['src/a.js', 'src/b.js', 'src', 'lib', 'never/was.js'];
  const notesAt = (at) => Array.from({ length: 200 }, () => ({ commit: at, files }));
  const notes = [...notesAt(git('rev-parse', 'HEAD')), ...notesAt('0123abc')];
  const changed = await changedSinceNoted(project.repository, commit({ 'src/a.js': '2' }), notes);
  expect(changed).toEqual([...Array(200).fill(['src/a.js', 'src']), ...Array(200).fill([])]);
});
