import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';

test('has a line for each person', () => {
  assert.deepEqual(receipt([{ cents: 1001 }], ['A', 'B']), ['A: $5.01', 'B: $5.00']);
});
