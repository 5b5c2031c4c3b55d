import { diffArrays } from 'diff';
import fc from 'fast-check';
import { Lines } from '../../../src/syntax/lines';
import { editedLines } from '../../../src/verify/inspections/edited-lines';

const linesOf = (lines) => new Lines(lines.map((line) => `${line}\n`).join(''));

test('what is not edited is the same on both sides, and as much as a plain diff keeps', () => {
  const lines = fc.array(fc.constantFrom(...'abcdefgh'), { maxLength: 12 });
  const property = fc.property(lines, lines, (olds, news) => {
    const { added, removed } = editedLines(linesOf(olds), linesOf(news));
    const kept = olds.filter((_, index) => !removed.has(index + 1));
    const plain = diffArrays(olds, news).flatMap((part) => (part.added || part.removed ? [] : part.value));

    expect(news.filter((_, index) => !added.has(index + 1))).toEqual(kept);
    expect(kept).toHaveLength(plain.length);
  });

  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('thousands of rewritten lines are counted exactly, and indentation is no edit', () => {
  const lines = (name, indent) => Array.from({ length: 6000 }, (_, n) => (n % 2 ? `${name}${n}` : `${indent}same${n}`));

  const { added, removed } = editedLines(linesOf(lines('old', '')), linesOf(lines('new', '  ')));

  expect([added.size, removed.size]).toEqual([3000, 3000]);
});
