import { archiveRows } from '../../src/ledger/editing/archive';
import { readLedger } from '../../src/ledger/read';
import { effectiveDependencies } from '../../src/schedule/graph';
import { table } from './support';

const PLAIN = table('ID | Task | Status', 'T1 | Schema | Todo', 'T2 | Import | Todo', 'T3 | Export | Todo');

/** Such as "T2<T1 T3<T1,T2". */
function edgesOf(note) {
  const ledger = readLedger(note);
  const edges = ledger.tasks.map(({ id }) => [id, effectiveDependencies(ledger, id).map((other) => other.id)] as const);
  return edges.flatMap(([id, others]) => (others.length > 0 ? `${id}<${others.toSorted()}` : [])).join(' ');
}

/** Three tasks with these extra columns, of which only T2 fills any. */
function withCells(headers, cells) {
  const blank = headers.replace(/[^|]+/g, ' ');
  const rows = [`T1 | Schema | Todo | ${blank}`, `T2 | Import | Todo | ${cells}`, `T3 | Export | Todo | ${blank}`];
  return table(`ID | Task | Status | ${headers}`, ...rows);
}

test.each([
  ['Depends on | Blocked by', 'T1 | T3', 'T2<T1,T3'],
  ['Waits on', 'T1', 'T2<T1'],
  ['前置作業', 'T1', 'T2<T1'],
  ['备注/依赖', 'T1', 'T2<T1'],
  ['Linked issues', 'is blocked by T1', 'T2<T1'],
  ['Deps | Notes', ' | Large. Blocked by T1', 'T2<T1'],
  ['Deps | Notes', ' | Must land before T3', 'T3<T2'],
  ['Deps | Notes', ' | Will be extended after T3', ''],
  ['Estimate | Deps', 'T1', 'T2<T1'],
  ['Deps', 'T1 (and T3)', 'T2<T1,T3'],
  ['Deps', 'T1（另需T3的接口）', 'T2<T1,T3'],
  ['Deps', '无（但要等 T1）', 'T2<T1'],
  ['Deps', 'T1 (the part that needs T3 is separate)', 'T2<T1'],
  ['Deps', 'nan', ''],
  ['Deps', '上一项', 'T2<T1'],
  ['Deps', 'All of the above, T3', 'T2<T1,T3'],
  ['Deps', 'Everything else', 'T2<T1,T3'],
  ['After step', 'T1', 'T2<T1'],
  ['Blockers', 'T1', 'T2<T1'],
  ['Base', 'T1', 'T2<T1'],
  ['阻塞项', 'T1', 'T2<T1'],
  ['Notes', 'Depends on schema being finished', 'T2<T1'],
  ['Notes', '⛔ T1', 'T2<T1'],
  ['Notes', 'Once merged, T3 can start', ''],
  ['Notes', 'once T1 is done', 'T2<T1'],
  ['Notes', 'T1、T3完成后开始', 'T2<T1,T3'],
  ['Notes', '需先完成 T1', 'T2<T1'],
  ['Notes', 'Needs T1, blocks T3', 'T2<T1 T3<T2'],
  ['Notes', 'Prerequisite for T3', 'T3<T2'],
  ['Notes', 'Must land before T3', 'T3<T2'],
  ['Notes', 'Not before T1', 'T2<T1'],
  ['Notes', 'Does not depend on T1; no longer blocked by T3', ''],
  ['Notes', '不再依赖 T1，无需等待 T3', ''],
  ['Notes', '见 T1 后端部分', ''],
  ['Notes', '相依於 T1、T3', 'T2<T1,T3'],
  ['Notes', 'Follows T1', 'T2<T1'],
  ['Notes', 'Follows T1 naming', ''],
  ['Notes', 'Send it before expiry. T3 covers SMS', ''],
  ['Notes', 'Needs a phone field, T3 adds the form', ''],
  ['Notes', 'Needs sign-off, T3', 'T2<T3'],
  ['Notes', 'T3 之后会用到', ''],
  ['Notes', 'Can be done before or after T1', ''],
  ['Notes', 'No need to wait for T1', ''],
  ['Notes', 'Needs the same columns as T1', ''],
  ['Notes', 'Needs T1, like T3', 'T2<T1'],
  ['Notes', '升級依賴，和 T1 無關', ''],
  ['Notes', 'Show a summary after export', ''],
  ['Notes', 'Large. After Export', 'T2<T3'],
  ['Notes', 'Pick this up once Schema is merged', 'T2<T1'],
])('under "%s", "%s" gives "%s"', (headers, cells, edges) => expect(edgesOf(withCells(headers, cells))).toBe(edges));

test.each([
  [table('Task | Depends on', 'T2 | T1', 'T3 Export | T1, T2'), 'T2<T1 T3<T1,T2'],
  [table('Task | Blocks', 'Schema | T2'), 'T2<T1'],
  [table('Package | Depends on', 'web | T1'), ''],
  [`## Example\n\n${table('Task | Depends on', 'T2 | T1')}`, ''],
  ['- T2 depends on T1. T3 is free.\n- **T3** is blocked by T2', 'T2<T1 T3<T2'],
  ['> 注意：T02 很急。\n> 注意：T2 依賴 T1。', 'T2<T1'],
  ['T2 (Import) and T3 both depend on T1.', 'T2<T1 T3<T1'],
  ['The release depends on T1.', ''],
  ['Example: T2 depends on T1.', ''],
  ['## Dependencies\n- T3: T1, T2\n## Owners\n- T2: T1', 'T3<T1,T2'],
  ['Order: T1 → T2, T3', 'T2<T1 T3<T1'],
  ['We renamed T1 → T2 last week.', ''],
  ['```mermaid\ngraph LR\n  T1[Schema] --> T2[Import]\n```\n\n```\nT2 --> T3\n```', 'T2<T1'],
  ['### T2: Import\n#### Plan\n- **Depends on**: T1\n### Notes\nDepends on: T3', 'T2<T1'],
  [`### T2 — Import\n${table('Field | Value', 'Depends on | T1', 'See | T3')}`, 'T2<T1'],
])('beside the table, %j gives "%s"', (text, edges) => expect(edgesOf(`${PLAIN}\n${text}\n`)).toBe(edges));

