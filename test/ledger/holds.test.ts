import { readLedger } from '../../src/ledger/read';
import { schedule } from '../../src/schedule/schedule';
import { table } from './support';

const startsWithNote = (note) =>
  schedule(readLedger(table('ID | Task | Status | Notes', 'T1 | Schema | Done | ', `T2 | Import | Todo | ${note}`)))
    .ready.length === 1;

test.each(['Waiting on the vendor', 'wait for legal to confirm it', '等平台审核通过再做', '需求还没定，先别动'])(
  'the note "%s" keeps a row from starting',
  (note) => expect(startsWithNote(note)).toBe(false),
);

test.each(['Waiting for T1', '等 T1 完成再做', 'Wait for the page to load', '等用户输入完再做校验', '先别动数据库'])(
  'the note "%s" does not',
  (note) => expect(startsWithNote(note)).toBe(true),
);
