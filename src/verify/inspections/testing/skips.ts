// The skips that a change adds, and how far each one reaches.
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import { branchesAround, calledName, calleeOf, conditionOf, markersOf, RETURNS } from '../../../syntax/statements';
import { canonical, linksOf, tokenize, withoutParentheses } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, matching, type Mark, type Placed } from '../rule';
import type { Line, Version } from '../version';
import { markerText, namesakeOf, testAround, testCases, testFrom, type TestCase } from './cases';
import { isInNewSubtest } from './subtests';
import {
  ABOUT_PLATFORM,
  BUILD_TAG,
  CONSTANT,
  MAY_USE_SKIP,
  NEVER_BUILT,
  RUST_CONDITION,
  SKIP,
  SKIP_IF,
  SKIP_WORD,
  SKIPPING_OPTION,
} from './skip-marks';

export interface Skip extends Mark {
  readonly text: string;
  /** The test's name, where both sides of the change have it. */
  readonly test: string | undefined;
  /** `always`, or an existing test on a condition that is about the `platform` or is an `other` one. */
  readonly reach: 'always' | 'platform' | 'other';
}

/** A skip as it is written. */
interface Switch extends Mark {
  /** What decides whether the test is skipped; undefined where it always is. */
  readonly condition: string | undefined;
  /** The test that it is for, where that may not be the next one. */
  readonly test?: TestCase;
}

const NAMES = new Set(['identifier', 'this', 'property_identifier', 'field_identifier']);

/** A new test may come with any condition, and is not among them. */
export function newSkips(files: readonly ChangedFile[]): Placed<Skip>[] {
  const isTestInBranch = ({ after }: ChangedFile): boolean => after.view(testsInBranches).length > 0;
  const mayGainSkip = ({ after, added }: ChangedFile): boolean => {
    const lines = Array.from(added, (line) => after.codeLine(line, 'text').trim());
    return (
      lines.some((text) => SKIP_WORD.test(text)) ||
      (lines.some((text) => MAY_USE_SKIP.test(text)) && SKIP_WORD.test(after.text))
    );
  };
  // What a conftest.py skips is a matter of how the runner is set up.
  const tests = files.filter(({ path }) => !path.endsWith('conftest.py'));
  if (!tests.some((file) => mayGainSkip(file) || isTestInBranch(file))) return [];
  const wasOff = ({ test, changed }: Placed<Skip>): boolean =>
    changed.before.view(skips).some((old) => old.reach === 'always' && old.test === test);
  return introduced(tests, keptApart).filter(
    (skip) => skip.reach === 'always' || !(wasOff(skip) || isInNewSubtest(skip.changed, skip.line)),
  );
}

/** A skip that both sides have word for word is matched with itself, and not with another of its test. */
function keptApart(version: Version): Skip[] {
  const wordingOf = ({ key, text }: Skip): string => `${key} ${text}`;
  const theirs = new Set(version.counterpart?.view(skips).map(wordingOf));
  return version.view(skips).map((skip) => (theirs.has(wordingOf(skip)) ? { ...skip, key: wordingOf(skip) } : skip));
}

