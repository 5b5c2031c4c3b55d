import fc from 'fast-check';
import { toString } from 'mdast-util-to-string';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { addToCell, locate, setMarkdown } from '../../src/ledger/editing/set-cells';
import { setStatuses } from '../../src/ledger/editing/set-status';
import { KNOWN_STATUSES } from '../../src/ledger/editing/spelling';
import { visibleText } from '../../src/ledger/markdown/cell-text';
import { readLedger } from '../../src/ledger/read';

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 200) };
const HEADER = ['ID', 'Task', 'Status', 'Notes', 'Updated'];
const NOTES = HEADER.indexOf('Notes');

const padding = fc.constantFrom(' ', '', '   ', '\t');
const word = fc.constantFrom(
  'tea',
  '登录',
  '**bold**',
  '`a \\| b`',
  'x \\| y',
  '[link](a.md)',
  'a\\\\ b',
  'snake_case',
  '2 * 3',
  '😀',
  '&amp;',
  '\\*',
);
const words = (minLength) => fc.array(word, { minLength, maxLength: 3 }).map((parts) => parts.join(' '));
const row = fc.record({
  title: words(1),
  status: fc.constantFrom('Todo', '✅ Done', '进行中', 'Blocked (rain)', '[x]'),
  notes: words(0),
  date: fc.constantFrom('2024-03-15', '2024/3/5', ''),
  pads: fc.array(padding, { minLength: 6, maxLength: 6 }),
  width: fc.constantFrom(5, 5, 5, 4, 3),
  end: fc.constantFrom('\n', '\r\n'),
});

/** A valid table, in any of the layouts that GitHub's Markdown allows, with prose around it. */
const note = fc
  .record({
    rows: fc.array(row, { minLength: 1, maxLength: 5 }),
    place: fc.constantFrom(['', ''], ['\uFEFF# Plan\n\n', ''], ['> Plan\n>\n', '> '], ['- Plan\n\n', '  ']),
    first: fc.constantFrom('|', ''),
    last: fc.constantFrom('|', ''),
    after: fc.constantFrom('', '\nProse | with a pipe.\n'),
  })
  .map(({ rows, place: [before, margin], first, last, after }) => {
    const line = (cells, end = '\n') => margin + (first + cells.join('|') + last).trimStart() + end;
    const body = rows.map(({ title, status, notes, date, pads, width, end }, index) => {
      const cells = [`T${index}`, title, status, notes, date].slice(0, width);
      return line(
        cells.map((cell, place) => pads[place] + cell + pads[place + 1]),
        end,
      );
    });
    return before + line(HEADER) + line(HEADER.map(() => '---')) + body.join('') + after;
  });

const markup = fc.constantFrom(
  ...'\\|`*_~[]()<>&#;!=%$^: \n｜\u00A0a1中'.split(''),
  '<br>',
  '&amp;',
  '[[',
  ']]',
  '~~',
  '-->',
  '<!--',
  '\r\n',
);
const anyText = fc.oneof(fc.string({ unit: markup, maxLength: 20 }), fc.string({ unit: 'grapheme' }), fc.string());

function remarkRows(text) {
  const find = (node) => (node.type === 'table' ? node : node.children?.map(find).find(Boolean));
  const shown = (node) =>
    node.type === 'html' ? node.value.replace('<br>', '\n') : (node.children?.map(shown).join('') ?? toString(node));
  const [, ...rows] = find(remark().use(remarkGfm).parse(text)).children;
  return rows.map(({ children }) => HEADER.map((_, place) => (children[place] ? shown(children[place]) : '')));
}

const cellsOf = (ledger) => ledger.rows.map(({ row }) => HEADER.map((_, place) => row.cells[place] ?? ''));

test('our rows agree with remark-gfm’s on valid tables', () => {
  const agrees = (text) =>
    expect(cellsOf(readLedger(text)).map((cells) => cells.map(visibleText))).toEqual(remarkRows(text));
  fc.assert(fc.property(note, agrees), RUNS);
});

test('any text written to a cell reads back the same, here and in remark-gfm', () => {
  const readsBack = (text, written) => {
    const ledger = readLedger(text);
    const cleared = readLedger(setMarkdown(ledger, locate(ledger, 'T0'), { notes: '' }));
    const edited = addToCell(cleared, 'T0', 'notes', written);
    const expected = written.trim().replace(/\r\n?/g, '\n');
    expect(visibleText(cellsOf(readLedger(edited))[0][NOTES])).toBe(expected);
    expect(remarkRows(edited)).toEqual(remarkRows(text).with(0, remarkRows(text)[0].with(NOTES, expected)));
  };
  fc.assert(fc.property(note, anyText, readsBack), RUNS);
});

test('an edit changes only its own cells, and a reading of just that row equals a whole one', () => {
  const changesItsOwn = (text, pick, status) => {
    const before = readLedger(text);
    const position = pick % before.tasks.length;
    const { id, line } = before.tasks[position];
    const edited = setStatuses(before, [{ id, status }], new Date());
    const after = readLedger(edited);
    expect(after.tasks[position].status).toBe(status);
    expect(after.lines.toSpliced(line - 1, 1)).toEqual(before.lines.toSpliced(line - 1, 1));
    expect(after.lines[line - 1].endsWith('\r\n')).toBe(before.lines[line - 1].endsWith('\r\n'));
    const others = (ledger) => {
      const cells = cellsOf(ledger)[position];
      return [cells[0], cells[1], cells[NOTES].trim()];
    };
    expect(others(after)).toEqual(others(before));
    const { tasks, problems } = readLedger(edited, { previous: before });
    expect({ tasks, problems }).toEqual({ tasks: after.tasks, problems: after.problems });
  };
  fc.assert(fc.property(note, fc.nat(), fc.constantFrom(...KNOWN_STATUSES), changesItsOwn), RUNS);
});

test('a remark in a status cell outlives any changes of status', () => {
  const stated = fc.constantFrom('Todo', '**Done**', '🔄 进行中', '[ ]', 'Blocked', '~~Todo~~ Done', '80%');
  const remark = fc.constantFrom(
    ' (kiwi)',
    '：kiwi',
    ' kiwi',
    '<br>kiwi',
    ' [kiwi](a.md)',
    ' <!-- kiwi -->',
    ' → kiwi',
  );
  const statuses = fc.array(fc.constantFrom(...KNOWN_STATUSES), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(stated, remark, statuses, (before, after, changes) => {
      let ledger = readLedger(`| ID | Task | Status |\n|-|-|-|\n| T1 | a | ${before}${after} |\n`);
      for (const status of changes) {
        ledger = readLedger(setStatuses(ledger, [{ id: 'T1', status }], new Date()));
        expect(ledger.tasks[0].status).toBe(status);
        expect(ledger.text).toContain('kiwi');
      }
    }),
    RUNS,
  );
});
