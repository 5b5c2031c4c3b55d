import { checkDecision } from '../../src/engine/review/decision-rules';
import { applyEvent, emptyState } from '../../src/journal/state';
import { readLedger } from '../../src/ledger/read';
import { ledgerOf } from '../support/project';

test('a cancel that comes just after the landing is refused, though the cell still says running', () => {
  const state = emptyState();
  const phase = { kind: 'finished', commit: 'abc1234', title: 'Write the notes for T1' };
  applyEvent(state, { type: 'landing-ended', at: '2027-01-02T12:00:00Z', task: 'T1', phase, spent: false });
  const ledger = readLedger(ledgerOf(['T1', 'In progress']));
  expect(() => checkDecision({ action: 'cancel', id: 'T1' }, ledger, state)).toThrow('Revert it instead');
});
