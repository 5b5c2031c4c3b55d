import { addColumns } from '../../src/ledger/editing/add-columns';
import { addRows, splitRowInto } from '../../src/ledger/editing/add-rows';
import { archiveRows } from '../../src/ledger/editing/archive';
import { datedCell } from '../../src/ledger/editing/dates';
import { addToCell, giveToAgent } from '../../src/ledger/editing/set-cells';
import { parseStatus, setStatuses } from '../../src/ledger/editing/set-status';
import { KNOWN_STATUSES, statusWords } from '../../src/ledger/editing/spelling';
import { readLedger } from '../../src/ledger/read';
import { graphOf } from '../../src/schedule/graph';
import { schedule } from '../../src/schedule/schedule';
import { caseNames, readCase, table } from './support';

const NOW = new Date(2026, 2, 5, 14, 7, 9);
const set = (text, id, status) => setStatuses(readLedger(text), [{ id, status }], NOW);
const add = (text, task) => addRows(readLedger(text), [task], NOW).text;
const gist = ({ id, title, status, dependsOn }) => ({ id, title, status, dependsOn });

describe('setting a status', () => {
  test('changes that cell alone, and nothing if it is set already (2)', () => {
    const note = 'Before.\n\n|ID |  Task|Status   | Mood |\n|-|-|-|-|\n|  t-7 | Sign in |   todo  |odd|\n\nAfter.';
    expect(set(note, 'T-7', 'running')).toBe(note.replace('todo', 'in progress'));
    expect(set(note, 't-7', 'todo')).toBe(note);
  });

  test.each([
    ['LF', ['\n'], '\n'],
    ['CRLF', ['\r\n'], '\r\n'],
    ['both', ['\n', '\r\n'], '\n'],
    ['no final line end', ['\n'], ''],
  ])('each line keeps its ending: %s (3)', (_name, ends, last) => {
    const lines =
      `\uFEFF---\nstatus: x\n---\n${table('ID | Task | Status', 'T1 | a | Done', 'T2 | b | Doing', 'T3 | c | Todo')}`
        .trimEnd()
        .split('\n');
    const note = lines
      .map((line, index) => line + (index === lines.length - 1 ? last : ends[index % ends.length]))
      .join('');
    expect(readLedger(note).tasks.map(({ status }) => status)).toEqual(['done', 'running', 'todo']);
    expect(set(note, 'T3', 'done')).toBe(note.replace('Todo', 'Done'));
    expect(add(note, { title: 'd' })).toBe(last ? `${note}| T4 | d | Todo |${last}` : `${note}\n| T4 | d | Todo |`);
  });

  test.each([
    ['Status', 'Migrated', 'Not migrated', 'done', 'Migrated'],
    ['Status', 'Live', 'Todo', 'done', 'Done'],
    ['状态', '调试中', '未开始', 'running', '进行中'],
    ['状态', '已完成', '排查中', 'done', '已完成'],
    ['是否完成', '√', '×', 'done', '√'],
  ])('under "%s", beside "%s", "%s" set to %s is "%s"', (header, other, cell, status, expected) => {
    const note = (last) => table(`ID | Task | ${header}`, `T1 | a | ${other}`, `T2 | b | ${last}`);
    expect(set(note(cell), 'T2', status)).toBe(note(expected));
  });

  test('keeps aligned pipes aligned, wide characters included', () => {
    const note =
      '| ID  | 任务 | 状态       |\n| --- | ---- | ---------- |\n| T1  | 登录 | 待人工确认 |\n| T2  | 登出 | 待办       |\n';
    expect(set(note, 'T2', 'done')).toBe(note.replace('待办       ', '已完成     '));
    expect(add(note, { title: 'ab' })).toBe(`${note}| T3  | ab   | 待办       |\n`);
  });

  test.each([
    [['Complete (2025-03-04)', 'Pending'], 'done', 'Complete'],
    [['Merged', 'Done', 'Todo'], 'done', 'Done'],
    [['DONE', 'TODO'], 'running', 'IN_PROGRESS'],
    [['in-progress', 'todo'], 'review', 'needs-review'],
    [['Not Started', 'Done'], 'running', 'In Progress'],
    [['✅ 已完成', '⬜ 未开始'], 'running', '🔄 进行中'],
    [['進行中', '待辦'], 'review', '待人工確認'],
    [['**Done**', '**Todo**'], 'blocked', '**Blocked**'],
    [['✅', '⬜'], 'review', '👀'],
    [['[x]', '[ ]'], 'running', '[~]'],
    [['#done', '#todo'], 'running', '#in-progress'],
    [['[[Done]]', '[[Todo]]'], 'blocked', '[[Blocked]]'],
    [['✅ 已合并', '⬜ 待办'], 'done', '✅ 已完成'],
    [['[Done](pull/1)', 'Todo'], 'done', 'Done'],
    [['Partially done', 'Todo'], 'running', 'In progress'],
  ])('beside %j, %s is written %s', (cells, status, written) => {
    const note = table('ID | Task | Status', ...cells.map((cell, index) => `T${index} | a | ${cell}`));
    expect(
      set(note, `T${cells.length - 1}`, status)
        .split('\n')
        .at(-2),
    ).toBe(`| T${cells.length - 1} | a | ${written} |`);
  });

  test.each([
    ['Todo (use v2, see [spec](spec.md))', 'done', 'Done (use v2, see [spec](spec.md))'],
    ['Todo (after T0)', 'blocked', 'Blocked (after T0)'],
    ['Todo<br>ask Kim', 'done', 'Done<br>ask Kim'],
    ['Todo <!-- 55 -->', 'done', 'Done <!-- 55 -->'],
    ['Todo[^1]', 'done', 'Done[^1]'],
    ['~~Blocked~~ Todo', 'done', '~~Blocked~~ Done'],
    ['In review [#41](pull/41)', 'done', 'Done [#41](pull/41)'],
    ['Blocked (waiting for T0)', 'todo', 'Todo (waiting for T0)'],
    ['Blocked: waiting on legal', 'todo', 'Todo ~~Blocked: waiting on legal~~'],
    ['Blocked on vendor', 'done', 'Done ~~Blocked on vendor~~'],
    ['Backend in progress', 'done', 'Done ~~Backend in progress~~'],
    ['见群聊', 'done', 'Done ~~见群聊~~'],
    ['Done, awaiting review', 'done', 'Done'],
    ['80% done', 'done', 'Done'],
    ['dnoe', 'done', 'Done'],
  ])('loses no text: "%s", set to %s, is "%s"', (cell, status, written) => {
    const note = (text) => table('ID | Task | Status', 'T0 | a | Done', 'T1 | b | Todo', `T2 | c | ${text}`);
    expect(set(note(cell), 'T2', status)).toBe(note(written));
  });

  test('a cell that outgrew its column goes back to its width', () => {
    const note = '| ID | Task   | Status |\n|---|---|---|\n| T1 | a      | Todo   |\n';
    expect(set(set(note, 'T1', 'running'), 'T1', 'todo')).toBe(note);
  });

  test('takes the ledger’s own words, and refuses others with the choices', () => {
    const ledger = readLedger(readCase('07-renwu-column-is-id'));
    expect(parseStatus(ledger, '已合并').status).toBe('done');
    expect(statusWords(ledger).review).toBe('👀 待验收');
    expect(() => parseStatus(ledger, 'dnoe')).toThrow(/not a status.*待验收/);
  });

  test('under status headings, moves the row or else marks it', () => {
    const note = `## Todo\n\n${table('ID | Task', 'T2 | b', 'T3 | c')}\n## Done\n\n${table('ID | Task', 'T1 | a')}`;
    const running = set(note, 'T2', 'running');
    expect(running).toBe(note.replace('| b |', '| 🔄 b |'));
    expect(set(running, 'T2', 'todo')).toBe(note);
    expect(set(running, 'T2', 'done')).toBe(`${note.replace('| T2 | b |\n', '')}| T2 | b |\n`);
  });

  test('refuses a row with a missing cell and a mistyped status, whose id stays taken (5)', () => {
    const note = table('ID | Task | Status | Owner', 'T1 | a | Todo | Agent', 'T2 | b | dnoe');
    expect(() => set(note, 'T2', 'done')).toThrow(/Line 4: .*"dnoe".*3 cells/);
    expect(add(note, { title: 'c' })).toBe(`${note}| T3 | c | Todo | Agent |\n`);
  });

  test('refuses a repeated id, but takes the row’s title (6)', () => {
    const note = table('ID | Task | Status', 'T1 | Ours | Todo', 'T1 | Theirs | Todo');
    expect(() => set(note, 'T1', 'done')).toThrow('duplicate');
    expect(set(note, 'Theirs', 'done')).toBe(note.replace('Theirs | Todo', 'Theirs | Done'));
  });
});

