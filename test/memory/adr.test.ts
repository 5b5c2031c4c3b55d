import { searchNotes } from '../../src/engine/notes/notes';
import { noteProblems } from '../../src/engine/notes/problems';
import { recordDecisions } from '../../src/engine/notes/record';
import { decision, makeVault, origin } from './vault';

const nygard = (number, title, status = 'Accepted') =>
  `# ${number}. ${title}\n\n## Status\n\n${status}\n\n## Context\n\nWhy.\n\n## Decision\n\n${title}.\n\n## Consequences\n\nSome.\n`;

test('two parallel tasks get the next two numbers, and the index links to both (scenario 32)', async () => {
  const { project, list, note } = await makeVault({ 'docs/adr/0007-use-redis.md': nygard(7, 'Use Redis') });
  await Promise.all([
    recordDecisions(project, [decision('Sign tokens (RS256)')], origin('T1', { commit: 'a'.repeat(40) })),
    recordDecisions(project, [decision('导出 用 CSV')], origin('T2')),
  ]);

  expect(list('adr')).toEqual(['0007-use-redis.md', '0008-sign-tokens-rs256.md', '0009-导出-用-csv.md', 'index.md']);
  expect(note('adr/index.md')).toContain('- [8. Sign tokens (RS256)](0008-sign-tokens-rs256.md) · Accepted');
  expect(note('adr/index.md')).toContain('- [9. 导出 用 CSV](0009-导出-用-csv.md) · Proposed');
});

test('ADRs that share a number are reported (scenario 32)', async () => {
  const { project } = await makeVault({
    'docs/adr/007-a.md': '# A',
    'docs/adr/0007-b.md': '# B',
    'docs/adr/8-c.md': '# C',
  });
  const problems = await noteProblems(project);
  expect(problems.map(({ kind }) => kind)).toEqual(['adr-clash']);
  expect(problems[0].message.en).toMatch(/0007-b\.md, adr\/007-a\.md/);
});

test('an ADR is proposed until its change lands, and is filed once however often it is recorded', async () => {
  const { project, list, note, write, git } = await makeVault();
  const [{ path }] = await recordDecisions(
    project,
    [decision('Use <b> & UTC')],
    origin('T1', { files: ['src/time.js'] }),
  );
  expect(note(path)).toMatch(/^---\nstatus: proposed\n[^]*task: T1\nfiles:\n {2}- src\/time\.js\n---\n/);

  write({
    [`docs/${path}`]: `${note(path).replace('Some context.', 'Some context.\n\nMy remark inside.')}\nMy remark below.\n`,
  });
  const landed = origin('T1', { commit: git('rev-parse', 'HEAD') });
  await recordDecisions(project, [decision('Use <b> & UTC', { decision: 'As revised.' })], landed);
  const accepted = note(path);
  await recordDecisions(project, [decision('Use <b> & UTC')], landed);

  expect(list('adr')).toHaveLength(2);
  expect(note(path)).toBe(accepted);
  for (const text of ['status: accepted', landed.commit, 'As revised.', 'My remark inside.', 'My remark below.']) {
    expect(accepted).toContain(text);
  }
});

test("a new ADR follows the vault's folder, numbering and headings, and adds to the person's index", async () => {
  const index = '# Log\r\n\r\n- [Eleven](ADR-011_old.md)\r\n';
  const { project, note } = await makeVault({
    'docs/architecture/decisions/README.md': index,
    'docs/architecture/decisions/adr-template.md': '# Title',
    'docs/architecture/decisions/ADR-011_old.md':
      '# ADR-011: Old\n\n## Context and Problem Statement\n\nx\n\n## Decision Outcome\n\ny\n\n### Consequences\n\nz\n',
  });
  const [{ path }] = await recordDecisions(project, [decision('Use queues')], origin('T1'));

  expect(path).toBe('architecture/decisions/ADR-012_use-queues.md');
  expect(note(path).match(/^#.*/gm)).toEqual([
    '# ADR-012: Use queues',
    '## Context and Problem Statement',
    '## Decision Outcome',
    '### Consequences',
  ]);
  const listed = note('architecture/decisions/README.md');
  expect(listed.startsWith(index)).toBe(true);
  expect(listed.match(/\(ADR-.*?\)/g)).toEqual(['(ADR-011_old.md)', '(ADR-012_use-queues.md)']);
  expect(listed).not.toMatch(/[^\r]\n/);
});

test("notes are written in the ledger's language, and are joined to their module's note", async () => {
  const { project, note } = await makeVault();
  const [{ path }] = await recordDecisions(
    project,
    [decision('用 CSV')],
    origin('T4', { language: 'zh', module: '导出 报表' }),
  );
  expect(note(path).match(/^#.*/gm)).toEqual(['# 0001. 用 CSV', '## 背景', '## 决策', '## 影响']);
  expect(note(path)).toContain('模块：[导出 报表](../modules/导出-报表.md)');
  expect(note('modules/导出-报表.md')).toContain('[0001. 用 CSV](../adr/0001-用-csv.md)');
});

test.each(['1', 'ADR-0001', 'use redis for sessions'])(
  'superseding "%s" takes effect when the change lands',
  async (name) => {
    const old = nygard(1, 'Use Redis for sessions');
    const { project, note, contextFor } = await makeVault({ 'docs/adr/0001-redis.md': old });
    const successor = [decision('Keep sessions in Postgres', { supersedes: name })];
    await recordDecisions(project, successor, origin('T1'));
    expect(note('adr/0001-redis.md')).toBe(old);

    await recordDecisions(project, successor, origin('T1', { commit: 'a'.repeat(40) }));
    expect(note('adr/0001-redis.md').startsWith(old)).toBe(true);
    expect(note('adr/0001-redis.md')).toContain(
      'Superseded by [2. Keep sessions in Postgres](0002-keep-sessions-in-postgres.md)',
    );
    expect((await searchNotes(project, 'sessions')).map(({ path }) => path)).toEqual([
      'adr/0002-keep-sessions-in-postgres.md',
    ]);
    expect((await contextFor('Expire Redis sessions')).paths).not.toContain('docs/adr/0001-redis.md');
  },
);

test.each([
  [nygard(1, 'Use Redis', 'Superseded by [2](0002-x.md)'), false],
  [nygard(1, 'Use Redis', 'Accepted\n\nSupersedes [0](0000-x.md)'), true],
  [nygard(1, 'Use Redis', '**Deprecated**'), false],
  ['\uFEFF---\r\nStatus: Superseded\r\n---\r\n# Use Redis\r\n', false],
  ['# Use Redis\n\n* Status: rejected\n', false],
  ['# Use Redis\n\n- **Status:** accepted\n', true],
  ['# 使用 Redis\n\n状态：已被 ADR-0002 取代\n', false],
  ['# 使用 Redis\n\n## 狀態\n\n已廢棄\n', false],
  ['# 使用 Redis\n\n状态：已接受（取代 ADR-0000）\n', true],
  ['---\n: [broken\n---\n# Use Redis\n', true],
])("a person's own way of giving a status is understood: %j", async (text, holds) => {
  const { project } = await makeVault({ 'docs/adr/0001-redis.md': text });
  expect(await searchNotes(project, 'redis')).toHaveLength(holds ? 1 : 0);
});
