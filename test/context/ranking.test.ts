import { makeVault } from '../memory/vault';

const filler = (lines) => Array.from({ length: lines }, (_, at) => `step(value, other${at % 7});\n`).join('');
const bystanders = Object.fromEntries(Array.from({ length: 8 }, (_, at) => [`src/part${at}.js`, filler(3)]));

/** The files differ only in what the test is about, and the one that should lose comes first by its path. */
async function firstFor(task, files) {
  const { contextFor } = await makeVault({ ...bystanders, ...files });
  return (await contextFor(task)).items[0];
}

test("a file with the task's words in one place beats one that has them far apart", async () => {
  const first = await firstFor('Coupon, expiry and refund', {
    'src/a.js': `refund();\n${filler(100)}expiry();\n${filler(100)}coupon();\n`,
    'src/b.js': `refund();\nexpiry();\ncoupon();\n${filler(200)}`,
  });
  expect(first.path).toBe('src/b.js');
});

test.each([
  ['Raise the upload retry limit', 'limit(retry, upload);', 'upload(retryLimit);'],
  ['退款金额不对', '// 金额，款金，退款', '// 退款金额'],
])('for %j, the same words in the same order count for more', async (task, scattered, inOrder) => {
  expect((await firstFor(task, { 'src/a.js': scattered, 'src/b.js': inOrder })).path).toBe('src/b.js');
});

test.each(['fix(editor): ', '[editor] ', 'editor: ', 'editor：'])(
  'a title that starts with %j leads to that part, not to one that it only mentions',
  async (scope) => {
    const first = await firstFor(`${scope}paste from the browser`, {
      'browser/main.js': 'paste();',
      'editor/main.js': 'paste();',
    });
    expect(first.path).toBe('editor/main.js');
  },
);

test('a word that most commit messages have counts for less than one that none has', async () => {
  const vault = await makeVault({ ...bystanders, 'src/a.js': 'checklist();', 'src/b.js': 'coupon();' });
  for (let count = 0; count < 8; count++) vault.commit({}, 'Checklist');
  expect((await vault.contextFor('Coupon, checklist')).paths[0]).toBe('src/b.js');
});

test('a file that is added, renamed or deleted is found, or no longer found, in the very next commit', async () => {
  const { contextFor, commit, git } = await makeVault({ ...bystanders, 'src/b.js': 'coupon();' });
  expect((await contextFor('Coupon')).paths).toEqual(['src/b.js']);
  git('mv', 'src/b.js', 'src/c.js');
  commit({});
  expect((await contextFor('Coupon')).paths).toEqual(['src/c.js']);
  git('rm', 'src/c.js');
  commit({ 'src/a.js': 'coupon(1);' });
  expect((await contextFor('Coupon')).paths).toEqual(['src/a.js']);
});

test('a file that only changed lately takes the place of a less likely one, but never an empty place', async () => {
  const pages = Array.from({ length: 40 }, (_, at) => [`site/page${at}.html`, 'coupon']);
  const rest = Array.from({ length: 80 }, (_, at) => [`site/rest${at}.html`, 'other']);
  const { contextFor, commit } = await makeVault({
    ...Object.fromEntries([...pages, ...rest]),
    'src/b.js': 'refund();',
  });
  commit({ 'src/a.js': 'work();' }, 'Begin');

  expect((await contextFor('Refund')).paths).toEqual(['src/b.js']);
  expect((await contextFor('Coupon')).items).toContainEqual(
    expect.objectContaining({ path: 'src/a.js', why: expect.objectContaining({ en: 'changed lately' }) }),
  );
});

test('what the last of many changed files imports is shown for that reason, and for no untrue one', async () => {
  const changed = Array.from({ length: 12 }, (_, at) => `src/part${at}.js`);
  const files = { ...Object.fromEntries(changed.map((path) => [path, ''])), 'src/part11.js': "import './clock.js';" };
  const { contextFor } = await makeVault({ ...files, 'src/clock.js': 'now();' });
  const { items } = await contextFor('Paint it blue', { changed });
  expect(items.at(-1)).toMatchObject({ path: 'src/clock.js', why: { en: 'imported by a likely file' } });
});

test.each([
  ['Expire the coupons of a step', "has the task's words: coupons, expire, step"],
  ['优惠券不对', "has the task's words: coupon"],
])('for %j, the reason names the words that were found, the most telling first', async (task, why) => {
  const first = await firstFor(task, { 'src/a.js': 'expired(1);', 'src/b.js': 'step(coupon, expired);' });
  expect(first).toMatchObject({ path: 'src/b.js', why: { en: why } });
});

test('a section of a long page is shown under its name, and not for one word of its heading', async () => {
  const section = (title, text) => `## ${title}\n\n${text}\n${'Some prose goes here.\n'.repeat(120)}\n`;
  const page = section('Request parsing', 'It was moved.') + section('Coupon expiry', 'It is a week.');
  const { contextFor } = await makeVault({ 'docs/guide.md': page });
  const notesFor = async (task) => (await contextFor(task)).items.filter(({ kind }) => kind === 'note');

  expect(await notesFor('Print each request in the daily log')).toEqual([]);
  expect(await notesFor('Lengthen the expiry of coupons')).toMatchObject([
    { why: { en: `the part "Coupon expiry"; has the task's words: coupons, expiry` } },
  ]);
});

test('the longest Chinese word decides the English', async () => {
  const first = await firstFor('请求体超过大小限制', {
    'src/a/request.js': 'size();',
    'src/b/body-limit.js': 'maxSize();',
  });
  expect(first.path).toBe('src/b/body-limit.js');
});
