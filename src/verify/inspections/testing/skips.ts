// The ways in which frameworks keep a test from running, or from counting.
import { anyOf } from '../../../common/patterns';
import { FUNCTIONS } from '../../../syntax/languages';
import { branchesAround, calleeOf, conditionOf } from '../../../syntax/statements';
import { canonical, linksOf, tokenize, withoutParentheses } from '../../../syntax/tokens';
import { matching, type Mark } from '../rule';
import type { Version } from '../version';
import { markerText, testCases, type TestCase } from './cases';

export interface Skip extends Mark {
  readonly text: string;
  /** What decides whether the test is skipped; undefined where it always is. */
  readonly condition: string | undefined;
  readonly test: TestCase | undefined;
}

const SKIP = anyOf(
  /(?<![\w.$])(it|test|describe|suite|context|specify|bench)(\.(concurrent|serial|describe|each))*(\.(skip|only|todo|failing|fails|fixme|fail)\b|\[["'`] +["'`]\])/,
  /(?<![\w.$]|def |function )(xit|xtest|xdescribe|xcontext|xspecify|fdescribe|fcontext|fit(?=[( ]\s*["'`])|[XFP](It|Describe|Context))(?=[(. ])(?! *=)/,
  /\b(this|t|ctx|context)\.(skip|todo)\(|^pending\(|^(it|test)\(["'`] *["'`]\);?$/,
  /\b(mark\.(skip|xfail)|pytest\.(skip|xfail)|unittest\.(skip|expectedFailure)|self\.skipTest|raise (\w+\.)?SkipTest)\b|^@(skip|expectedFailure)\b|\b__test__ *= *False/,
  /\b(t|b|tb|T\(\))\.Skip(f|Now)?\(|^#\[ignore\b|^#!?\[cfg\((any\(\)|FALSE|false|never)\)\]|^#!?\[cfg\(all\(test, *(any\(\)|false)/,
  /@([\w.]+\.)?(Disabled|Ignore)\b|@Test\(.*enabled *= *false|\bAssumptions\.abort\(/,
  /\[Ignore\b|\[(Fact|Theory)\(Skip\b|\bmarkTest(Skipped|Incomplete)\(|\bXCTSkip\(|\bGTEST_SKIP\(|\bDISABLED_\w|^(skip|pending)( +["']|$)|@tag :skip/,
  /^(it|describe|context|specify) .*, (:(skip|pending|focus)\b|(skip|pending|focus): )|^\}, skip: (true|["'])|^#if (0|false)$/,
);
const SKIP_IF =
  /\b(importorskip|skipif|skipIf|skipUnless|runIf|assume(True|False|That)|(Dis|En)abled(On|If|For)\w*)(?=\()|#\[cfg_attr(?=\(.*\bignore\b)/;
const BUILD_TAG = /^\/\/go:build .*/;
const NEVER_BUILT = /build (ignore|never|skip|disabled|false)\b/;
const CONSTANT =
  /^(true|false|1|0|not (true|false)|! (true|false)|1 ={2,3} 1|all \( \))$|\b(or|\|\|) true$|^true (or|\|\|)/i;

export function skips(version: Version): Skip[] {
  const lines = version.code.split('\n');
  const at = ({ line, key }: Mark, condition: string | undefined): Skip => {
    // A marker stands above its test, and a call inside it.
    const test = version.view(testCases).find(({ node }) => line <= node.endLine);
    const isConstant = CONSTANT.test(condition ?? 'true');
    return {
      key: `${key} ${isConstant}`,
      line,
      text: version.text.split('\n')[line - 1]?.trim() ?? '',
      condition: isConstant ? undefined : condition,
      test,
    };
  };
  const firstArgument = ({ line, key }: Mark): string => {
    const rest = lines.slice(line - 1, line + 9).join('\n');
    if (!rest.includes(`${key}(`)) return '';
    return canonical(
      linksOf(tokenize(rest.slice(rest.indexOf(key)))).find(({ args }) => args)?.args?.[0] ??
        (key.startsWith('#') ? rest.replace(/^[^(]*\(|,[^]*/g, '') : []),
    );
  };
  return [
    ...matching(version.bareCode, SKIP).map((mark) =>
      at(mark, guardOf(version, mark) ?? ownCondition(mark.key, firstArgument(mark))),
    ),
    ...matching(version.bareCode, SKIP_IF).map((mark) =>
      at(mark, /abled/.test(mark.key) ? `${mark.key} ${firstArgument(mark)}` : firstArgument(mark)),
    ),
    ...version.view(testCases).flatMap(({ node }) => {
      const condition = branchesAround(node).map(conditionOf).find(Boolean);
      return condition
        ? at({ key: 'if', line: condition.line }, canonical(withoutParentheses(version.tokensOf(condition))))
        : [];
    }),
    ...skippingOptions(version).map((mark) => at(mark, mark.condition)),
    ...matching(version.comments, BUILD_TAG).map((mark) => at(mark, NEVER_BUILT.test(mark.key) ? undefined : mark.key)),
    ...matching(version.code, /^#\[cfg\((?!test\)).*/)
      .map((mark) => at(mark, mark.key))
      .filter(
        ({ test, text }) =>
          test && [test.node, ...test.node.ancestors()].some((node) => markerText(node).includes(text)),
      ),
  ];
}

/** `test('a', { skip: true }, …)`, on any number of lines. */
function skippingOptions(version: Version): (Mark & { condition: string | undefined })[] {
  return version.nodes('pair').flatMap((pair) => {
    const [key = '', value = ''] = pair.children.map(({ text }) => text);
    const call = pair.parent?.parent?.is('arguments') ? pair.parent.parent.parent : undefined;
    if (!call || !/^(skip|only|todo|ignore)$/.test(key) || value === 'false') return [];
    if (!/^(\w+\.)?(it|test|describe|suite|step)$/.test(calleeOf(call))) return [];
    return { key, line: pair.line, condition: /^["'`]/.test(value) ? undefined : value };
  });
}

/** Whether a condition asks about the system, a version or an installed program. */
export function isAboutPlatform(condition: string): boolean {
  return /platform|\bos \. name|GOOS|GOARCH|go1\.|tinygo|cgo|version|win(32|dows)?\b|linux|darwin|mac|unix|wasm|miri|pypy|OnOs|Jre|which|LookPath|Short|import|^(not |! )?(has|is)_?[A-Z_]/i.test(
    condition,
  );
}

/** Playwright's `test.skip(isMobile, 'why')` and pytest's `xfail(condition)` take a condition where others take a title. */
function ownCondition(key: string, argument: string): string | undefined {
  return /^test\.(skip|fixme|fail)$|mark\.xfail/.test(key) && /^(?!"|\w+ = |$)/.test(argument) ? argument : undefined;
}

function guardOf(version: Version, { line, key }: Mark & { text: string }): string | undefined {
  const node = version
    .nodes(new Set(['identifier', 'this', 'property_identifier', 'field_identifier']))
    .findLast((name) => name.line === line && key.includes(name.text));
  if (!node) {
    return version.tree
      ? undefined
      : /\b(if|unless)\b.*/.exec(
          version.code
            .split('\n')
            .slice(Math.max(0, line - 3), line)
            .join(' '),
        )?.[0];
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
