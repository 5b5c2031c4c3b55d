import fc from 'fast-check';
import { verbatim } from '../../src/i18n/phrase';
import { readLedger } from '../../src/ledger/read';
import { blockedCount, effectiveDependencies } from '../../src/schedule/graph';
import { dependencyDiagram } from '../../src/schedule/mermaid';
import { schedule } from '../../src/schedule/schedule';
import { isVague } from '../../src/schedule/vague';
import { table } from '../ledger/support';

const HEADER = 'ID | Task | Status | Depends on';
const ids = (tasks) => tasks.map(({ id }) => id);
const readyIn = (note, options?) => ids(schedule(readLedger(note), options).ready);
const reasons = ({ waiting }) => Object.fromEntries(waiting.map(({ id, reason }) => [id, reason.en]));

test('a cycle and an unknown id are named, and hold up only their own tasks (7)', () => {
  const archive = table(HEADER, 'T-1 | a | Done | ');
  const note = table(
    HEADER,
    'T-2 | b | Running | ',
    'T-3 | c | Todo | T-1, T-2',
    'T-4 | d | Todo | T-5',
    'T-5 | e | Todo | T-4',
    'T-6 | f | Todo | T-99',
    'T-7 | g | Todo | T-1',
  );
  const ledger = readLedger(note, { archive });
  expect(ids(schedule(ledger).ready)).toEqual(['T-7']);
  expect(reasons(schedule(ledger))).toMatchObject({
    'T-3': 'It waits for T-2.',
    'T-4': expect.stringMatching(/T-4, T-5 .* cycle/),
    'T-6': expect.stringContaining('"T-99"'),
  });
  expect(ledger.problems.map(({ line }) => line)).toEqual([5, 6, 7]);
  expect(ids(schedule(readLedger(note.replace('Running', 'Done'), { archive })).ready)).toEqual(['T-3', 'T-7']);
});

test('neither the rows of a repeated id nor their dependants start (6)', () => {
  const note = table(
    HEADER,
    'T-12 | a | Done | ',
    't-12 | b | Todo | ',
    'T-13 | c | Todo | T-12',
    'T-14 | d | Todo | ',
  );
  expect(readyIn(note)).toEqual(['T-14']);
  expect(readyIn(note, { named: ['T-12', 'T-13'] })).toEqual([]);
});

test('a cancelled dependency is not a finished one', () => {
  const plan = schedule(readLedger(table(HEADER, 'T1 | a | Cancelled | ', 'T2 | b | Todo | T1')));
  expect(reasons(plan)).toEqual({ T2: expect.stringContaining('T1, which is cancelled') });
});

test('the order is inherited priority, then the longest chain, then the row', () => {
  const rows = [
    'A1 | a | Todo | | ',
    'A2 | b | Todo | | ',
    'A3 | c | Todo | A2 | ',
    'A4 | d | Todo | | 低',
    'A5 | e | Todo | | P3',
    'A6 | f | Todo | A5 | P0',
    'A7 | g | Todo | | High',
    'A8 | h | Todo | | ',
  ];
  expect(readyIn(table(`${HEADER} | Priority`, ...rows))).toEqual(['A5', 'A7', 'A2', 'A1', 'A8', 'A4']);
});

test('a row that is not an agent’s starts only when named, and then nothing else does', () => {
  const note = table(
    'ID | Task | Status | Owner',
    'T1 | a | Todo | me',
    'T2 | b | Todo | ',
    'T3 | c | Todo | Agent',
    'T4 | d | Done | ',
  );
  expect(readyIn(note)).toEqual(['T3']);
  const plan = schedule(readLedger(note), { named: ['t1', 'T4', 'T9'] });
  expect([ids(plan.ready), ids(plan.waiting)]).toEqual([['T1'], ['T4', 'T9']]);
});

test('a withheld task waits, for the reason given', () => {
  const plan = schedule(readLedger(table(HEADER, 'T1 | a | Todo | ')), {
    withheld: new Map([['T1', verbatim('Landed before.')]]),
  });
  expect([plan.ready, reasons(plan)]).toEqual([[], { T1: 'Landed before.' }]);
});

test('with no dependency column, the open rows of one module run in order', () => {
  const rows = [
    'T1 | a | Todo | web',
    'T2 | b | Done | web',
    'T3 | c | Todo | web',
    'T4 | d | Todo | api',
    'T5 | e | Todo | web',
  ];
  const ledger = readLedger(table('ID | Task | Status | Module', ...rows));
  expect(ids(schedule(ledger).ready)).toEqual(['T1', 'T4']);
  expect(ids(effectiveDependencies(ledger, 'T3'))).toEqual(['T1']);
  expect(blockedCount(ledger, 'T1')).toBe(2);
});

test('with no dependency column, a remark that names a dependency is heeded', () => {
  const note = table(
    'ID | Task | Status | Notes',
    'T1 | a | Todo | Like T2',
    'T2 | b | Todo | Depends on T1',
    'T3 | c | Todo (after T1) | ',
  );
  expect(readyIn(note)).toEqual(['T1']);
});

test('a task is ready exactly when it is to do, in no cycle, and all that it names is done', () => {
  const row = fc.record({
    status: fc.constantFrom('todo', 'todo', 'done', 'done', 'running', 'cancelled'),
    needs: fc.uniqueArray(fc.nat(9), { maxLength: 2 }),
  });
  const holds = (rows) => {
    const reaches = (from, goal, seen = new Set()) =>
      (rows[from]?.needs ?? []).some(
        (next) => next === goal || (!seen.has(next) && reaches(next, goal, seen.add(next))),
      );
    const ledger = readLedger(
      table(
        HEADER,
        ...rows.map(({ status, needs }, index) => `T${index} | a | ${status} | ${needs.map((other) => `T${other}`)}`),
      ),
    );
    const isReady = ({ status, needs }, index) =>
      status === 'todo' && !reaches(index, index) && needs.every((other) => rows[other]?.status === 'done');
    expect(ids(schedule(ledger).ready).sort()).toEqual(
      rows.flatMap((task, index) => (isReady(task, index) ? `T${index}` : [])),
    );
    const inCycles = ledger.problems.filter(({ message }) => message.en.includes('cycle')).map(({ line }) => line - 3);
    expect(inCycles).toEqual([...rows.keys()].filter((index) => reaches(index, index)));
  };
  fc.assert(fc.property(fc.array(row, { maxLength: 9 }), holds), { seed: 1, numRuns: 300 });
});

test('a chain of 20,000 tasks has one that is ready', () => {
  const rows = Array.from(
    { length: 20_000 },
    (_, index) => `| T${index} | a | Todo | ${index < 19_999 ? `T${index + 1}` : ''} |\n`,
  );
  expect(readyIn(table(HEADER) + rows.join(''))).toEqual(['T19999']);
});

test.each([
  ['导出报表', true],
  ['Fix login', true],
  ['把月度报表导出为 CSV', false],
  ['Fix the login redirect loop', false],
  ['[[Login]]', false],
])('"%s" says too little: %s', (title, expected) => {
  expect(isVague(readLedger(table(HEADER, `T1 | ${title} | Todo | `)).tasks[0])).toBe(expected);
});

test('the diagram’s labels stay text', () => {
  const { source } = dependencyDiagram(
    readLedger(table(HEADER, 'T1 | a"] <script> | Done | ', 'T2 | 登录<br>\\`x | Todo | T1')),
  );
  expect(source.split('\n  ').slice(1, 4)).toEqual([
    'n0["T1 a#34;#93; #60;script#62;"]:::done',
    'n1["T2 登录 #96;x"]:::todo',
    'n0 --> n1',
  ]);
});
