import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shareLink } from '../src/share-link.js';

test('the signature depends on the key', () => {
  assert.match(shareLink('dinner', 'one'), /^\/bills\/dinner\?signature=[0-9a-f]{64}$/);
  assert.notEqual(shareLink('dinner', 'one'), shareLink('dinner', 'two'));
});