test.each([
  ['2024-03-15', [], '2026-03-05'],
  ['2024/5/6', [], '2026/3/5'],
  ['2024/11/16', ['2024/1/2'], '2026/3/5'],
  ['2024年3月15日', [], '2026年3月5日'],
  ['3月15日', [], '3月5日'],
  ['06-02', [], '03-05'],
  ['20240315', [], '20260305'],
  ['15.03.2024', [], '05.03.2026'],
  ['01/02/2024', ['25/02/2024'], '05/03/2026'],
  ['01/02/2024', ['02/25/2024'], '03/05/2026'],
  ['01/02/2024', [], '2026-03-05'],
  ['Jan 15th, 2024', [], 'Mar 5th, 2026'],
  ['15 January 2024', [], '5 March 2026'],
  ['2024-03-15 09:30 by Kim', [], '2026-03-05 14:07 by Kim'],
  ['2024-03-15 9:30 AM', [], '2026-03-05 2:07 PM'],
  ['—', ['[[2024-03-15]]'], '[[2026-03-05]]'],
  ['', [], '2026-03-05'],
  ['before the demo', [], '2026-03-05 (before the demo)'],
  ['2026-04-01', [], '2026-04-01'],
  ['Apr 1, 2026', [], 'Apr 1, 2026'],
])('the date "%s", in a column with %j, becomes "%s"', (cell, column, expected) => {
  expect(datedCell(cell, column, NOW)).toBe(expected);
});

