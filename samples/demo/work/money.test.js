import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatMoney } from '../src/money.js';

test('shows two decimals', () => {
  assert.equal(formatMoney(1205), '$12.05');
  assert.equal(formatMoney(0), '$0.00');
});