test.each([
  ['Give up after 1', ''],
  ['Tidy up after #1', '2<1'],
  ['Roof (after 1)', '2<1'],
  ['The roof depends on 1', '2<1'],
  ['超时等待支付', ''],
])('among numbered rows, the title "%s" gives "%s"', (title, edges) =>
  expect(edgesOf(table('# | Task | Status', '1 | 支付 | Todo', `2 | ${title} | Todo`))).toBe(edges),
);

test.each(['Prerequisite tasks', 'Dependency IDs', '依赖的任务', '前置任務編號', '相依項目'])(
  '"%s" is a dependency column',
  (header) => expect(readLedger(withCells(header, 'T1')).find('T2').dependsOn).toEqual(['T1']),
);

test('a table of dependencies that names no task holds the row', () => {
  const { problems } = readLedger(`${PLAIN}\n${table('Task | Depends on', 'T2 | T9')}`);
  expect(problems.map(({ message }) => message.en)).toEqual([expect.stringContaining('T2 depends on "T9"')]);
});

test('a heading’s dependency holds every row under it', () => {
  const later = table('ID | Task | Status', 'T4 | a | Todo', 'T5 | b | Todo');
  expect(edgesOf(`${PLAIN}\n## Phase 2 (after T1)\n${later}`)).toBe('T4<T1 T5<T1');
});

test('where a remark and the column disagree, the column is right', () => {
  const note = table(
    'ID | Task | Status | Deps | Notes',
    'T1 | a | Todo | | After T2, tidy up',
    'T2 | b | Todo | T1 | ',
  );
  expect(edgesOf(note)).toBe('T2<T1');
});

test('"Phase 1" is row 1 where the rows are phases, and "1.x" is all of 1.1, 1.2 and so on', () => {
  expect(edgesOf(table('Phase | What | Status | Deps', '1 | a | Todo | ', '2 | b | Todo | Phase 1'))).toBe('2<1');
  const note = table('ID | Task | Status | Deps', '1.1 | a | Todo | ', '1.2 | b | Todo | ', '2.1 | c | Todo | 1.x');
  expect(edgesOf(note)).toBe('2.1<1.1,1.2');
});

test('"同上" needs what the row above needs', () => {
  const note = table('ID | 任务 | 状态 | 依赖', 'T1 | a | 待办 | ', 'T2 | b | 待办 | T1', 'T3 | c | 待办 | 同上');
  expect(edgesOf(note)).toBe('T2<T1 T3<T1');
});

test('an id that starts with the word "task" is found at the end of a sentence', () => {
  const note = table('ID | Task | Status', 'TASK-1 | a | Todo', 'TASK-2 | Tidy up. Depends on TASK-1. | Todo');
  expect(edgesOf(note)).toBe('TASK-2<TASK-1');
});

describe('a dependency on a whole phase', () => {
  const HEADER = 'ID | Task | Status | Deps';
  const underHeadings = (names, cell, status = 'Todo') =>
    [[`T1 | a | ${status} | `, `T2 | b | ${status} | `], ['T3 | c | Todo | '], [`T4 | d | Todo | ${cell}`]]
      .map((rows, index) => `## ${names[index]}\n\n${table(HEADER, ...rows)}`)
      .join('\n');
  const PHASES = ['Phase 1: Base', '🚧 Phase 2', 'Phase 3'];
  const inColumn = (status) =>
    table(`Wave | ${HEADER}`, `1 | T1 | a | ${status} | `, ` | T2 | b | ${status} | `, '2 | T3 | c | Todo | Wave 1');

  test.each([
    [PHASES, 'Phase 1', 'T4<T1,T2'],
    [PHASES, 'Phase 1 & 2', 'T4<T1,T2,T3'],
    [['第一阶段：准备', '第二阶段', '第三阶段'], '阶段1完成', 'T4<T1,T2'],
    [['M1 基础', 'M2 核心', 'M3 发布'], 'M2 全部', 'T4<T3'],
  ])('under %j, "%s" gives "%s"', (names, cell, edges) => expect(edgesOf(underHeadings(names, cell))).toBe(edges));

  test('is read from a column too', () => expect(edgesOf(inColumn('Todo'))).toBe('T3<T1,T2'));

  test.each(['Phase 3', 'Phase 9'])("holds the row where it is the row's own or is not there: %s", (cell) => {
    expect(readLedger(underHeadings(PHASES, cell)).problems).toHaveLength(1);
  });

  test.each([underHeadings(PHASES, 'Phase 1', 'Done'), inColumn('Done')])('is met once that is archived', (note) => {
    const { text, archive } = archiveRows(readLedger(note));
    const { problems, needs } = readLedger(text, { archive });
    expect([problems, needs.flat()]).toEqual([[], []]);
  });
});

test('an edit of any cell that names a dependency is noticed by the next reading', () => {
  const before = withCells('Deps | Blocked by | Links', ' | - | see');
  for (const after of [before.replace('| - |', '| T1 |'), before.replace('see', 'needs T1')])
    expect(readLedger(after, { previous: readLedger(before) }).needs[1]).toEqual([0]);
});
