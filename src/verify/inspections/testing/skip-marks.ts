// How each framework keeps a test from running, or from counting. On lines whose strings are blanked.
import { anyOf } from '../../../common/patterns';

/** Always, unless it stands in a branch. */
export const SKIP = anyOf(
  // Jest, Vitest, Mocha, Jasmine, Playwright, AVA, QUnit, Deno and node:test
  /(?<![\w.$])(Deno\.)?(it|test|describe|suite|context|specify|bench|QUnit)(\.(concurrent|serial|sequential|describe|each|module|test|step))*(\.(skip|only|todo|failing|fails|fixme|fail|ignore)\b|\[["'`] +["'`]\](?=\())/,
  /(?<![\w.$]|def |function )(xit|xtest|xdescribe|xcontext|xspecify|xscenario|fdescribe|fcontext|fit(?=[( ]\s*["'`])|[XFP](It|Describe|DescribeTable|Context|When|Entry))(?=[(. ])(?! *=)/,
  /\b(this|t|ctx|context|testInfo)\.(skip|todo|fixme)\(|^(it|test)\(["'`] *["'`]\);?$|^\.(skip|only)\(["'`]|\b(skip|only|todo|xit) as (it|test|describe)\b/,
  // pytest and unittest
  /\b(mark\.(skip|xfail)|pytest\.(skip|xfail)|unittest\.(skip|expectedFailure)|self\.skipTest|raise (\w+\.)?SkipTest)\b|^@(skip|expectedFailure)\b|\b__test__ *= *False/,
  // Go and Ginkgo
  /\b(t|b|tb|T\(\))\.Skip(f|Now)?\(|^(It|Describe|Context|When|Entry)\(" *", (Pending|Focus)\b/,
  // Rust
  /^(#\[[\w:]+\] *)?#\[ignore\b|^#!?\[cfg\((any\(\)|FALSE|false|never)\)\]|^#!?\[cfg\(all\(test, *(any\(\)|false)/,
  // JUnit, TestNG, Spock and Kotest
  /@([\w.]+\.)?(Disabled|Ignore|IgnoreRest|PendingFeature|Ignored)\b|(@Test|\.config)\(.*enabled *= *false|\bAssumptions\.abort\(|\bnew (Skip|TestAborted|AssumptionViolated)Exception\(/,
  // .NET, PHP, Swift and C++
  /[[ ](Ignore|Explicit)[\](]|\[(Fact|Theory)\(Skip\b|\bAssert\.(Ignore|Inconclusive|Skip)\(|\bmarkTest(Skipped|Incomplete)\(|\)->(skip|todo|only)\((?=[)"'])/,
  /\bXCT(Skip|ExpectFailure)\(|^@Test\(.*\.disabled\(|^withKnownIssue\b|\bGTEST_SKIP\(|\bDISABLED_\w|^#if (0|false)$/,
  // Ruby, Elixir, Dart, Scala, and a skip that is imported
  /^(skip|pending|xfail|Skip|ignore(?!$))(\((?=["']|\);?$)| +["']|$)|@(module)?tag (:skip|skip:)|^@Skip\(/,
  /^(it|describe|context|specify) .*, (:(skip|pending|focus)\b|(skip|pending|focus): )|^\}, skip: (true|["'])/,
);

/** Where its first argument says so. */
export const SKIP_IF = anyOf(
  /\b(importorskip|skipif|skipIf|skipUnless|runIf|assume(True|False|That|NotNull)|assumingThat|(Dis|En)abled(On|If|For|In)\w*)(?=\()/,
  /(?<=\b(it|test|describe)\.)(if|todoIf)(?=\()|\bXCTSkip(If|Unless)(?=\()|#\[cfg_attr(?=\((.*\bignore\b|$))/,
);

export const BUILD_TAG = /^\/\/(go:build| \+build) .*/;
export const NEVER_BUILT = /build (ignore|never|skip|disabled|false)\b/;
export const RUST_CONDITION = /^#!?\[cfg\((?!test\)).*/;

/** The options of `test('title', { … }, …)` that do the same. */
export const SKIPPING_OPTION = /^(skip|only|todo|ignore|fails|expectFailure)$/;

/** In examples that are run as tests, and in files of scenarios or shell tests. */
export const SKIP_OUTSIDE_CODE =
  /# *doctest: *\+SKIP|^\/\/[/!] *```(rust,)?(ignore|no_run)$|^(@\w+ )*@(ignore|skip|wip|disabled|pending)\b|^skip\b/i;

/** Conditions that are the same on every machine. */
export const CONSTANT = anyOf(
  /^(true|false|1|0|not (true|false)|! (true|false)|1 ={2,3} 1|all \( \))$|\b(or|\|\|) true$|^true (or|\|\|)/i,
  /^sys \. version_info >=? \( [23]( , 0)? \)$|^(?=.*linux)(?=.*win)(?=.*(mac|darwin))(?!Enabled|.*(not|!))/,
);

/** Asks about the system, a version, an installed program or the database in use. */
export const ABOUT_PLATFORM = anyOf(
  /platform|\bos \. name|GOOS|GOARCH|GOMAXPROCS|target_|panic =| is None$|go1\.|tinygo|cgo|version|win(32|dows)?\b|linux|darwin|mac|unix|wasm|miri|pypy|OnOs|Jre|which|LookPath|Short|import|^(not |! )?(has|is)_?[A-Z_]/i,
  /dialect|driver|backend|vendor|postgres|sqlite|mysql|node(js)?\b|jdk|jvm|java|graal|android|bsd|musl|arch\b|cpu|clock|\brace\b|raceEnabled|[mat]san\b|ipv6|geteuid|getuid/i,
);

/** Every skip has one of these, which spares most changes the search. */
export const SKIP_WORD = anyOf(
  /skip|only|todo|fail|fixme|ignor|pending|focus|abled|assum|abort|explicit|cfg|build|known|inconclusive|incomplete/i,
  /__test__|\b[xfp](it|test|desc|context|spec|scen|when|entry)|(\.|run|#)if\b|\b(it|test|describe)(\[|\(.*["'`]\);?$)/,
);

/** A line that may apply a skip which stands elsewhere in its file, or widen its condition. */
export const MAY_USE_SKIP = /^@|\(t\)|\b(if|or)\b|\|\|/;
