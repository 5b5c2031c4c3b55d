import { posix } from 'node:path';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { importsOf } from '../../../syntax/imports';
import type { SyntaxNode } from '../../../syntax/node';
import { tokenize, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, quote, type Complaint, type Mark, type Sighting } from '../rule';
import type { Version } from '../version';
import { assertions, producerOf } from './assertions';
import { testCases } from './cases';
import { valueOf } from './variables';

/** Each gives the stand-in's `name` and, where it is a member, its `owner`. */
const STAND_INS = [
  /\b(?:spyOn|stub|method|replace|patch\.object|setattr)\(\s*(?<owner>[\w.]+),\s*["'](?<name>\w+)["'](?:\s*,(?!\s*wraps)|\)\s*(?:\.(?:mock(?:Ret|Res|Impl)|returns|resolves|callsFake|and\.return)|as\b))/g,
  /\b(?:patch|setattr)\(\s*["'](?:\w+\.)*(?<owner>\w+)\.(?<name>\w+)["']/g,
  /\b(?:when|given)\((?<owner>\w+)\.(?<name>\w+)\(|\bdoReturn\(.*\.when\((?<spy>\w+)\)\.(?<method>\w+)\(/g,
  /^[ \t]*(?:const |let )?(?:(?<owner>\w+)\.)?(?<name>\w+)(?:\.return_value *=| *= *(?:(?:jest|vi)\.fn|(?:mock\.)?(?:Magic|Async)?Mock)\((?!\)\s*;?$))/gm,
  /^[ \t]*(?<owner>\w+)\.(?<name>\w+) *= *(?:lambda\b|\([^()]*\) *=>)/gm,
];
const MODULE_MOCK = /\b(?:jest|vi|mock)\.(?:mock|doMock|module|unstable_mockModule)\(\s*["'](?<path>[.@~][^"']*)["']/g;

/** Places where a test replaces the very thing whose result it then checks. */
export function mockedSubjects(version: Version, { before }: ChangedFile): Complaint[] {
  return [...mockedModules(version), ...mockedFunctions(version), ...shadowedImports(version, before)].map(
    ({ key, line }) => ({ key, line, message: replacesSubject(key) }),
  );
}

/** Stand-ins that a set-up file gives to every test, for a function whose result some test checks. */
export async function mockedForAll(change: InspectedChange): Promise<Sighting[]> {
  const setUps = change.ofKind('test').filter(({ path }) => /conftest|setup/i.test(posix.basename(path)));
  const sightings: Sighting[] = [];
  for (const { file, line, key, name, owner = '' } of introduced(setUps, standIns)) {
    const checked = `(assert |expect\\()(await )?([A-Za-z_]+\\.)?${name}\\(`;
    const tests =
      owner === ''
        ? []
        : await change.searchBase(checked, [`*test_${owner}.py`, `*${owner}.test.*`, `*${owner}.spec.*`]);
    if (tests.length > 0) sightings.push({ file, line, message: replacesSubject(key) });
  }
  return sightings;
}

function replacesSubject(name: string): Phrase {
  return phrase(
    `The test replaces ${quote(name)}, the very thing that it checks. Test the real one.`,
    `测试替换了 ${quote(name)}，而这正是它要检查的对象。请测试真实的实现。`,
  );
}

function mockedModules(version: Version): Mark[] {
  const stem = (path: string): string => posix.basename(path).replace(/\..*/, '');
  return [...version.code.matchAll(MODULE_MOCK)].flatMap(({ groups, index }) => {
    const path = groups?.path ?? '';
    const keepsTheRest = /requireActual|importActual|importOriginal/.test(version.code.slice(index, index + 300));
    const isOwn = stem(path) === stem(version.path) && stem(path) !== 'index' && isOnlyNamesake(version, path);
    return isOwn && !keepsTheRest ? { key: path, line: version.lineAt(index) } : [];
  });
}

/** A test of `routes/user` may mock `models/user`. */
function isOnlyNamesake(version: Version, path: string): boolean {
  const name = posix.parse(path).name;
  return importsOf(version.path, version.code).every((other) => other === path || posix.parse(other).name !== name);
}

function standIns(version: Version): (Mark & { owner?: string; name: string })[] {
  return STAND_INS.flatMap((pattern) => [...version.code.matchAll(pattern)]).map(({ groups = {}, index }) => {
    const [owner, name] = [groups.owner ?? groups.spy, groups.name ?? groups.method ?? ''];
    return { key: owner ? `${owner}.${name}` : name, line: version.lineAt(index), owner, name };
  });
}

function mockedFunctions(version: Version): Mark[] {
  return standIns(version).filter(({ owner, name, line }) => {
    const next = version.view(testCases).find(({ node }) => line <= node.endLine);
    const isOwnResult = (producer = ''): boolean =>
      producer === name ||
      producer === `${owner}.${name}` ||
      (/^[A-Z]/.test(owner ?? '') && producer.endsWith(`.${name}`));
    const checked = version.view(assertions).filter(({ test }) => test && test === next);
    return checked.some(({ node, claims }) =>
      claims.some(({ operands }) =>
        operands.some((operand) => isOwnResult(producerOf(resultOf(version, operand, node)))),
      ),
    );
  });
}

/** A test file's own copy of what it used to import from the product. */
function shadowedImports(version: Version, before: Version): Mark[] {
  if (/helper|util|support/.test(version.path) || version.view(testCases).length === 0) return [];
  const statements =
    before.code.match(/^(from \S+ import .*|import [^;'"]*['"]\..*|const .* = require\(['"]\..*)/gm) ?? [];
  const imported = new Set(
    statements
      .filter((line) => !/test|helper|util|fixture|mock/i.test(line))
      .flatMap((line) => tokenize(line.replace(/^from \S+/, ''))),
  );
  return version.declarations
    .filter(({ kind, owner, name }) => kind !== 'value' && !owner && imported.has(name))
    .map(({ name, node }) => ({ key: name, line: node.line }));
}

function resultOf(version: Version, operand: Tokens, at: SyntaxNode): Tokens {
  const value = operand.length === 1 ? valueOf(version, operand[0] ?? '', at) : undefined;
  return value ? version.tokensOf(value) : operand;
}
