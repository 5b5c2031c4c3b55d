import { modulesWorthSummary, summarizeModule } from '../../src/engine/notes/module-summary';
import { confirmNote, noteNotices } from '../../src/engine/notes/problems';
import { recordPitfalls } from '../../src/engine/notes/record';
import { openProject } from '../../src/engine/project';
import { grantTrust, trustRequest } from '../../src/engine/setup/trust';
import { origin, pitfall } from '../memory/vault';
import { finish, makeProject, writes } from '../support/project';

const ledger = `| ID | Task | Module | Status |
|---|---|---|---|
| T1 | Round the cart's total | cart | Todo |
| T2 | Show the cart's total | cart | Todo |
`;
const files = { 'src/cart/total.js': 'export const total = (prices) => prices.length;\n' };

test('reins context lists what the generator is then shown, with no model and no trust', async () => {
  const project = await makeProject({ ledger, files });
  const { items, tokens } = await project.json('context', 'T1');
  const { prompt } = await project.json('context', 'T1', '--prompt');
  expect(items).toEqual([{ path: 'src/cart/total.js', kind: 'file', tokens, why: expect.any(String) }]);
  expect(project.model.requests).toEqual([]);

  await project.run('T1');
  expect(project.conversations('generator')[0].prompt).toContain(prompt.slice(prompt.indexOf('# Task T1')));
  expect(await project.reins('context', 'T9')).toMatchObject({ code: 2, stderr: expect.stringContaining('T9') });
});

test('what one agent learns, the next is told', async () => {
  const learned = { pitfalls: [pitfall('Cents must be integers', { files: ['src/cart/total.js'] })] };
  const generator = ({ task, turn }) => writes(turn, { [`src/${task}.txt`]: task }, task === 'T1' ? learned : {});
  const project = await makeProject({ ledger, files, generator });
  await project.run();
  const told = project.conversations('generator').map(({ prompt }) => prompt.includes('Cents must be integers'));
  expect(told).toEqual([false, true]);
});

test('the review names a few stale notes, and a person can say that one still holds', async () => {
  const { host, git, commit } = await makeProject({ ledger, files });
  const project = await openProject(host);
  const traps = [...'abcdefg'].map((letter) => pitfall(letter.repeat(5), { symptom: '', cause: '' }));
  await recordPitfalls(project, traps, origin('T0', { commit: git('rev-parse', 'HEAD'), files: ['src/cart'] }));
  commit({ 'src/cart/tax.js': '' });

  expect((await noteNotices(project)).at(-1).message.en).toContain('2 more');
  expect(await confirmNote(project, 'docs/pitfalls/aaaaa.md')).toBe('pitfalls/aaaaa.md');
  expect((await noteNotices(project)).at(-1).message.en).toContain('1 more');
  await expect(confirmNote(project, 'nothing')).rejects.toThrow('no note called nothing');
});

test("a module's summary is written by the cheap model, and again only when it is stale", async () => {
  const generator = ({ conversation }) =>
    finish({ summary: `Version ${conversation}.`, files: ['src/cart/', 'made/up'] });
  const { host, model, write, commit, read, json } = await makeProject({ ledger, files, generator });
  const project = await openProject(host);
  await grantTrust(project, (await trustRequest(project)).items);
  const summarize = () => summarizeModule(project, 'cart', new AbortController().signal);

  write({ 'docs/modules/Cart.md': '# Cart\n\nAsk Li before changing prices.\n' });
  expect(await summarize()).toEqual({ path: 'modules/Cart.md', written: true });
  commit({ 'src/other.js': '' });
  expect((await summarize()).written).toBe(false);
  commit({ 'src/cart/tax.js': '' });
  expect((await summarize()).written).toBe(true);

  expect(model.requests.map(({ body }) => body.model)).toEqual(Array(2).fill(expect.stringContaining('haiku')));
  expect(read('docs/modules/Cart.md')).toMatch(/files:\n {2}- src\/cart\n---[^]*Ask Li[^]*Version 2/);
  expect((await json('context', 'T1', '--prompt')).prompt).toContain('Version 2.');
});

test('only work that is not quick, in a large module, is worth a summary', async () => {
  const large = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`src/billing/part${at}.js`, '']));
  const project = await openProject((await makeProject({ files: { ...files, ...large } })).host);
  const task = (module, workflow) => ({ id: 'T1', title: 'Work', module, workflow, dependencies: [] });
  expect(await modulesWorthSummary(project, [task('billing'), task('cart', 'standard')])).toEqual([]);
  expect(await modulesWorthSummary(project, [task('计费', 'standard')])).toEqual(['计费']);
});
