import fc from 'fast-check';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { visit } from 'unist-util-visit';
import { inertLine, inertMarkdown } from '../../src/memory/inert';
import { readSection, writeSection } from '../../src/memory/sections';

const SEEDED = { seed: 7, numRuns: 1500 };
const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));

describe('sections (scenario 33)', () => {
  const markers = ['<!-- reins:a -->', '<!-- /reins:a -->', '<!-- \\reins:a 12345678 -->', '<!-- /reins:b -->'];
  const text = madeOf(...markers, '## Heading', '\n', '\n\n', 'words', '$&', '中文');

  test('any text reads back and can be extended, and nothing around it changes', () => {
    const property = fc.property(text, text, (first, more) => {
      const start = `${writeSection(writeSection('# Mine\n', 'a', 'old'), 'b', 'neighbour')}\nMy own words.\n`;
      const saved = writeSection(start, 'a', first);
      const extended = writeSection(saved, 'a', readSection(saved, 'a') + more);
      expect(readSection(extended, 'a')).toBe((first.trim() + more).trim());
      expect(extended.match(/<!-- \/?reins:/g)).toHaveLength(4);
      expect(writeSection(extended, 'a', 'old')).toBe(start);
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });

  test('what a person typed inside a section is kept, once', () => {
    const typed = writeSection(undefined, 'a', 'One.\n\nTwo.').replace('Two.', 'Two.\n\n- [ ] ask Li');
    const updated = writeSection(writeSection(typed, 'a', 'One.\n\nTwo.\n\nThree.'), 'a', 'Four.');
    expect(readSection(updated, 'a')).toBe('Four.');
    expect(updated.split('<!-- /reins:a -->')[1]).toBe('\n\n- [ ] ask Li\n');
  });

  test('a marker whose end was deleted claims nothing', () => {
    const broken = '<!-- reins:a 0 -->\nold\n\nMy own words.\n';
    expect(writeSection(writeSection(broken, 'a', 'new'), 'a', 'newer').startsWith(broken)).toBe(true);
  });
});

describe('inert text', () => {
  const hostile = madeOf(
    ...[
      '<img src=x>',
      '<!--',
      '<% run() %>',
      '<obsidian://open>',
      '![a](https://x.test/i.png)',
      '![[note]]',
      '!',
      '[a]',
    ],
    ...['(javascript:run)', '(&#106;avascript:run)', ': file:///x', '[', ']', '(', ')', '`', '``', '```', '~~~', '\\'],
    ...[
      'dataviewjs',
      '$= run()',
      '= this',
      '\n',
      '\n\n',
      '\r',
      '    ',
      ' ',
      '> ',
      '- ',
      '|',
      '\n|-|-|\n',
      'word',
      '~',
      '<',
    ],
  );

  function activeParts(markdown) {
    const found = [];
    visit(remark().use(remarkGfm).parse(markdown), ({ type, lang, url, value }) => {
      const isCode = type === 'code' || type === 'inlineCode';
      if (/^(html|image|definition)/.test(type) || /^(javascript|obsidian|file):/.test(url ?? '')) found.push(type);
      if (isCode && ((lang ?? 'text') !== 'text' || /^\$?=/.test(value.trim()))) found.push(value);
    });
    return markdown.includes('<%') ? [...found, 'templater'] : found;
  }

  test('no text becomes HTML, an image, an unsafe link or a block that runs', () => {
    const property = fc.property(hostile, (text) => expect(activeParts(inertMarkdown(text))).toEqual([]));
    fc.assert(property, SEEDED);
  });

  test('a line stays one cell of a table', () => {
    const property = fc.property(hostile, (text) => {
      const table = `| a | b |\n|---|---|\n| ${inertLine(text)} | end |`;
      expect(activeParts(table)).toEqual([]);
      expect(remark().use(remarkGfm).parse(table).children[0].children[1].children).toHaveLength(2);
    });
    fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  test('ordinary Markdown is left as it is, and an open block is closed', () => {
    const text =
      '## Why\n\n- Call `load()` if a < b, see [docs](https://x.test/a).\n\n```ts\nconst a: Array<T> = [];\n```';
    expect(inertMarkdown(text)).toBe(text);
    expect(inertMarkdown('```dataviewjs\nrun()')).toBe('```text\nrun()\n```');
  });
});
