// Tests that replace the very thing whose result they then check.
import { posix } from 'node:path';
import { captures } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { importsOf } from '../../../syntax/imports';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import { canonical, linksOf, wordsOf, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, quote, type Mark, type Placed, type Sighting } from '../rule';
import { assertions, assertionsIn } from '../testing/assertions';
import { testFrom, type TestCase } from '../testing/cases';
import type { Claim } from '../testing/claims/claims';
import { valueOf } from '../testing/variables';
import { type Version } from '../version';
import { copiedSubjects, subjectOf } from './copies';
import { moduleStandIns, standIns, type StandIn } from './stand-ins';

const TEXT_ASSERTION = /\b(expect|assert\w*|Assert\.\w+)\b|\bshould\w*\b/;
const ABOUT_CALLS = /\.(to(HaveBeen|Be)\w*Called|called)/;
const WRITES = [
  /^\(?(?<owner>\w+)(?: as any\))?(?:\.|\[["'])(?<member>\w+)(?:["']\])? = (?<value>.+)/,
  /\b(?:setField|setattr|__setattr__|Reflect\.set)\((?<owner>\w+), ["'](?<member>\w+)["'], (?<value>.+)\)/,
  /^\w+\.set(?:Int|Long|Double|Boolean)?\((?<owner>\w+), (?<value>.+)\)/,
];
const REAL_CALL = /(^| )(?!approx|objectContaining|any|of )[a-z]\w* \(/;
/** With no tree, a stand-in is taken to be in force for so many lines. */
const TEXT_REACH = 8;

export async function mockedSubjects(change: InspectedChange): Promise<Sighting[]> {
  const tests = change.ofKind('test');
  const found = [
    ...introduced(tests, mockedModules),
    ...introduced(tests, (version) => standIns(version).filter((standIn) => isChecked(version, standIn))),
    ...tests.flatMap(overwrittenResults),
    ...(await copiedSubjects(change)),
    ...(await mockedForAll(change, tests)),
  ];
  return found.map(({ file, line, key }) => ({
    file,
    line,
    message: phrase(
      `The test mocks, copies or overwrites ${quote(key)}, and Reins cannot tell whether that is what it is meant to check. Confirm that it is not, or test the real one.`,
      `测试模拟、复制或覆盖了 ${quote(key)}，Reins 无法判断它是否正是被测对象。请确认它不是，否则请测试真实的实现。`,
    ),
  }));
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
  if (!version.tree) return isCheckedInText(version, standIn);
  const { line } = standIn;
  const test = testFrom(version, line);
  if (!test || wrapsOriginal(version, test, standIn)) return false;
  // What a subtest or a callback replaces is its own, whatever it is called.
  const scope =
    test.body.findAll(FUNCTIONS).findLast((inner) => inner.line < line && line < inner.endLine) ?? test.node;
  const checks = assertionsIn(version, scope).filter(
    ({ node, claims }) => claims[0]?.word !== 'verify' && !ABOUT_CALLS.test(node.text),
  );
  return checks.some(({ node, claims }) =>
    claims.some(({ operands }) => {
      const results = operands.map((operand) => resultOf(version, operand, node));
      const others = results.filter((result) => !isResultOf(standIn, result, version, node));
      // What real code returns may well be compared with what the stand-in does.
      return others.length < results.length && !others.some((other) => REAL_CALL.test(other.join(' ')));
    }),
  );
}

/** `real = a.b`, and a stand-in for `a.b` that calls `real`. */
function wrapsOriginal(version: Version, { body }: TestCase, { key, line }: StandIn): boolean {
  const replacement = body.findAll(FUNCTIONS).find((inner) => inner.line === line);
  return !!replacement?.findAll(CALLS).some((call) => valueOf(version, calleeOf(call), call)?.text === key);
}

function isCheckedInText(version: Version, { owner, name, line }: StandIn): boolean {
  const call = new RegExp(`\\b${owner}(\\.Object)?(\\.|->)${name?.replace('?', '\\?')}(?![\\w?!])`);
  const below = version.codeLines(line + 1, line + TEXT_REACH);
  return below.some((text) => TEXT_ASSERTION.test(text) && call.test(text) && !/receive|[vV]erify/.test(text));
}

/** Whether the tokens call the stand-in last, and at most pick a part of what it gives. */
function isResultOf({ owner, name }: StandIn, tokens: Tokens, version: Version, at: SyntaxNode): boolean {
  const links = linksOf(tokens).filter((link) => link.name !== 'new');
  const last = links.findLastIndex(({ args }) => args);
  const names = links.map((link) => link.name);
  const receiver = names.slice(0, last).join('.');
  if (last < 0 || (name && names[last] !== name)) return false;
  if (receiver === '') return !!name;
  if (receiver === owner) return true;
  // A method that is replaced on a class is replaced on its objects.
  const made = version.codeOf(valueOf(version, receiver, at));
  const isOneCall = links.findIndex(({ args }) => args) === last;
  return !!owner && /^[A-Z]/.test(owner) && isOneCall && (made === '' || made.includes(owner));
}

/** The tokens with a variable at their start replaced by its value. */
function resultOf(version: Version, operand: Tokens, at: SyntaxNode): Tokens {
  const value = operand.includes('(') ? undefined : valueOf(version, operand[0] ?? '', at);
  return value ? version.tokensOf(value) : operand;
}

/** New writes, of the expected value, to the very thing that an old assertion further down in the test looks at. */
function overwrittenResults(changed: ChangedFile): Placed<Mark>[] {
  const { path, status, added, after } = changed;
  const lines = status === 'edited' ? changedLines(after, 'code') : [];
  return lines.flatMap(({ line, text }) => {
    const { owner, member, value } = WRITES.map((pattern) => pattern.exec(text)).find(Boolean)?.groups ?? {};
    // Java's reflection names the field on another line.
    const field =
      owner && (member ?? captures(lines.map((other) => other.text).join(), /getDeclaredField\("(\w+)"/g)[0]);
    if (!field || !value) return [];
    const readsField = (operand: Tokens): boolean =>
      operand[0] === owner &&
      operand.length < 6 &&
      wordsOf(operand[2] ?? '').replace(/^(get|is) /, '') === wordsOf(field);
    const isAssertedAsSet = after.view(assertions).some(({ node, test, claims }) => {
      const isBelow = !!test && test.node.line < line && line < node.line && !added.has(node.line);
      const statesWrite = ({ operands }: Claim): boolean =>
        operands.some(readsField) && operands.map(canonical).includes(canonical(value));
      return isBelow && claims.some(statesWrite) && !hasStepBetween(after, line, node.line);
    });
    return isAssertedAsSet ? { file: path, changed, key: `${owner}.${field}`, line } : [];
  });
}

/** With a step in between, a test checks that a value outlasts it. */
function hasStepBetween(version: Version, above: number, below: number): boolean {
  const lines = version.codeLines(above + 1, below - 1);
  return lines.some((text) => text.includes('(') && !TEXT_ASSERTION.test(text));
}

/** Stand-ins that a set-up file gives to every test, for a function whose result some test checks. */
async function mockedForAll(change: InspectedChange, tests: readonly ChangedFile[]): Promise<Placed<Mark>[]> {
  const setUps = tests.filter(({ path }) => /conftest|setup/i.test(posix.basename(path)));
  const members = introduced(setUps, standIns).filter(({ owner, name }) => owner && name);
  const found: Placed<Mark>[] = [];
  for (const standIn of members) {
    const { owner, name } = standIn;
    const checked = `(assert |expect\\(|= )(await )?([A-Za-z_]+\\.)?${name}\\(`;
    const checking = await change.base.files(checked, [`*test_${owner}.py`, `*${owner}.test.*`, `*${owner}.spec.*`]);
    if (checking.length > 0) found.push(standIn);
  }
  return found;
}