describe('adding rows', () => {
  test.each([
    ['01-seed-table', '| T004 | New | 待办 | Agent | 2026-03-05 |'],
    ['07-renwu-column-is-id', '| **PET-06** | New | - | ⬜ 待办 | Agent | 2026-03-05 |'],
    ['10-legend-risk-release', '| AG-5 | New | Todo | Agent | |\n\n## Risks'],
    ['11-table-per-phase', '| P2-05 | TODO | New | | |'],
    ['17-checkbox-no-id', '| [ ] | New | 03-05 | |'],
    ['18-no-title-column', '| WB-DOC-002 New | Backlog | n/a | 2026-03-05 |'],
    ['19-group-rows', '| 3.2 | New | 未完成 | | AI |\n| | | | | |'],
    ['21-crlf-bom', '| T005 | New | 待办 | Agent | 2026/03/05 | |\r\n'],
    ['22-callout', '> | A-5 | New | Open | | |'],
    ['25-id-inside-title-with-log', '| T2.4 New | Agent | 无 | 未开始 |'],
  ])('follows the style of %s', (name, row) => expect(add(readCase(name), { title: 'New' })).toContain(row));

  test('a link stays a link, with its pipe escaped; other markup stays text (4)', () => {
    const note = add(table('ID | Task | Status'), { title: 'See [[auth|sign-in]] <img src=x> ![[a]]' });
    expect(note).toContain('| T001 | See [[auth\\|sign-in]] &lt;img src=x> !\\[\\[a\\]\\] | Todo |');
    expect(readLedger(note).tasks[0].links).toEqual(['auth']);
  });

  test('text and dependencies with no column of their own are kept', () => {
    const tasks = [
      { title: 'Schema' },
      { title: 'Export', description: 'As CSV', acceptance: 'Opens', dependsOn: ['Schema', 'T001'] },
    ];
    const ledger = readLedger(addRows(readLedger(readCase('01-seed-table')), tasks, NOW).text);
    expect(ledger.find('T005')).toMatchObject({
      title: expect.stringMatching(/^Export\nAs CSV\n验收：Opens/),
      dependsOn: ['T004', 'T001'],
    });
  });

  test('a person’s row is not dispatched, even with no owner column', () => {
    const note = add(table('ID | Task | Status'), { title: 'Sign the contract', owner: 'person' });
    expect(schedule(readLedger(note)).ready).toEqual([]);
  });

  test('an agent’s row goes to no table that is for people, and has no doubtful owner', () => {
    const [agents, manual] = [
      table('ID | Task | Status', 'T1 | a | Todo'),
      table('ID | Task | Status', 'T2 | b | Todo'),
    ];
    expect(add(`${agents}\n## Manual steps\n${manual}`, { title: 'c' })).toContain(`${agents}| T3 | c | Todo |`);
    const doubtful = table('ID | Task | Status | Owner', 'T1 | a | Todo | Agent?');
    expect(add(doubtful, { title: 'b' })).toBe(`${doubtful}| T2 | b | Todo | Agent |\n`);
  });

  test('under a blank header, rows and columns are added to the real one', () => {
    const note = table(' |  | ', 'ID | Task | Status');
    expect(add(note, { title: 'a' })).toBe(`${note}| T001 | a | Todo |\n`);
    const lines = addColumns(readLedger(note), ['notes'], []).trimEnd().split('\n');
    expect(lines.map((line) => line.split('|').length)).toEqual([6, 6, 6]);
  });

  test('a blank title is refused, and so is a taken one where there are no ids', () => {
    expect(() => add(table('ID | Task | Status'), { title: ' ' })).toThrow('needs a title');
    expect(() => add(readCase('26-deps-by-title'), { title: 'episode feed' })).toThrow('already');
  });
});

