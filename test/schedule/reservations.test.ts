import { readLedger } from '../../src/ledger/read';
import { schedule } from '../../src/schedule/schedule';
import { table } from '../ledger/support';

const row = (cells) => table('ID | Task | Status | Notes', `1 | ${cells}`);
const readyIn = (note, named?) => schedule(readLedger(note), { named }).ready.map(({ id }) => id);

test.each([
  [row('Export | Todo (on hold) | '), '"on hold"'],
  [row('Export | Pending - blocked by vendor | '), '"blocked by vendor"'],
  [row('Export | 未开始，等甲方确认 | '), '"等甲方确认"'],
  [row('Export | Todo | Do not start yet'), 'notes'],
  [row('Export | 待办 | 先不做，等通知'), 'notes'],
  [row('[HUMAN] Buy the domain | Todo | '), 'title keeps it for a person'],
  [row(' | Todo | '), 'no title'],
  [`## Out of scope\n${row('Export | Todo | ')}`, 'sets it aside'],
  [`## Manual steps\n${row('Rotate the keys | Todo | ')}`, 'heading keeps it for a person'],
  [table('✓ | ID | Task | Status', '[x] | 1 | Export | Todo'), 'ticked'],
  [`${row('Sign-in | Todo | ')}| 1.1 | Form | Doing | |\n`, 'its parts'],
])('a row that the note speaks against starts only when it is named: %j', (note, reason) => {
  const { ready, waiting } = schedule(readLedger(note));
  expect(ready).toEqual([]);
  expect(waiting[0].reason.en).toContain(reason);
  expect(readyIn(note, ['1'])).toEqual(['1']);
});

test.each([
  row('Export | Todo (was blocked) | '),
  row('Export | Todo (skip the docs) | Later: add caching'),
  `${row('Export | Todo (waiting for 2) | ')}| 2 | Schema | Done | |\n`,
  row("Export | Todo | Don't start the download by itself"),
  row('Export | 待办（暂不做草稿） | 先不做分页'),
  `## Automate the manual steps\n${row('Export | Todo | ')}`,
  `## 第二阶段（不需要人工）\n${row('Export | Todo | ')}`,
  table('ID | 任務 | 狀態 | 負責人', '1 | 匯出 | 尚未著手 | AI 助手'),
  `## User manual\n${row('Export | Todo | ')}`,
  `${row('Sign-in | Todo | ')}| 1.1 | Form | Done | |\n`,
  `${row('Sign-in | Todo | ')}| 1.1 | Form | Todo | Needs 1 |\n`,
])('a row that only looks like one starts: %j', (note) => expect(readyIn(note)).toEqual(['1']));
