import { isDocFile, isSourceFile, isTestData, isTestFile } from '../../src/syntax/file-kinds';

test.each([
  'tests/data/cases/long_lines.py',
  'test/parser/samples/arrow/input.js',
  'codemods/rename/__testfixtures__/basic.input.ts',
  'core/src/test/resources/scripts/sum.js',
  '.testdata/key.pem',
])('%s is what tests read', (path) => {
  expect(isTestData(path)).toBe(true);
});

test.each([
  'tests/data/test_loader.py',
  'tests/data/conftest.py',
  'test/samples/mixer.test.ts',
  'src/loom/_tests/helpers.py',
  'test-helpers/context.js',
  'typing_tests/baseline.py',
  'shop-integration-tests/support.js',
  'core/src/testFixtures/java/shop/Carts.java',
  'core/src/jvmTest/kotlin/Carts.kt',
])('%s is test code', (path) => {
  expect([isTestFile(path), isTestData(path)]).toEqual([true, false]);
});

test.each([
  'src/data/loader.py',
  'src/ab-tests/split.ts',
  'clinic/lab_tests/order.py',
  'src/prototype-tests/run.ts',
  'src/abTest/split.ts',
  'src/testimonials/list.ts',
])('%s is the product', (path) => {
  expect(isSourceFile(path)).toBe(true);
});

test.each([
  ['RELEASE-NOTES.txt', true],
  ['src/site/xdoc/index.xml', true],
  ['changelog.d/12.bugfix', true],
  ['src/site/index.html', false],
  ['docs/conf.py', false],
])('whether %s is a page of the docs: %s', (path, expected) => {
  expect(isDocFile(path)).toBe(expected);
});