describe.each(caseNames())('any edit of %s', (name) => {
  const ledger = readLedger(readCase(name));
  const sound = ledger.tasks.filter((_, position) => !ledger.faults.has(position));

  test('can give each row each status, and changes no other line', () => {
    for (const { id, line } of sound) {
      for (const status of KNOWN_STATUSES) {
        const after = readLedger(setStatuses(ledger, [{ id, status }], NOW));
        expect(after.tasks.map(gist)).toEqual(
          ledger.tasks.map((task) => gist(task.id === id ? { ...task, status } : task)),
        );
        expect(after.lines.toSpliced(line - 1, 1)).toEqual(ledger.lines.toSpliced(line - 1, 1));
      }
    }
  });

  test('can split a task, which then waits for its parts', () => {
    const parent = sound.at(-1);
    const parts = [{ title: 'First half' }, { title: 'Second half', dependsOn: ['First half'] }];
    const { text, ids } = splitRowInto(ledger, parent.id, parts, NOW);
    const after = readLedger(text);
    expect(after.find(parent.id).dependsOn).toEqual(expect.arrayContaining([...parent.dependsOn, ...ids]));
    expect(after.find(ids[1])).toMatchObject({
      status: 'todo',
      forAgent: true,
      dependsOn: [...parent.dependsOn, ids[0]],
    });
    expect(after.problems).toHaveLength(ledger.problems.length);
  });

  test('can add columns, which changes no task and can then be filled', () => {
    const after = readLedger(
      addColumns(ledger, ['description', 'dependsOn', 'acceptance', 'owner'], graphOf(ledger).needs),
    );
    expect(after.tasks.map(gist)).toEqual(ledger.tasks.map(gist));
    expect(schedule(after).ready.map(gist)).toEqual(schedule(ledger).ready.map(gist));
    const { id } = sound[0];
    expect(readLedger(addToCell(after, id, 'acceptance', 'a | b')).find(id).acceptance).toMatch(/(^|\n)a \| b$/);
    expect(readLedger(giveToAgent(after, id)).find(id).forAgent).toBe(true);
  });

  test('can archive everything, and still gives a new id', () => {
    const finished = readLedger(
      setStatuses(
        ledger,
        sound.map(({ id }) => ({ id, status: 'done' })),
        NOW,
      ),
    );
    const { text, archive } = archiveRows(finished);
    const after = readLedger(text, { archive });
    expect(after.archived.map(({ id, status }) => [id, status])).toEqual(sound.map(({ id }) => [id, 'done']));
    const added = addRows(after, [{ title: 'New' }], NOW);
    expect(ledger.find(added.ids[0])).toBeUndefined();
    expect(readLedger(added.text, { archive }).find(added.ids[0]).status).toBe('todo');
  });
});

test.each([
  ['done', '100%'],
  ['running', '进行中'],
] as const)('in a column of percentages, %s is written as %s', (status, cell) => {
  const noteWith = (progress) => table('ID | 任务 | 进度', 'T1 | 地图 | 0%', `T2 | 导航 | ${progress}`);
  expect(setStatuses(readLedger(noteWith('0%')), [{ id: 'T2', status }], NOW)).toBe(noteWith(cell));
});
