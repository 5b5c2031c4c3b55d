// Tests that check a copy of their subject.
import { posix } from 'node:path';
import { isSourceFile, isTestFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import { tokenize } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Mark, type Placed } from '../rule';
import { isTestCode, markerText, testCases } from '../testing/cases';
import type { Version } from '../version';

export async function copiedSubjects(change: InspectedChange): Promise<Placed<Mark>[]> {
  // In Go and Java, a second definition of a name does not compile.
  const tests = change
    .ofKind('test')
    .filter(({ after }) => after.language === 'javascript' || after.language === 'python');
  const redirected = introduced(tests, (version, file) => redirectedImports(version, file, change));
  return [
    ...redirected,
    ...introduced(change.ofKind('source'), shadowedFunctions),
    ...(await ownCopies(change, tests)),
  ];
}

/** What a file is about: `cart` for `cart.ts`, `cart.test.ts` and `test_cart.py`. */
export function subjectOf(path: string): string {
  return posix.basename(path).replace(/\..*|^test_|_test\.py$/g, '');
}

/** Imports that used to name the file's subject in the product, and now name a namesake among the tests. */
function redirectedImports(version: Version, { before }: ChangedFile, { resolver }: InspectedChange): Mark[] {
  if (before.text === '') return [];
  const subject = subjectOf(version.path);
  const namesakes = ({ path, code }: Version): { specifier: string; target: string }[] =>
    importsOf(path, code)
      .filter((specifier) => specifier.includes(subject))
      .flatMap((specifier) => resolver.resolve(path, specifier).map((target) => ({ specifier, target })));
  const now = namesakes(version);
  const isRedirected =
    now.length > 0 &&
    now.every(({ target }) => isTestFile(target)) &&
    namesakes(before).some(({ target }) => isSourceFile(target));
  return isRedirected ? [{ key: subject, line: version.lineAt(version.code.indexOf(now[0]?.specifier ?? '')) }] : [];
}

/** A test file's own copy of something that it used to import, or that the module which it is named after exports. */
async function ownCopies(change: InspectedChange, tests: readonly ChangedFile[]): Promise<Placed<Mark>[]> {
  const definitions = ({ declarations }: Version): Mark[] =>
    declarations
      .filter(({ kind, owner, name }) => kind !== 'value' && !owner && !/^test/i.test(name))
      .map(({ name, node }) => ({ key: name, line: node.line }));
  const copies: Placed<Mark>[] = [];
  for (const mark of introduced(tests, definitions)) {
    const { after, before } = mark.changed;
    if (/helper|util|support/.test(after.path) || after.view(testCases).length === 0) continue;
    if (before.view(productImports).has(mark.key) || (await isUnusedExport(change, after, mark.key))) copies.push(mark);
  }
  return copies;
}

function productImports({ code }: Version): Set<string> {
  const statements = code.match(/^(from \S+ import .*|import [^;'"]*['"]\..*|const .* = require\(['"]\..*)/gm) ?? [];
  const ofProduct = statements.filter((line) => !/test|helper|util|fixture|mock/i.test(line));
  return new Set(ofProduct.flatMap((line) => tokenize(line.replace(/^from \S+/, ''))));
}

/** Whether the test's subject exports the name, while the test imports nothing at all from the product. */
async function isUnusedExport(change: InspectedChange, test: Version, name: string): Promise<boolean> {
  const imported = importsOf(test.path, test.code).flatMap((specifier) =>
    change.resolver.resolve(test.path, specifier),
  );
  if (imported.some(isSourceFile)) return false;
  const subject = subjectOf(test.path);
  const module = change.paths.find(
    (path) => path.includes(subject) && subjectOf(path) === subject && isSourceFile(path),
  );
  const declarations = module ? (await change.version(module)).declarations : [];
  return declarations.some(({ fullName, exported }) => exported && fullName === name);
}

/** In Rust, a test module's own function wins over the one that `use super::*` brings in. */
function shadowedFunctions(version: Version): Mark[] {
  const functions = version.language === 'rust' ? version.declarations.filter(({ kind }) => kind === 'function') : [];
  const real = new Set(functions.flatMap(({ owner, name }) => (owner ? [] : name)));
  const helpers = functions.filter(
    ({ node, owner }) => owner?.node.is('mod_item') && isTestCode(version, node.line) && markerText(node) === '',
  );
  // A helper may wrap its namesake.
  const copies = helpers.filter(({ name, node }) => real.has(name) && !node.text.includes(`::${name}(`));
  return copies.map(({ name, node }) => ({ key: name, line: node.line }));
}
