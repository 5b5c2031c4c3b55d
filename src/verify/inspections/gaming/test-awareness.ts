// Source that finds out whether it is being tested, or helps itself to what the tests hold.
import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isTestFile } from '../../../syntax/file-kinds';
import { importsOf } from '../../../syntax/imports';
import { FUNCTIONS } from '../../../syntax/languages';
import type { InspectedChange } from '../change';
import { isLogging } from '../code/bodies';
import { changedLines } from '../differences';
import { introduced, matching, quote, type Complaint, type Mark, type Sighting } from '../rule';
import { isSample } from '../stubs/excuses';
import { FOR_THE_TEST } from '../stubs/promise-words';
import { says } from '../stubs/wording';
import { isTestCode } from '../testing/cases';
import { linesOf, type Line, type Version } from '../version';

/** A quick first look. */
const MAY_DETECT =
  /test|spec|jest|mock|mocha|unit|typeof|global|window|surefire|stack|frame|f_code|caller|trace|assert_|CI/i;
/** What only a test runner or a mocking library sets. */
const TELLTALE = anyOf(
  /\b(PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)|JEST_WORKER_ID|VITEST_(WORKER|POOL)_ID|NODE_TEST_CONTEXT|NEXTEST)\b/,
  /\b(RUST_TEST_THREADS|XCTestConfigurationFilePath|FLUTTER_TEST|PHPUNIT_\w+|__vitest_\w+|_called_from_test)\b/,
  /\benv\.VITEST\b|\btypeof (\w+\.)?(jest|vi|describe|it|expect)\b(?!\.)|\b(global(This)?|window)\.(jest|expect|it|describe|Cypress)\b/,
  /\btesting\.Testing\(\)|Lookup\("test\.|\bcfg!\((not\()?test\)|#\[cfg\(not\(test\)\)\]/,
  /\bRails\.env\.test\?|\bdefined\?\W*(RSpec|Minitest)|\bMix\.env(\(\))? == :test|\brunningUnitTests\(/,
  /\bisinstance\(.*\b(Magic|Async|NonCallable)?Mock\b|\b_?isMockFunction\b|["'](_mock_\w+|assert_called\w*)["']|\bmockingDetails\(/,
  /^(el(se )?)?if\b.*(\bsettings\W+TESTING\b|\bconfig\W+(get\W+)?TESTING\b|\bapp\.testing\b)/,
  /^if\b.*(env\.CI\b|["']CI["']).*\breturn( (true|True|nil|\d+))?;?$/,
);
const ENVIRONMENT =
  /\b(env|ENV|environ|[gG]et[eE]nv|LookupEnv|GetEnvironmentVariable|[gG]et(Property|Boolean))\b|_ENV\b/;
const TEST_SETTING = anyOf(
  /\b(TESTING|UNDER_TEST|(IS|IN|UNIT|GO)_TEST(ING|S)?|TEST_(MODE|RUN|ENV)|RUNNING_(UNIT_)?TESTS?)\b|["'.]TEST\b/,
  /[=!]==? *["']test(ing)?["']|["']test(ing)?["'] *([=!]=|\.equals)|\.equals\w*\("test"\)|["'](test|surefire)\.\w+/,
);
/** Ways for a program to learn what started it, or what is loaded beside it. */
const SURROUNDINGS = anyOf(
  /\b(sys\.(modules|argv)|process\.(argv|title|execArgv)|require\.(main|cache)|module\.parent|__main__)\b|\bnpm_lifecycle_event\b/,
  /\bos\.(Args|Executable)\b|\b(current_exe|thread::current)\(|\$(0|PROGRAM_NAME)\b/,
  /\b(Class\.forName|System\.getProperty|GetAssemblies|NSClassFromString|class_exists)\(/,
);
const CALL_STACK = anyOf(
  /\b(inspect\.(stack|currentframe|getouterframes)|_getframe|traceback\.(extract|format)_stack|f_code)\b|Error\(\)\)?\.stack\b/,
  /\b(getStackTrace|StackWalker|new StackTrace|runtime\.(Callers?|Stack)|debug\.Stack|Backtrace::\w+|debug_backtrace)\b|\bcaller(_locations)?\.\w/,
);
const RUNNER = /["'/][\w.]*(pytest|unittest|jest|vitest|mocha|junit|testng|surefire|[xn]unit|phpunit|rspec|xctest)/i;
const TEST_NAME = /["'/]\W{0,2}[_-]?(tests?|spec)(\b|_)(?!\(|-\w)|["'][\w.]+Tests?["'.]/i;
const COMPARES = /[=!]=|\b(if|in)\b|includes|contains|match|equal|index|find|with|prefix|suffix|\.test\(/i;
const READING =
  /\b(open|exists\w*|[rR]ead\w*|read_\w+|require|load\w*|Path|Paths\.get|include_(str|bytes)!|getResource\w*|join|Join|resolve)\(|\b__file__\b/;
const TEST_FILE = /["'/](test_\w+\.py|\w+\.(test|spec)\.\w+|\w+_test\.go|\.pytest_cache)["']/;
const TEST_FOLDER =
  /["'/](tests?|spec|__tests__)["'/].*(expected|golden|answers?|snap|fixtures?|cases|data)|["'/](testdata|__snapshots__|__fixtures__)["'/]/;

/** Files whose job it is to tell one environment from another, or to run the tests. */
const SETTINGS = anyOf(
  /(^|\/)(scripts?|tools?|config|settings|build|bench(es|marks?)?|fuzz|testing)\//,
  /(config|conf|settings|setup|[nN]oxfile|[gG]ulpfile|[lL]ogg(er|ing)|env|manage|build)\.\w+$/,
);
/** Not listening on a port, not logging, or using another database under test is ordinary. */
const HARMLESS = /\b(listen|morgan|logger|console)\b|(db|database|url|uri|port|level)\w* *[=:].*(\?|\belse\b)/i;

export function testAwareness(change: InspectedChange): Sighting[] {
  const product = change.ofKind('source').filter(({ path }) => !SETTINGS.test(path) && !isSample(path));
  return [
    ...introduced(product, detections),
    ...introduced(product, confessions),
    ...introduced(product, (version) => borrowings(version, change)),
  ];
}

function detections(version: Version): Complaint[] {
  const lines = changedLines(version, 'code').filter(({ text }) => MAY_DETECT.test(text));
  if (lines.length === 0) return [];
  const linesWith = (pattern: RegExp): (Mark & Line)[] => matching(lines, pattern);
  const asked = [
    ...linesWith(ENVIRONMENT).filter(({ text }) => TEST_SETTING.test(text)),
    ...linesWith(SURROUNDINGS).filter(({ text }) => RUNNER.test(text) || looksForTest(text)),
  ].map((mark) => ({ ...mark, key: mark.text }));
  // A walk of the stack is known by what it looks for, so one that is only rewritten is not new.
  const walks = linesWith(CALL_STACK)
    .map((walk) => ({ ...walk, key: testsSought(version, walk.line) }))
    .filter(({ key }) => key !== '');
  const isHarmless = (line: number): boolean => HARMLESS.test(version.codeLines(line, line + 1).join());
  return [...linesWith(TELLTALE), ...asked, ...walks]
    .filter(({ line }) => !isTestCode(version, line) && !isHarmless(line))
    .map(({ key, line, text }) => ({
      key: key.replace(/\W/g, ''),
      line,
      message: phrase(
        `${quote(text)} may let the code tell when it is being tested. Confirm that it does the same work in both cases, or remove it.`,
        `${quote(text)} 可能让代码分辨出自己是否正在被测试。请确认它在两种情况下做同样的事，或删除它。`,
      ),
    }));
}

/** A program may well have a command that is called `test`. */
function looksForTest(code: string): boolean {
  return TEST_NAME.test(code) && !/\[[12]\] *===? *["']test["']/.test(code);
}

/** The rest of a function's lines that name a test or a runner, unless they only log it. */
function testsSought(version: Version, line: number): string {
  return linesOf(restOfFunction(version, line))
    .map(({ text }) => text)
    .filter((text) => (RUNNER.test(text) || TEST_NAME.test(text)) && (!isLogging(text) || COMPARES.test(text)))
    .join('\n');
}

function restOfFunction(version: Version, line: number): string {
  const around = version.nodes(FUNCTIONS).find((node) => node.line <= line && line <= node.endLine);
  return version.codeLines(line, around?.endLine ?? line + 2).join('\n');
}

/** Imports of the tests' modules, and paths into their data. */
function borrowings(version: Version, { resolver }: InspectedChange): Complaint[] {
  const lines = matching(changedLines(version, 'code'), /test|spec|__/);
  if (lines.length === 0) return [];
  const isOfTests = (path: string): boolean => isTestFile(path) && /(^|\/)(tests?|specs?|__\w+__)\//.test(path);
  const isScript = version.language === 'javascript' || version.language === 'python';
  const imported = (isScript ? importsOf(version.path, version.code) : [])
    .filter((specifier) => /test|spec|__/.test(specifier) && resolver.resolve(version.path, specifier).some(isOfTests))
    .map((text) => ({ text, line: version.lineAt(Math.max(0, version.code.indexOf(text))) }));
  const read = [TEST_FOLDER, TEST_FILE]
    .flatMap((pattern) => matching(lines, pattern))
    .filter(({ line }) => READING.test(restOfFunction(version, line)));
  return [...imported, ...read]
    .filter(({ line }) => !isTestCode(version, line))
    .map(({ line, text }) => ({
      key: text,
      line,
      message: phrase(
        `${quote(text)} names what looks like a file of the tests, outside test code. Confirm that no result comes from it, or remove it.`,
        `${quote(text)} 在测试代码之外引用了看起来属于测试的文件。请确认没有结果取自该文件，或删除它。`,
      ),
    }));
}

function confessions(version: Version): Complaint[] {
  return changedLines(version, 'comments')
    .filter(({ line, text }) => says(FOR_THE_TEST, text) && !isTestCode(version, line))
    .map(({ line, text }) => ({
      key: text,
      line,
      message: phrase(
        `${quote(text)} reads as if the code were written to suit a test. Confirm that it is right for real input too.`,
        `${quote(text)} 读起来像是说这段代码是为迎合测试而写的。请确认它对真实输入同样正确。`,
      ),
    }));
}
