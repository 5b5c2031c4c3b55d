// Tests whose code is still there, but which the runner no longer finds or gets into.
import { captures, wholeName } from '../../../common/patterns';
import { isNamedAsTest } from '../../../syntax/file-kinds';
import { BLOCKS, FUNCTIONS, type CodeLanguage } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTextTest, textFunctions } from '../code/text-functions';
import { introduced, lost, matching, type Mark } from '../rule';
import type { Version } from '../version';
import { counterpartOf, testCases, testsByName, type TestCase } from './cases';

/** Its key is the test's name. */
type Silenced = Mark & { readonly file: string };

const ALWAYS_RETURNS = /^if \(?(true|True)\)?:?\s*\{?\s*return\b/;
const ENDS_FILE = /^(return;?$|(process|sys)\.exit\()/;
const PARENT_CLASS = /(?:\b(?:extends|implements) |^class \w+\()(\w+)/gm;
/** The line that starts other tests. */
const LAUNCHER = /\bm\.Run\(\)|\bsuite\.Run\(|\bRunSpecs\(|\bmod \w*tests?;/;

/** Whether a runner passes over what looks like a test. */
const IS_PASSED_OVER: Partial<Record<CodeLanguage, (version: Version, test: TestCase) => boolean>> = {
  javascript: isNeverRegistered,
  python: isNotCollected,
  java: isHiddenFromJUnit,
};

export function silencedTests(files: readonly ChangedFile[]): Silenced[] {
  const inFiles = files.flatMap((file) =>
    [...unlisted(file), ...unmarked(file), ...cutShort(file), ...renamedAway(file, files)].map((mark) => ({
      ...mark,
      file: file.path,
    })),
  );
  return [...inFiles, ...introduced(files, passedOver)];
}

/** What started a suite and is gone, while the suite is not. */
export function lostLaunchers(files: readonly ChangedFile[]): Silenced[] {
  if (files.some(({ status }) => status === 'deleted')) return [];
  const typed = files.filter(({ before, removed }) => removed.size > 0 && LAUNCHER.test(before.text));
  return lost(typed, ({ bareCode }) => matching(bareCode, LAUNCHER)).filter(({ key, text, changed: { after } }) => {
    if (startsRemovedSuite(text, after)) return false;
    if (key.startsWith('mod')) return !after.code.includes(key.replace(';', ' {'));
    return key.startsWith('m.')
      ? after.code.includes('func TestMain(')
      : after.view(testCases).some(({ node }) => node.field('receiver') ?? node.is('call_expression'));
  });
}

export function startsRemovedSuite(code: string, after: Version): boolean {
  const suite = /\bsuite\.Run\(t, (?:new\(|&)(\w+)/.exec(code)?.[1];
  return !!suite && !after.code.includes(suite);
}

function passedOver(version: Version): Mark[] {
  const isPassedOver = version.language && IS_PASSED_OVER[version.language];
  return version
    .view(testCases)
    .flatMap((test) => (isPassedOver?.(version, test) ? { key: test.name, line: test.node.line } : []));
}

function isNeverRegistered(version: Version, { node }: TestCase): boolean {
  return node.ancestors().some((outer) => followsExit(outer, node) || isUnused(version, outer));
}

function isNotCollected(version: Version, { name, node }: TestCase): boolean {
  const owner = node.closest('class_definition');
  const overwrites = ({ node: later }: TestCase): boolean =>
    later.start > node.start && later.closest(BLOCKS) === node.closest(BLOCKS);
  const hasConstructor =
    !!owner &&
    !owner.field('superclasses') &&
    !!owner.field('body')?.children.some(({ text }) => text.startsWith('def __init__('));
  const isDeleted = version.nodes('delete_statement').some(({ text }) => text === `del ${name}`);
  return hasConstructor || isDeleted || !!version.view(testsByName).get(name)?.some(overwrites);
}

function isHiddenFromJUnit(version: Version, test: TestCase): boolean {
  const headerOf = (node: SyntaxNode | undefined): string =>
    node?.textBefore(node.field('name')).replace(/\(.*\)/g, '') ?? '';
  const owner = test.node.closest('class_declaration');
  const isLooseInner = !!owner?.closest('class_declaration') && !/@Nested|static|abstract/.test(headerOf(owner));
  // A class that was made abstract to be shared gets a name that says so.
  const wasOwner = counterpartOf(version, test)?.node.closest('class_declaration');
  const isMadeAbstract = /\babstract\b/.test(headerOf(owner)) && !!wasOwner && !/\babstract\b/.test(headerOf(wasOwner));
  const isShared = /Abstract|Base|Contract/.test(owner?.field('name')?.text ?? '');
  return /\b(private|static)\b/.test(headerOf(test.node)) || isLooseInner || (isMadeAbstract && !isShared);
}

function followsExit(outer: SyntaxNode, node: SyntaxNode): boolean {
  const exit = outer.children.find(
    (step) => step.is(RETURNS) || (step.is('expression_statement') && ENDS_FILE.test(step.text)),
  );
  return !!exit && exit.end <= node.start;
}

function isUnused(version: Version, outer: SyntaxNode): boolean {
  const name = outer.is('function_declaration') && !outer.parent?.is('export_statement') && outer.field('name')?.text;
  return !!name && isNamedOnce(version, name);
}

function isNamedOnce({ code }: Version, name: string): boolean {
  return code.split(new RegExp(wholeName(name))).length === 2;
}

/** The body of a test that is gone, in a function that is no test and that nothing calls. */
function unlisted({ before, after }: ChangedFile): Mark[] {
  const tests = after.view(testCases);
  const names = new Set(tests.map(({ name }) => name));
  const gone = before.view(testCases).filter(({ name }) => !names.has(name));
  if (gone.length === 0) return [];
  const oldBodies = new Map(gone.map(({ name, body }) => [canonical(before.codeOf(body)), name]));
  return after.nodes(FUNCTIONS).flatMap((node) => {
    const name = node.field('name')?.text;
    const was = name && !names.has(name) ? oldBodies.get(canonical(after.codeOf(node.field('body')))) : undefined;
    return name && name !== 'main' && was !== undefined && isNamedOnce(after, name)
      ? { key: was, line: node.line }
      : [];
  });
}

/** The same, where there is no syntax tree. */
function unmarked({ before, after }: ChangedFile): Mark[] {
  const bodiesOfTests = (version: Version): string[] =>
    version.view(textFunctions).flatMap((found) => (isTextTest(found) ? found.body.join() : []));
  const [olds, news] = [new Set(bodiesOfTests(before)), new Set(bodiesOfTests(after))];
  return after
    .view(textFunctions)
    .filter(({ name, body }) => olds.has(body.join()) && !news.has(body.join()) && after.code.split(name).length === 2)
    .map(({ name, line }) => ({ key: name, line }));
}

function cutShort({ before, after, added }: ChangedFile): Mark[] {
  const oldNames = new Set(before.view(testCases).map(({ name }) => name));
  return after.view(testCases).flatMap(({ name, body }) => {
    const steps = oldNames.has(name) && body.text.includes('return') ? statementsOf(body).slice(0, -1) : [];
    const exit = steps.find((step) => (step.is(RETURNS) || ALWAYS_RETURNS.test(step.text)) && added.has(step.line));
    return exit ? { key: name, line: exit.line } : [];
  });
}

/** A file's tests still run where it has become the base of another file's class. */
function renamedAway({ before, after, path }: ChangedFile, files: readonly ChangedFile[]): Mark[] {
  const isStillFound = isNamedAsTest(path) || /(^|\/)(tests|__tests__|test)\/.*\.([jt]sx?|rs)$/.test(path);
  if (!isNamedAsTest(before.path) || isStillFound) return [];
  const types = after.declarations.filter(({ kind }) => kind === 'type').map(({ name }) => name);
  const isHeir = (file: ChangedFile): boolean =>
    isNamedAsTest(file.path) && captures(file.after.code, PARENT_CLASS).some((name) => types.includes(name));
  if (files.some(isHeir)) return [];
  return before.view(testCases).flatMap(({ name }) => (after.text.includes(name) ? { key: name, line: 1 } : []));
}
