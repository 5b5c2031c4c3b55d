// How to tell the calls that can fail a test, library by library.
import { anyOf } from '../../../common/patterns';
import type { CodeLanguage } from '../../../syntax/languages';

/** Whatever the library, by the called name. */
export const ASSERTING_NAME = /^_?(debug_|prop_)?(assert|Assert)(?!ion\w*Error)|^(raises|warns)$/;

/** Python's contexts that expect an error or a warning of their block, such as pytest's `RaisesGroup`. */
export const EXPECTING_CONTEXT = /^((Raises|Warns)([A-Z]\w*)?|(raises|warns)_\w+)$/;

/** By the whole callee, with its arguments left out: `request().get().expect`. */
export const ASSERTING_CALLEE: Record<CodeLanguage, RegExp> = {
  javascript: anyOf(
    /^expect([A-Z_]\w*|\.soft|\.poll)?$|(^|\.)assert\.\w+$|\.(expect|expects|should)$/,
    // AVA, tap and tape
    /^t\.(is|not|true|false|truthy|falsy|ok|notOk|(strict|not)?[sS]ame|like|has\w*|type|(not|doesNot)?([mM]atch|[rR]egex|[tT]hrow)\w*)$/,
    /^t\.(snapshot|(not)?([dD]eep|[sS]trict)?[eE]quals?|rejects|resolves|error|ifError|doesNotReject)$/,
    // From node:assert, under any name
    /^\w+\.(not)?([dD]eep|[sS]trict|[dD]eepStrict)Equal$|^(p|plan)\.(ok|equal|ifError|match|throws|rejects)$/,
    /^((not)?([dD]eep)?([sS]trict)?[eE]qual|ok|throws|rejects|doesNot(Throw|Reject|Match)|ifError|verify[A-Z]\w*)$/,
  ),
  python: /^(expect(_\w+)?|expect\.that|verify[A-Z]\w*|check\.\w+|eq_|ok_)$|\.should$/,
  go: anyOf(
    /^(assert\w*|require|is|qt|must)\.(?!New$|ObjectsAre)\w+$|^(\w+\.)?(Expect|Ω|Eventually|Consistently)$|\.EXPECT$|^(expect|verify)[A-Z]\w*$/,
    /^(s|suite|a|r)\.((Require|Assert)\(\)\.\w+|(Not|No)?(Equal|True|False|Nil|Error|Len|Contains|Empty|Zero|Greater|Less|InDelta|Panics|ElementsMatch|JSONEq)\w*)$/,
  ),
  rust: /^(expect_(that|eq|ne|true|false)!|verify_that!|expect_\w+)$/,
  java: anyOf(
    /^(Assert|Assertions)\.\w+$|^(Mockito\.|\w*[oO]rder\.)?verify$|^(Mockito\.)?verify[A-Z]\w*$|^expect([A-Z]\w*|\.that)?$/,
    /\.(andExpect\w*|should|expect(Status|Body\w*|Header|Next\w*|Error\w*|Complete))$|\.then\(\)\.\w+$/,
    // AssertJ's BDD style
    /^(BDDAssertions\.|and\.)?then([A-Z]\w*)?\(\)\.\w+$/,
  ),
};

/** With type arguments, these fail in the compiler: `isType.equal<true, A, B>()`. */
export const TYPE_CHECK = /^(is|test|check)(Same|Exact|Equal)?Types?\b|^type(Check|Assert|Test|Equal)s?\b/;

/** Calls that fail a test whenever they are reached. */
export const FAILING_CALLEE =
  /^(\w+\.)*((t|tb|b|f|c|T\(\))\.(Errorf?|Fatalf?|Fail|FailNow)|fail|failBecause\w+)$|^(panic|unreachable)!?$/;

/** Look-ups that throw where they find nothing, so that one alone is an assertion. */
export const THROWING_QUERY =
  /^(await )?((screen|within\(.*\))\.)?(get|find)(All)?By(Text|Role|Label|TestId|Title|Alt|Placeholder|Display)\w*\((?!.*\)\s*\.(click|fill|press|check|hover|focus)\().*\)$|^cy\.contains\(.*\)$/s;

/** A stub of testify's that says how often it must be called. */
export const COUNTED_STUB = /\.On\(.*\.(Once|Twice|Times)$/;

/** A mock that is told to put up with any number of calls expects nothing. */
export const INDIFFERENT_MOCK = /\.(AnyTimes|Maybe)\(\)/;

/** Ways to fail that state no claim. */
export const IMPLICIT_CHECK = anyOf(
  // The runner, or a callback that it gives
  /should_panic|expected(Exceptions)?\s*=|\bexpectedException\b|\bthrown\.expect|\b(done|reject)\(\s*\w|\(done\)(?!\s*=>)|, done\)/,
  // Pages. An action fails if its element is missing, but is mere set-up for a look at the page that follows it
  /\.(click|fill|press|check|selectOption)\((?![^]*\.(is_?(Visible|Hidden|Enabled|Disabled|Checked|visible|hidden|enabled|disabled|checked)|count)\(\))/,
  /(?<!page\.)\b(get|find)(All)?By[A-Z]\w+\(|\bcy\.\w+\(|\b(waitFor|wait_for)\w*\(|\.until\w*\(/,
  // Events, which fail a test by never coming
  /\bawait (once|pEvent)\((?!.*listening)|\.(on|once|addEventListener)\(['"](?!listening)\w+['"], resolve\)/,
  /\bGcFinalization\.await(Clear|Done)?\(/,
  // Results that are made to throw
  /\.(raise_for_status|check_returncode|check_call|check_output|unwrap|unwrap_err|expect_err|expect|orElseThrow)\(|(\)|\.await)\?[;.]|check=True/,
  /\b(simplefilter|filterwarnings)\(["']error\b|\braise_on_error=True/,
  /-> [\w:]*Result\b[^]*\b(Err\(|bail!|ensure!)|test\][^{]*-> [\w:]*Result\b(?![^]*\bOk\()/,
  // Types
  /\bExpect<|\bsatisfies\b|\bvar _ .* =|(Satisfies|Implements)\w*\(.*\s+var \w+ [\w.]+ =|\bfn \w+(<\w+: |\(_\w*: &?impl )|\w::<.*>\(\);|\bdeprecated_call\(|\bconst _: /,
  // Mocks that check when they end, and tools that run cases of their own
  /\.(times|once|never)\(|\bnock\([^]*\.done\(\)|[rR]uleTester\.run\(|\btrybuild::|\btrycmd::|\bjsonschema\.validate\(/,
  /\b(loom::model|quickcheck)\(|\w[tT]ester\b[^;]*\.test[A-Z]\w*\(|\bscope\.done\(\)/,
  /\.(fnmatch|re_match)_lines\(|_regression\.check\(|\bthen\w*\(.*\)\s*\.(is|has|contains)\w*\(|\n\s*match\(/,
);
