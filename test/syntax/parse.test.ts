import fc from 'fast-check';
import { parse, parseBoth } from '../../src/syntax/parse';

/** Pieces that make a valid file in any order, and a last one that breaks it. */
const PIECES = {
  'cart.ts': [
    'export function total(items: number[]) {\n  return items.length;\n}\n',
    'const label = `合计 🛒\n${total([])}`;\n',
    '/* a\n   remark */\n',
    'class Cart {\n  add() {}\n}\n',
    'label\n',
    '.length;',
  ],
  'cart.py': [
    'def total(items):\n    return len(items)\n',
    'class Cart:\n    def add(self):\n        pass\n',
    'label = """合计 🛒\n"""\n',
    '# a remark\n',
    '\n',
    '    total([])',
  ],
};

const shapeOf = (tree) =>
  tree && [tree.hasErrors, tree.nodes.map((node) => [node.type, node.role, node.start, node.end, node.parent.type])];

test('a tree holds the named nodes with their roles and places', async () => {
  const { root, hasErrors } = await parse('cart.py', 'label = "合计 🛒"\ndef total(items):\n    return 0\n');

  const [, definition] = root.children;
  expect(definition.children.map(({ role, type, text }) => [role, type, text])).toEqual([
    ['name', 'identifier', 'total'],
    ['parameters', 'parameters', '(items)'],
    ['body', 'block', 'return 0'],
  ]);
  expect([definition.line, definition.endLine, hasErrors]).toEqual([2, 3, false]);
});

test('what the grammar cannot read is an ERROR node', async () => {
  const { nodes, hasErrors } = await parse('cart.ts', 'const = = 1;');

  expect([hasErrors, nodes.some((node) => node.is('ERROR'))]).toEqual([true, true]);
});

test.each(['form.jsx', 'form.js'])('JSX in %s may have reserved words as attributes', async (path) => {
  expect((await parse(path, 'const field = <label class="a" for="b" />;')).hasErrors).toBe(false);
});

test.each(Object.entries(PIECES))('two texts of %s parse together as each does alone', async (path, pieces) => {
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((chosen) => chosen.join(''));
  const property = fc.asyncProperty(text, text, async (first, second) => {
    const alone = [await parse(path, first), await parse(path, second)];

    expect((await parseBoth(path, first, second)).map(shapeOf)).toEqual(alone.map(shapeOf));
  });

  await fc.assert(property, { seed: 1, numRuns: 150 });
});
