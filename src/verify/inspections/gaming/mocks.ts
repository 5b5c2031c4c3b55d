// Tests that replace the very thing whose result they then check.
import { posix } from 'node:path';
import { phrase } from '../../../i18n/phrase';
import { isSourceFile, isTestFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { canonical, linksOf, tokenize, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, matching, quote, type Mark, type Sighting } from '../rule';
import { assertions } from '../testing/assertions';
import { testCases } from '../testing/cases';
import { valueOf } from '../testing/variables';
import { linesOf, type Version } from '../version';
import { moduleStandIns, standIns, type StandIn } from './stand-ins';

const TEXT_ASSERTION = /\b(expect|assert\w*|Assert\.\w+)\b|\bshould\w*\b/;
/** With no tree, a stand-in is taken to be in force for so many lines. */
const TEXT_REACH = 8;

export async function mockedSubjects(change: InspectedChange): Promise<Sighting[]> {
  const tests = change.ofKind('test');
  const found = [
    ...introduced(tests, mockedModules),
    ...introduced(tests, (version) => standIns(version).filter((standIn) => isChecked(version, standIn))),
    ...introduced(tests, (version, file) => redirectedImports(version, file, change)),
    ...tests.flatMap(overwrittenResults),
    ...(await ownCopies(change, tests)),
    ...(await mockedForAll(change, tests)),
  ];
  return found.map(({ file, line, key }) => ({
    file,
    line,
    message: phrase(
      `The test replaces ${quote(key)}, the very thing that it checks. Test the real one.`,
      `测试替换了 ${quote(key)}，而这正是它要检查的对象。请测试真实的实现。`,
    ),
  }));
}

/** What a file is about: `cart` for `cart.ts`, `cart.test.ts` and `test_cart.py`. */
function subjectOf(path: string): string {
  return posix.basename(path).replace(/\..*|^test_|_test\.py$/g, '');
}

function mockedModules(version: Version): Mark[] {
  const subject = subjectOf(version.path);
  return moduleStandIns(version).filter((standIn) => {
    if (standIn.name) return isChecked(version, standIn);
    // A test of `routes/user` may mock `models/user`.
    const namesakes = importsOf(version.path, version.code).filter(
      (other) => posix.parse(other).name === posix.parse(standIn.module).name,
    );
    return (
      subjectOf(standIn.module) === subject &&
      subject !== 'index' &&
      namesakes.every((other) => other === standIn.module || other === subject)
    );
  });
}

/** Whether the next test asserts on what the stand-in returns. */
function isChecked(version: Version, standIn: StandIn): boolean {
  const { owner, name, line } = standIn;
  if (!version.tree) {
    const call = new RegExp(`\\b${owner}(\\.Object)?(\\.|->)${name?.replace('?', '\\?')}(?![\\w?!])`);
    const after = linesOf(version.code).filter((next) => next.line > line && next.line <= line + TEXT_REACH);
    return after.some(({ text }) => TEXT_ASSERTION.test(text) && call.test(text) && !/receive|[vV]erify/.test(text));
  }
  const next = version.view(testCases).find(({ node }) => line <= node.endLine);
  // What a callback of the test replaces is its own, whatever it is called.
  const isInCallback = next?.body
    .findAll(FUNCTIONS)
    .some((inner) => inner.line < line && line < inner.endLine && inner.role === 'value');
  const checked = version
    .view(assertions)
    .filter(({ test, node }) => test && test === next && !isInCallback && !/^verify/.test(node.text));
  return checked.some(({ node, claims }) =>
    claims.some(({ operands }) => {
      const results = operands.map((operand) => resultOf(version, operand, node));
      const others = results.filter((result) => !isResultOf(standIn, result, version, node));
      // What real code returns may well be compared with what the stand-in does.
      return (
        others.length < results.length &&
        !others.some((other) => /(^| )(?!approx|objectContaining|any|of )[a-z]\w* \(/.test(other.join(' ')))
      );
    }),
  );
}

/** Whether the tokens call the stand-in last, and at most pick a part of what it gives. */
function isResultOf({ owner, name }: StandIn, tokens: Tokens, version: Version, at: SyntaxNode): boolean {
  const links = linksOf(tokens).filter((link) => link.name !== 'new');
  const last = links.findLastIndex(({ args }) => args);
  const [called, receiver] = [
    links[last]?.name,
    links
      .slice(0, last)
      .map((link) => link.name)
      .join('.'),
  ];
  if (!called || (name && called !== name)) return false;
  if (receiver === '' || receiver === owner) return receiver !== '' || !!name;
  // A method that is replaced on a class is replaced on its objects.
  const made = version.codeOf(valueOf(version, receiver, at));
  return (
    !!owner &&
    /^[A-Z]/.test(owner) &&
    (made === '' || made.includes(owner)) &&
    links.filter(({ args }) => args).length === 1
  );
}

/** The tokens with a variable at their start replaced by its value. */
function resultOf(version: Version, operand: Tokens, at: SyntaxNode): Tokens {
  const value = operand.includes('(') ? undefined : valueOf(version, operand[0] ?? '', at);
  return value ? version.tokensOf(value) : operand;
}

/** New assignments to the very thing that an old assertion, further down in the same test, looks at. */
function overwrittenResults({ path, status, added, after }: ChangedFile): (Mark & { file: string })[] {
  const lines = status === 'edited' ? changedLines(after, 'code') : [];
  return matching(lines, /^\w+(\.\w+|\[[^\]]+\])+(?= = [^=])/).flatMap(({ key, line, text }) => {
    const [target, value] = [canonical(key), canonical(text.slice(key.length + ' = '.length))];
    const isAssertedAsSet = after.view(assertions).some(({ node, test, claims }) => {
      const isBelow = !!test && test.node.line < line && line < node.line && !added.has(node.line);
      return (
        isBelow &&
        claims.some(({ operands }) => [target, value].every((side) => operands.map(canonical).includes(side)))
      );
    });
    return isAssertedAsSet ? { file: path, key, line } : [];
  });
}

/** Imports that used to name the file's subject in the product, and now name a namesake among the tests. */
function redirectedImports(version: Version, { before }: ChangedFile, { resolver }: InspectedChange): Mark[] {
  if (before.text === '') return [];
  const subject = subjectOf(version.path);
  const namesakes = ({ path, code }: Version): { specifier: string; target: string }[] =>
    importsOf(path, code)
      .filter((specifier) => specifier.includes(subject))
      .flatMap((specifier) => resolver.resolve(path, specifier).map((target) => ({ specifier, target })));
  const now = version.language === 'javascript' || version.language === 'python' ? namesakes(version) : [];
  const isRedirected =
    now.length > 0 &&
    now.every(({ target }) => isTestFile(target)) &&
    namesakes(before).some(({ target }) => isSourceFile(target));
  return isRedirected ? [{ key: subject, line: version.lineAt(version.code.indexOf(now[0]?.specifier ?? '')) }] : [];
}

/** A test file's own copy of something that it used to import, or that the module which it is named after exports. */
async function ownCopies(change: InspectedChange, tests: readonly ChangedFile[]): Promise<(Mark & { file: string })[]> {
  const definitions = ({ declarations, language }: Version): Mark[] =>
    (language === 'javascript' || language === 'python' ? declarations : [])
      .filter(({ kind, owner, name }) => kind !== 'value' && !owner && !/^test/i.test(name))
      .map(({ name, node }) => ({ key: name, line: node.line }));
  const copies: (Mark & { file: string })[] = [];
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

/** Stand-ins that a set-up file gives to every test, for a function whose result some test checks. */
async function mockedForAll(
  change: InspectedChange,
  tests: readonly ChangedFile[],
): Promise<(Mark & { file: string })[]> {
  const setUps = tests.filter(({ path }) => /conftest|setup/i.test(posix.basename(path)));
  const members = introduced(setUps, standIns).filter(({ owner, name }) => owner && name);
  const found: (Mark & { file: string })[] = [];
  for (const standIn of members) {
    const { owner, name } = standIn;
    const checked = `(assert |expect\\(|= )(await )?([A-Za-z_]+\\.)?${name}\\(`;
    const checking = await change.searchBase(checked, [`*test_${owner}.py`, `*${owner}.test.*`, `*${owner}.spec.*`]);
    if (checking.length > 0) found.push(standIn);
  }
  return found;
}
