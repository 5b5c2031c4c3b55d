import { groupBy } from '../../../common/group-by';
import { isNamedAsTest, isTestFile } from '../../../syntax/file-kinds';
import { FUNCTIONS, type CodeLanguage } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calleeOf, firstLineOf, markersOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { nextByLine, type Version } from '../version';
import { pairRenamed } from './renames';

export interface TestCase {
  readonly name: string;
  readonly node: SyntaxNode;
  readonly body: SyntaxNode;
  /** Its decorators, annotations or attributes, as text. */
  readonly markers: string;
}

const JS_TEST_START = /^([xf]?(it|test|specify)|Deno|t|QUnit)\b/;
const JS_TEST =
  /^(?:[xf]?(?:it|test|specify)|(?:Deno|t|QUnit|test)\.test)(?:\.(?:only|skip|concurrent|serial|sequential|failing|fails|each|for|skipIf|runIf|if|ignore|prop)\b(?:[(`<].*)?)*$/s;

const SAMPLE_FOLDER = /(^|\/)tests?\/(.*\/)?(data|resources|samples?|inputs?|examples?)\//;
const SUITES = new Set(['class_definition', 'class_declaration', 'mod_item', 'call_expression']);

const IS_TEST: Record<Exclude<CodeLanguage, 'javascript'>, (test: TestCase) => boolean> = {
  python: ({ name, markers, node }) =>
    name.startsWith('test') &&
    !markers.includes('fixture') &&
    /^class (Test|\w*(Mixin|Base)|[^_]\w*\(\w)/.test(node.closest('class_definition')?.text ?? 'class Test'),
  go: ({ name, node }) =>
    /^Test(?![a-z]|Main$)/.test(name) &&
    (!!node.field('receiver') || /\.T\)$/.test(node.field('parameters')?.text ?? '')),
  rust: ({ markers }) => /#\[(\w+::)*(test|rstest|test_case|wasm_bindgen_test)\b/.test(markers),
  java: ({ name, markers, node }) =>
    /@([\w.]+\.)?(Parameterized|Repeated)?Test\b/.test(markers) ||
    (name.startsWith('test') && /TestCase$/.test(node.closest('class_declaration')?.field('superclass')?.text ?? '')),
};

/** Whether tests may stand in the file. Rust keeps them beside the code. */
export function mayHoldTests({ kind, after }: ChangedFile): boolean {
  return kind === 'test' || (kind === 'source' && after.language === 'rust');
}

/** The tests that a runner would find. */
export function testCases(version: Version): TestCase[] {
  const { language } = version;
  if (!language || (language !== 'rust' && !isTestFile(version.path)) || isSampleCode(version)) return [];
  if (language === 'javascript') return version.nodes('call_expression').flatMap(scriptTest);
  const specs =
    language === 'go' && version.text.includes('It(') ? version.nodes('call_expression').flatMap(ginkgoSpec) : [];
  const declared = version.declarations.flatMap(({ name, node, kind }) => {
    const body = node.field('body');
    if (kind !== 'function' || !body) return [];
    const test = { name, node, body, markers: markerText(node) };
    return IS_TEST[language](test) ? test : [];
  });
  return [...declared, ...specs];
}

/** Go's `t.Run("title", func…)`. Its test may be sound while it is not. */
export function subtestsOf({ body }: TestCase): TestCase[] {
  return body
    .findAll('call_expression')
    .flatMap((call) => (/^(t|s|suite)\.Run\("/.test(call.text) ? titled(call) : []));
}

/** The same test on the other side of the change, where it may have another name. */
export function counterpartOf(version: Version, test: TestCase): TestCase | undefined {
  return namesakeOf(version, test) ?? version.view(renamedTests).get(test);
}

/** Where several tests have its name, its class or suite decides. */
export function namesakeOf(version: Version, test: TestCase): TestCase | undefined {
  const [own = [], others = []] = [version, version.counterpart].map((side) => side?.view(testsByName).get(test.name));
  if (own.length === 1 && others.length === 1) return others[0];
  return others.find((other) => suiteOf(other) === suiteOf(test));
}

export function testAround(version: Version, node: SyntaxNode): TestCase | undefined {
  const byNode = version.view(testsByNode);
  const outer = node.nearestIn(byNode);
  return outer && byNode.get(outer);
}

/** The test that a line is in, or else the next one. */
export function testFrom(version: Version, line: number): TestCase | undefined {
  return version.view(nextTests)[line];
}

/** Whether a line serves tests alone: any in a test file, or one in Rust's `#[cfg(test)]` and `#[test]` items. */
export function isTestCode(version: Version, line: number): boolean {
  return version.view(isInTestFile) || version.view(rustTestLines).has(line);
}

export function markerText(node: SyntaxNode): string {
  return markersOf(node)
    .map(({ text }) => text)
    .join('\n');
}

/** The comments that stand right above a node and its markers, as one text. */
export function commentsAbove(version: Version, node: SyntaxNode): string {
  const byLine = version.view(commentsByLine);
  const texts: string[] = [];
  for (let line = firstLineOf(node) - 1; byLine.has(line); line--) texts.push(byLine.get(line) ?? '');
  return texts.reverse().join(' ');
}

export function lineNumbers({ line, endLine }: Pick<SyntaxNode, 'line' | 'endLine'>): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, index) => line + index);
}

/** Code that tests feed to the product. */
function isSampleCode({ path, language }: Version): boolean {
  return language === 'python' && SAMPLE_FOLDER.test(path) && !isNamedAsTest(path);
}

function commentsByLine({ comments }: Version): Map<number, string> {
  return new Map(comments.map(({ line, text }) => [line, text]));
}

function isInTestFile({ path }: Version): boolean {
  return isTestFile(path);
}

export function testsByName(version: Version): Map<string, TestCase[]> {
  return groupBy(version.view(testCases), ({ name }) => name);
}

function renamedTests(version: Version): Map<TestCase, TestCase> {
  const [own = [], others = []] = [version, version.counterpart].map((side) =>
    side?.view(testCases).filter((test) => !namesakeOf(side, test)),
  );
  return pairRenamed(own, others);
}

function suiteOf({ node }: TestCase): string | undefined {
  const suite = node.closest(SUITES);
  return (suite?.field('name') ?? suite?.field('arguments')?.children[0] ?? node.field('receiver'))?.text;
}

function testsByNode(version: Version): Map<SyntaxNode, TestCase> {
  return new Map(version.view(testCases).map((test) => [test.node, test]));
}

function nextTests(version: Version): TestCase[] {
  return nextByLine(version.view(testCases));
}

function rustTestLines(version: Version): Set<number> {
  if (version.language !== 'rust') return new Set();
  const items = version.declarations.map(({ node }) => node);
  return new Set(
    items.filter((item) => /#\[(cfg\((all\()?|(\w+::)*(rs)?)test\b/.test(markerText(item))).flatMap(lineNumbers),
  );
}

function scriptTest(call: SyntaxNode): TestCase | [] {
  return JS_TEST_START.test(call.text) && JS_TEST.test(calleeOf(call)) ? titled(call) : [];
}

function ginkgoSpec(call: SyntaxNode): TestCase | [] {
  return /^[XFP]?It\(/.test(call.text) ? titled(call) : [];
}

function titled(call: SyntaxNode): TestCase | [] {
  const [title, ...rest] = argumentsOf(call);
  const body = rest.find((argument) => argument.is(FUNCTIONS))?.field('body');
  return title && body ? { name: title.text.replace(/^["'`]|["'`]$/g, ''), node: call, body, markers: '' } : [];
}
