import { readdirSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { estimateTokens } from '../../src/context/tokens';
import { noteProblems } from '../../src/engine/notes/problems';
import { recordPitfalls } from '../../src/engine/notes/record';
import { indexCache, IndexCache } from '../../src/memory/index-cache';
import { makeVault, origin, pitfall } from '../memory/vault';
import { writeFiles } from '../support/scratch';

const many = (count, fileOf) => Object.fromEntries(Array.from({ length: count }, (_, index) => fileOf(index)));
const functions = (name, count) =>
  Array.from({ length: count }, (_, at) => `export function ${name}${at}(value) {\n  return value * ${at};\n}\n`).join(
    '\n',
  );

const SHOP = {
  'src/auth/token.js': `import { now } from '../clock.js';\nexport function refreshToken(login) {\n  return { login, at: now() };\n}\n`,
  'test/token.test.js': `import '../src/auth/token.js';\n`,
  'src/clock.js': `export const now = () => Date.now();\n${functions('tick', 20)}`,
  'src/report/export.js': 'export function toCsv(rows) {\n  return rows.join();\n}\n',
  'src/cart.js': 'export function total(prices) {\n  return prices.length;\n}\n',
};

test('a task gets the file to edit whole, its test, an outline of what it imports, and no padding', async () => {
  const { contextFor } = await makeVault(SHOP);
  const { items, paths, body } = await contextFor('Refresh the login token');
  expect(paths.toSorted()).toEqual(['src/auth/token.js', 'src/clock.js', 'test/token.test.js']);
  expect(items[0]).toMatchObject({ path: 'src/auth/token.js', kind: 'file' });
  expect(body).toContain(SHOP['src/auth/token.js']);
  expect(items.at(-1)).toMatchObject({
    path: 'src/clock.js',
    kind: 'outline',
    why: { en: 'imported by a likely file' },
  });
  expect(body).not.toContain('return value');
});

test.each([
  ['购物车的合计不对', 'src/cart.js'],
  ['購物車', 'src/cart.js'],
  ['Quote commas in toCsv', 'src/report/export.js'],
  ['修改src/clock.js的注释', 'src/clock.js'],
  ['Tidy src\\report\\export.js.', 'src/report/export.js'],
  [{ title: 'Tidy up', module: 'auth' }, 'src/auth/token.js'],
  [
    { title: 'Go on', dependencies: [{ id: 'T0', title: 'Earlier', files: ['src/cart.js', 'gone.js'] }] },
    'src/cart.js',
  ],
])('%j leads to %s', async (task, file) => {
  const { contextFor } = await makeVault(SHOP);
  expect((await contextFor(task)).paths[0]).toBe(file);
});

test('history leads from words that no file has, and to the files that change together', async () => {
  const { contextFor, commit } = await makeVault(SHOP);
  commit({ 'src/cart.js': '// a\n', 'src/clock.js': '// a\n' }, '满减活动');
  commit({}, 'An empty commit');
  commit({ 'src/cart.js': '// b\n', 'src/clock.js': '// b\n' }, '.');
  expect((await contextFor('调整满减门槛')).paths.toSorted()).toEqual(['src/cart.js', 'src/clock.js']);
  expect((await contextFor('Tidy the cart')).paths).toEqual(['src/cart.js', 'src/clock.js']);
});

test('a task that matches nothing gets a map of the repository and no more', async () => {
  const { contextFor } = await makeVault(SHOP);
  const { items, body } = await contextFor('Paint it blue');
  expect(items.map(({ kind }) => kind)).toEqual(['layout']);
  expect(body).toContain('src/cart.js');
});

test('a word that every file has brings in none of them', async () => {
  const { contextFor } = await makeVault({ ...SHOP, ...many(40, (at) => [`src/part${at}.js`, functions('step', 1)]) });
  expect((await contextFor('Return a function for the cart')).paths).toEqual(['src/cart.js']);
  expect((await contextFor('Return a blue function')).paths).toEqual(['.']);
});

test('a file that is named without its extension comes first, and whole', async () => {
  const { contextFor } = await makeVault({ ...SHOP, 'README.markdown': 'A shop.\n'.repeat(100) });
  const { items } = await contextFor('Mention refreshToken in the README');
  expect(items[0]).toMatchObject({ path: 'README.markdown', kind: 'file' });
});

test("the word before README says which, and a changelog's words lead nowhere", async () => {
  const readmes = ['README.md', 'packages/core/README.md', 'packages/prompts/README.md'].map((name) => [name, name]);
  const { contextFor } = await makeVault({ ...Object.fromEntries(readmes), 'CHANGELOG.md': 'List exported prompts.' });
  const { paths } = await contextFor('List all exported prompts in the core README');
  expect(paths[0]).toBe('packages/core/README.md');
  expect(paths).not.toContain('CHANGELOG.md');
});

test('a line that has what the task quotes is shown, even of a file that is not shown whole', async () => {
  const text = `${functions('left', 100)}\nconst plain = words.replace(',', '');\n${functions('right', 100)}`;
  const { contextFor } = await makeVault({ 'src/big.js': text });
  const { body } = await contextFor('Use replaceAll in place of words.replace(', { budgetTokens: 600 });
  expect(body).toContain("401: const plain = words.replace(',', '');");
});

test('of a large file, only the outline and the lines that matter are shown', async () => {
  const text = `${functions('left', 250)}\nexport function applyDiscount(price) {\n  return price - 1;\n}\n${functions('right', 250)}`;
  const { contextFor } = await makeVault({ 'src/big.js': text });
  const { items, body } = await contextFor('Fix applyDiscount');
  expect(items[0].kind).toBe('excerpt');
  expect(body).toContain('  return price - 1;');
  expect(body.length).toBeLessThan(text.length / 8);
});

test.each([0, 300, 2_000, 30_000, 500_000])(
  'a budget of %i tokens and the limit of 30 files both hold',
  async (budgetTokens) => {
    const { contextFor } = await makeVault({
      ...many(60, (at) => [`src/invoice${at}.js`, `// invoice\n${functions('invoice_', 150)}`]),
      ...many(30, (at) => [`docs/pitfalls/${at}.md`, `# Invoice trap ${at}\n${'发票很麻烦。'.repeat(300)}`]),
      'docs/conventions.md': 'Be brief.\n'.repeat(3000),
    });
    const changed = Array.from({ length: 60 }, (_, at) => `src/invoice${at}.js`);
    const { prefix, body, items } = await contextFor('Round the invoice', { budgetTokens, changed });
    expect(estimateTokens(prefix + body)).toBeLessThanOrEqual(Math.min(budgetTokens, 80_000));
    expect(items.length).toBeLessThanOrEqual(30);
    expect(items.length > 0).toBe(budgetTokens > 0);
  },
);

test('conventions, AGENTS.md and CLAUDE.md are the same prefix for every task, each text once', async () => {
  const { contextFor, write } = await makeVault({
    ...SHOP,
    'AGENTS.md': 'Use tabs for tokens.',
    'CLAUDE.md': '@AGENTS.md\n',
  });
  write({ 'docs/conventions.md': 'Not yet committed.' });
  const [first, second] = [await contextFor('Refresh the token'), await contextFor('Total the cart')];
  expect(first.prefix).toBe(
    '# Project conventions\n## docs/conventions.md\nNot yet committed.\n\n## AGENTS.md\nUse tabs for tokens.',
  );
  expect(second.prefix).toBe(first.prefix);
  expect(first.body).not.toContain('Use tabs');
});

test('the ledger and secret, generated, binary or ignored files are never shown', async () => {
  const unfit = ['.env', 'certs/token.pem', 'dist/token.js', 'package-lock.json', 'ignored/token.js'];
  const { contextFor } = await makeVault({
    ...SHOP,
    ...Object.fromEntries(unfit.map((name) => [name, 'refresh login token'])),
    'token.bin': 'token\0',
    '.gitignore': 'ignored/',
  });
  const { paths } = await contextFor('Refresh the login token in dist/token.js and .env');
  expect(paths.toSorted()).toEqual(['src/auth/token.js', 'src/clock.js', 'test/token.test.js']);
});

test('of 200 pitfalls, the prompt has those that matter, and the project-wide ADR (scenario 34)', async () => {
  const { contextFor, project, list } = await makeVault({
    ...SHOP,
    ...many(198, (at) => [
      `docs/pitfalls/${at}.md`,
      `---\nfiles: [src/part${at}.js]\n---\n# Widget ${at} leaks\nFix the refresh of widget ${at}.`,
    ]),
    'docs/pitfalls/skew.md': '---\nfiles: [src/auth/]\n---\n# Clocks drift\nAllow a minute.',
    'docs/pitfalls/race.md': '# Two logins race for one token\nTake a lock. See [[Locking|the rules]].',
    'docs/design/Locking.md': 'Always in alphabetical order.',
    'docs/adr/0001-utc.md': '# Store times in UTC\n',
    'docs/adr/0002-csv.md': '---\nfiles: [src/report/export.js]\n---\n# Commas separate\n',
  });
  const { paths, body } = await contextFor('Fix the refresh of the login token in src/auth');
  expect(paths.filter((name) => name.startsWith('docs/')).toSorted()).toEqual([
    'docs/adr/0001-utc.md',
    'docs/design/Locking.md',
    'docs/pitfalls/race.md',
    'docs/pitfalls/skew.md',
  ]);
  expect(estimateTokens(body)).toBeLessThan(1000);

  await recordPitfalls(project, [pitfall('Clocks drift')], origin('T1'));
  expect(list('pitfalls')).toHaveLength(200);
});

test('a note is flagged in the prompt and the review once its files change, until it is met again', async () => {
  const { contextFor, project, git, commit } = await makeVault(SHOP);
  const trap = [pitfall('Totals need rounding', { files: ['src/cart.js', '../outside', 'never/was.js'] })];
  await recordPitfalls(project, trap, origin('T1', { commit: git('rev-parse', 'HEAD') }));
  commit({ 'src/clock.js': '// other\n' });
  expect((await contextFor('Cart totals')).body).toContain('totals-need-rounding.md\n');
  expect(await noteProblems(project)).toEqual([]);

  const changed = commit({ 'src/cart.js': '// total\n' });
  expect((await contextFor('Cart totals')).body).toContain('(may be stale: src/cart.js changed');
  expect(await noteProblems(project)).toMatchObject([{ kind: 'stale-note', files: ['src/cart.js'] }]);

  await recordPitfalls(project, trap, origin('T2', { commit: changed }));
  expect(await noteProblems(project)).toEqual([]);
});

test('a long ADR keeps its decision, and a ledger outside the vault is not shown as code', async () => {
  const { contextFor } = await makeVault({
    ...SHOP,
    'docs/reins.md': '---\nledger: ../TODO.md\ngates: {}\n---\n',
    'docs/tasks.md': '',
    'TODO.md': '| ID | Task | Status |\n|---|---|---|\n| T1 | Total the cart | todo |\n',
    'docs/adr/0001-money.md': `# Money\n\n## Context\n\n${'It is a long story.\n'.repeat(900)}\n## Decision\n\nCount cents.\n`,
  });
  const { paths, body } = await contextFor('Total the cart');
  expect(paths).toEqual(['src/cart.js', 'docs/adr/0001-money.md']);
  expect(body).toContain('Count cents.');
  expect(estimateTokens(body)).toBeLessThan(800);
});

test('a task is told what the tasks that it builds on learned', async () => {
  const { contextFor, project } = await makeVault(SHOP);
  await recordPitfalls(project, [pitfall('Zebras bolt')], origin('T0'));
  const dependencies = [{ id: 'T0', title: 'Earlier', files: [] }];
  expect((await contextFor({ title: 'Total the cart', dependencies })).body).toContain('Zebras bolt');
  expect((await contextFor('Total the cart')).body).not.toContain('Zebras bolt');
});

test('the index follows commits and notes as they change', async () => {
  const { contextFor, commit, write } = await makeVault(SHOP);
  await contextFor('Zebra stripes');
  commit({ 'src/cart.js': '// zebra\n' });
  write({ 'docs/pitfalls/z.md': '# Zebra stripes shift\n' });
  expect((await contextFor('Zebra stripes')).paths).toEqual(['src/cart.js', 'docs/pitfalls/z.md']);
});

test('a new process works out only what changed, what was damaged included, and old entries do not pile up', async () => {
  const { stateDir } = (await makeVault()).project.repository;
  const asked = [];
  const compute = async (keys) => {
    asked.push(...keys);
    return keys.map((key) => [key, { facts: key, fields: [Uint32Array.of(key.length, 7)] }]);
  };
  await indexCache(stateDir, 'trial').get(['a', 'bb'], compute);
  const folder = path.join(stateDir, 'index', readdirSync(path.join(stateDir, 'index'))[0]);
  const [segment] = readdirSync(folder);

  const [entry] = await new IndexCache(folder).get(['bb', 'c'], compute);
  expect([entry.facts, ...entry.fields[0]]).toEqual(['bb', 2, 7]);
  truncateSync(path.join(folder, segment), 30);
  const cache = new IndexCache(folder);
  await cache.get(['bb', 'c'], compute);
  expect(asked).toEqual(['a', 'bb', 'c', 'bb']);

  for (let round = 0; round < 100; round++) await cache.get([`key ${round}`], compute);
  expect(readdirSync(folder).length).toBeLessThan(50);
});

test('the index of an earlier release is removed, and that of a later one is left', async () => {
  const { stateDir } = (await makeVault()).project.repository;
  writeFiles(stateDir, { 'index/trial-1/segment': 'old', 'index/trial-999/segment': 'new' });

  await indexCache(stateDir, 'trial').get([], async () => []);

  expect(readdirSync(path.join(stateDir, 'index'))).toEqual(['trial-999']);
});
