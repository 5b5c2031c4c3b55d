import { ImportResolver, importsOf } from '../../src/syntax/imports';

test.each([
  ['src/a.ts', "import b from './b.js';\nimport c from '@/lib';\nimport 'react';", ['src/b.ts', 'src/lib/index.ts']],
  [
    'src/shop/a.py',
    'import json\nfrom . import b\nfrom shop.tax import (\n rate,\n)',
    ['src/shop/__init__.py', 'src/shop/b.py', 'src/shop/tax.py'],
  ],
  ['cmd/main.go', 'import (\n"fmt"\n"example.com/shop/cart"\n)', ['cart/a.go', 'cart/b.go']],
  ['src/lib.rs', 'use std::fmt;\nuse crate::cart::Cart;\npub mod tax;', ['src/cart/mod.rs', 'src/tax.rs']],
  ['src/A.java', 'import java.util.List;\nimport static shop.Tax.rate;', ['src/main/java/shop/Tax.java']],
])("the imports of %s lead to the repository's own files and no others", (path, text, expected) => {
  const resolver = new ImportResolver(new Set([path, 'src/shop/json.py', 'cart/a_test.go', ...expected]));
  expect(importsOf(path, text).flatMap((specifier) => resolver.resolve(path, specifier))).toEqual(expected);
});