function skips(version: Version): Skip[] {
  const lasting = new Set(version.counterpart?.view(testCases).map(({ name }) => name));
  return switches(version).flatMap((found) => {
    const { key, line, condition } = found;
    const text = version.codeLine(line, 'text').trim();
    const name = (found.test ?? coveredTest(version, line))?.name;
    const home = name !== undefined && lasting.has(name) ? name : undefined;
    if (condition === undefined || CONSTANT.test(condition))
      return { key: `${plainSpelling(key)} ${home} always`, line, text, test: home, reach: 'always' };
    if (home === undefined) return [];
    // One for each case that the condition names, so that a wider one is new and a narrower one is not.
    const cases = condition.split(/ (?:or|\|\||, "|&& !) ?|,!/);
    return cases.map((): Skip => ({
      key: home,
      line,
      text,
      test: home,
      reach: ABOUT_PLATFORM.test(condition) ? 'platform' : 'other',
    }));
  });
}

/** A skip that is only put in another framework's words is not new. */
function plainSpelling(skip: string): string {
  return skip
    .replace('@Ignore', '@Disabled')
    .replace(/^x(it|test|describe)$/, '$1.skip')
    .replace(/^test\./, 'it.')
    .replace(/^(unittest\.|@)skip$/, 'mark.skip')
    .replace(/^(self\.skipTest|raise .*SkipTest)$/, 'pytest.skip');
}

function switches(version: Version): Switch[] {
  const written = [
    ...matching(version.lines('bareCode'), SKIP).map((mark) => ({
      ...mark,
      condition: guardOf(version, mark) ?? ownCondition(version, mark) ?? helperCondition(version, mark),
    })),
    ...matching(version.lines('bareCode'), SKIP_IF)
      .filter((mark) => !isOtherAttribute(version, mark))
      .map((mark) => ({
        ...mark,
        condition: namedCondition(version, mark),
      })),
  ];
  const [tag] = matching(version.comments, BUILD_TAG);
  return [
    ...written,
    ...written.flatMap((found) => usesOf(version, found)),
    ...version.view(testsInBranches),
    ...skippingOptions(version),
    ...(tag
      ? [
          {
            ...tag,
            key: 'build',
            test: testForFile(version),
            condition: NEVER_BUILT.test(tag.key) ? undefined : tag.key,
          },
        ]
      : []),
    ...rustConditions(version),
  ];
}

/** Only a later line of a long `cfg_attr` says what it applies. */
function isOtherAttribute(version: Version, { line, text }: Line): boolean {
  return text === '#[cfg_attr(' && !version.nodesAt(line, 'attribute_item')[0]?.text.includes('ignore');
}

/** A marker stands above its test, and a call inside it. What is only given a name covers none. */
function coveredTest(version: Version, line: number): TestCase | undefined {
  return nameGivenAt(version, line) ? undefined : testFrom(version, line);
}

/** Stands for all the tests of a file, and is the same on both sides however they come, go and move. */
function testForFile(version: Version): TestCase | undefined {
  const lasting = version.view(testCases).filter((test) => namesakeOf(version, test));
  return lasting.toSorted((a, b) => (a.name < b.name ? -1 : 1))[0];
}

/** Of the helper or the variable that holds a skip for tests to use. */
function nameGivenAt(version: Version, line: number): string | undefined {
  const holder = version.declarationsAt(line).findLast(({ kind }) => /function|value/.test(kind));
  const isTest = !!holder && testAround(version, holder.node)?.node === holder.node;
  if (!holder || isTest || /^(pytestmark|_$|set_?up|TestMain|before|init)/i.test(holder.name)) return undefined;
  return /autouse|Before|Test/.test(markerText(holder.node)) ? undefined : holder.name;
}

/** `@needs_docker` and `requireDocker(t)`. */
function usesOf(version: Version, found: Switch): Switch[] {
  const name = nameGivenAt(version, found.line);
  if (!name) return [];
  const calls = version
    .nodes(CALLS)
    .filter((call) => calledName(call) === name && testAround(version, call) && branchesAround(call).length === 0);
  const markers = version.nodes('decorator').filter(({ text }) => text === `@${name}`);
  return [...calls, ...markers].map(({ line }) => ({ ...found, line }));
}

function testsInBranches(version: Version): Switch[] {
  return version.view(testCases).flatMap((test) => {
    const condition = branchesAround(test.node).map(conditionOf).find(Boolean);
    return condition
      ? { key: 'if', test, line: condition.line, condition: canonical(withoutParentheses(version.tokensOf(condition))) }
      : [];
  });
}

function rustConditions(version: Version): Switch[] {
  return matching(version.lines('code'), RUST_CONDITION).flatMap((mark) => {
    const node = coveredTest(version, mark.line)?.node;
    const isOnTest =
      node && [node, ...node.ancestors()].some((outer) => markersOf(outer).some(({ line }) => line === mark.line));
    if (mark.key.startsWith('#!')) return { ...mark, condition: mark.key, test: testForFile(version) };
    return isOnTest ? { ...mark, condition: mark.key } : [];
  });
}

/** `test('a', { skip: true }, …)`, on any number of lines. */
function skippingOptions(version: Version): Switch[] {
  return version.nodes('pair').flatMap((pair) => {
    const [key = '', value = ''] = pair.children.map(({ text }) => text);
    const call = pair.parent?.parent?.is('arguments') ? pair.parent.parent.parent : undefined;
    if (!call || !SKIPPING_OPTION.test(key) || value === 'false') return [];
    if (!/^(\w+\.)?(it|test|describe|suite|step)$/.test(calleeOf(call))) return [];
    return { key, line: pair.line, condition: /^["'`]/.test(value) ? undefined : value };
  });
}

/** JUnit's markers say in their names what they ask about, and so does an import that only some cases need. */
function namedCondition(version: Version, mark: Mark): string {
  const isTelling = /abled/.test(mark.key) || (mark.key === 'importorskip' && !!guardOf(version, mark));
  return `${isTelling ? `${mark.key} ` : ''}${firstArgument(version, mark)}`;
}

function firstArgument(version: Version, { line, key }: Mark): string {
  const rest = version.codeLines(line, line + 9).join('\n');
  if (!rest.includes(`${key}(`)) return '';
  const { args = [] } =
    linksOf(tokenize(rest.slice(rest.indexOf(key)).replace('#[', ''))).find((link) => link.args) ?? {};
  // JUnit 4 puts the message first.
  const hasMessage = key.startsWith('assum') && args.length > 1 && args[0]?.[0]?.startsWith('"');
  return canonical(args[hasMessage ? 1 : 0] ?? []);
}

/** Playwright's `test.skip(isMobile, 'why')` and pytest's `xfail(condition)` take a condition where others take a title. */
function ownCondition(version: Version, mark: Mark): string | undefined {
  const argument = /^test\.(skip|fixme|fail)$|mark\.xfail/.test(mark.key) ? firstArgument(version, mark) : '';
  return /^(?!"|\w+ = |$)/.test(argument) ? argument : undefined;
}

/** A helper may skip unless it has returned by then, or be built only for some systems. */
function helperCondition(version: Version, { line }: Mark): string | undefined {
  const given = nameGivenAt(version, line);
  const helper = version.declarations.findLast(({ name }) => name === given);
  if (!helper) return undefined;
  const exits = helper.node.findAll(RETURNS).filter((exit) => exit.line < line);
  const conditions = exits.flatMap((exit) => branchesAround(exit, helper.node).map(conditionOf));
  const asked = [
    ...conditions.map((node) => version.codeOf(node)),
    matching(version.comments, BUILD_TAG)[0]?.key ?? '',
  ];
  return asked.map(canonical).find((condition) => ABOUT_PLATFORM.test(condition));
}

function guardOf(version: Version, { line, key }: Mark): string | undefined {
  const node = version.nodesAt(line, NAMES).findLast(({ text }) => key.includes(text));
  if (!node) {
    const above = version.codeLines(line - 2, line);
    return version.tree ? undefined : /\b(if|unless)\b.*/.exec(above.join(' '))?.[0];
  }
  const [branch] = branchesAround(node, node.closest(FUNCTIONS));
  return (
    branch &&
    canonical(
      version.codeOf(branch.field('initializer')) +
        version.codeOf(conditionOf(branch) ?? (branch.is('default_case') ? branch.parent : branch)),
    )
  );
}
