import { outline } from '../../src/syntax/outline';

const shown = async (path, text) =>
  (await outline(path, text)).map(
    ({ line, endLine, depth, exported, signature }) =>
      `${line}-${endLine} ${depth} ${exported ? '+' : '-'} ${signature}`,
  );

test.each([
  [
    'cart.ts',
    'export class Cart {\n  private items = [];\n  add(item: Item): void {\n    const n = 1;\n  }\n}\nexport const total = (cart: Cart) => 0;\nfunction 合计() {}\nexport { 合计 };\n',
    [
      '1-6 0 + export class Cart',
      '2-2 1 - private items = []',
      '3-5 1 + add(item: Item): void',
      '7-7 0 + export const total = (cart: Cart) =>',
      '8-8 0 + function 合计()',
    ],
  ],
  [
    'cart.js',
    'const tax = 1;\nexports.total = function (cart) {};\n',
    ['1-1 0 - const tax = 1', '2-2 0 + exports.total = function (cart)'],
  ],
  [
    'cart.py',
    'class Cart(Base):\n    @property\n    def _size(self) -> int:\n        n = 1\n',
    ['1-4 0 + class Cart(Base):', '3-4 1 - def _size(self) -> int:'],
  ],
  [
    'cart.go',
    'package cart\ntype Cart struct {\n\tn int\n}\nfunc (c *Cart) Add(n int) error { return nil }\n',
    ['2-4 0 + type Cart struct {', '3-3 1 - n int', '5-5 0 + func (c *Cart) Add(n int) error'],
  ],
  [
    'cart.rs',
    'struct Cart;\nimpl Cart {\n    pub fn add(&mut self) {}\n}\n',
    ['1-1 0 - struct Cart;', '2-4 0 + impl Cart', '3-3 1 + pub fn add(&mut self)'],
  ],
  [
    'Cart.java',
    'public class Cart {\n  int n;\n  public void add(int n) {}\n}\n',
    ['1-4 0 + public class Cart', '2-2 1 - int n;', '3-3 1 + public void add(int n)'],
  ],
  ['cart.rb', 'class Cart\n  def add(item)\n  end\nend', ['1-1 0 + class Cart', '2-4 1 + def add(item)']],
  ['cart.md', '# Cart\ntext\n## Totals', ['1-2 0 + # Cart', '3-3 1 + ## Totals']],
])('the outline of %s has each declaration with its lines and signature', async (path, text, expected) => {
  expect(await shown(path, text)).toEqual(expected);
});
