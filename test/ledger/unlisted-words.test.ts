import { addColumns } from '../../src/ledger/editing/add-columns';
import { archiveRows } from '../../src/ledger/editing/archive';
import { statusWords } from '../../src/ledger/editing/spelling';
import { readLedger } from '../../src/ledger/read';
import { schedule } from '../../src/schedule/schedule';
import { table } from './support';

const readyIn = (note, options?) => schedule(readLedger(note, options)).ready.map(({ id }) => id);

describe('a status is read by how it is formed', () => {
  const cells = {
    todo: '还没弄 | 没开始呢 | 尚待處理 | 1-待受理 | 可以开工 | 评审通过，待开发 | Unported | Needs writing | Still open',
    running: '编码阶段 | 完成中 | 按计划推进 | 修bug中 | Being rewritten | Halfway there | Under development',
    review: '待主管簽核 | 待关闭 | 开发完成，未测试 | Needs proofreading | Ready for deploy',
    blocked: '等对方给密钥 | 受阻中 | 卡在权限 | 评审未通过 | Awaiting legal | Needs more info',
    done: '已办结 | 弄完啦 | v1.2 已发版 | 已于3月4日完成 | 已merge | 验收通过，待优化 | Signed off | Compl.',
    cancelled: "不搞了 | 9-已撤回 | 无需开发 | 非问题 | Won't implement",
    deferred: '本期不做 | 遗留到下版本 | 先缓一缓 | Pushed back to Q3',
    unknown: '待定 | 已录入 | 预计3月4日完成 | 完成了吗 | 计划下周开始 | Created | Not working | To be decided',
  };
  test.each(Object.entries(cells).flatMap(([status, texts]) => texts.split(' | ').map((text) => [text, status])))(
    '"%s" is %s',
    (text, status) => expect(readLedger(table('ID | Status', `T1 | ${text}`)).tasks[0].status).toBe(status),
  );

  test.each(['已投产', '已于3月4日完成', '延期完成', '回归通过'])('"%s" is not copied to another row', (word) =>
    expect(statusWords(readLedger(table('ID | 状态', `T1 | ${word}`))).done).toBe('已完成'),
  );
});

describe('a column under an unknown header', () => {
  const noteWith = (header, cells, ids = ['T1', 'T2', 'T3']) =>
    table(`ID | Task | Status | ${header}`, ...ids.map((id, row) => `${id} | Job ${row} | Todo | ${cells[row]}`));

  test.each([
    ['Inputs', ['', 'T1', 'T1, T2']],
    ['Inputs', ['', 'Job 0', 'Job 1']],
    ['Input tasks', ['', 'T1', 'T2']],
    ['Paves the way', ['T2, T3', '', '']],
  ])('holds back the rows that it puts later: %s %j', (header, cells) =>
    expect(readyIn(noteWith(header, cells))).toEqual(['T1']),
  );

  test.each(['Parent', 'Related', 'Parallel with', '关联任务'])('"%s" gives no order', (header) =>
    expect(readyIn(noteWith(header, ['', 'T1', 'T1']))).toHaveLength(3),
  );

  test.each([
    ['要等哪个', ['', '1', '2'], 1],
    ['Points', ['?', '1', '2'], 3],
    ['PR', ['#2', '#3', ''], 3],
  ])('names numbered rows only where its header speaks of order: %s', (header, cells, ready) =>
    expect(readyIn(noteWith(header, cells, ['1', '2', '3']))).toHaveLength(ready),
  );

  test('still holds a row back once most of what it names is archived', () => {
    const rows = ['Base | Done | ', 'Walls | Todo | Base', 'Path | Todo | Base', 'Roof | Todo | Walls'];
    const { text, archive } = archiveRows(readLedger(table('Task | Status | Inputs', ...rows)));
    expect(readyIn(text, { archive })).toEqual(['Walls', 'Path']);
  });

  test.each(['Handled by', 'Assignee Username', '牵头人', '負責窗口', '谁来'])(
    'keeps a person’s rows from agents: %s',
    (header) => expect(readyIn(noteWith(header, ['Rhea', 'claude-bot', '刘洋']))).toEqual(['T2']),
  );

  test('stays the title when a description is added', () => {
    const ledger = readLedger(table('ID | Job | Status', 'T1 | Sign in | Todo', 'T2 | Sign out | Todo'));
    const { tasks } = readLedger(addColumns(ledger, ['description'], ledger.needs));
    expect(tasks.map(({ title }) => title)).toEqual(['Sign in', 'Sign out']);
  });
});
