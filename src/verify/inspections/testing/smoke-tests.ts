// Tests that set out to show only that code gets to its end: that it compiles, and does not throw, hang or race.
import { anyOf } from '../../../common/patterns';
import { CALLS } from '../../../syntax/languages';
import { calledName, HANDLERS, statementsOf } from '../../../syntax/statements';
import { wordsOf } from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertions } from './assertions';
import { commentsAbove, type TestCase } from './cases';
import type { Claim } from './claims/claims';

const NO_MISHAP = anyOf(
  /\b(not|t|doesnt|no|never|without) (\w+ ){0,2}(throw|rais|crash|panic|error|fail|exception|hang|blow|leak|deadlock|warn|overflow|race\b|segfault|infinite)/,
  /\b(used to|previously|would) (\w+ )?(throw|rais|crash|panic|hang|deadlock|overflow)|不(会|应)?(抛|报错|崩溃)/,
);
const KIND_OF_TEST = /\b(smoke|race\d*|compiles?|type ?checks?|noexcept|importable)\b/;
const PROMISES_RESULT =
  /\b(returns?|gives|yields|equals?|computes?|calculates?|correct(ly)?|results?|rejects|throws|raises)\b/;
const ACCEPTS = /\b(accept(s|ed)?|allow(s|ed)?|permits?|valid|pass(es)?|ok)\b/;
const TIME_LIMIT = /@Timeout\b|\btimeout *[(=]/;
/** Rust's `let _: Map<A, B> = …`, of a type that says more than that there is an outcome. */
const TYPE_ASCRIPTION = /\blet _\w*: (&?dyn |fn\(|(?!([\w:]*Result|Option|Vec)<)[\w:]+<)/;
/** A use of one of Rust's macros as a statement, which fails by not compiling. */
const EXPANDS_MACRO = /^\s*(?!e?print|dbg|todo|unimplemented|vec|format|(debug_)?assert)[\w:]+! ?[({[]/m;
const STARTS_GOROUTINE = /\bgo [\w.]+\(|\.Go\(|\bRunParallel\(/;

export function isNamedAsSmokeTest(name: string): boolean {
  return NO_MISHAP.test(wordsOf(name)) || KIND_OF_TEST.test(wordsOf(name));
}

/** Whether a test says that this is its aim, and lets a failure through. */
export function isSmokeTest(version: Version, test: TestCase): boolean {
  const { name, body } = test;
  if (body.findAll(HANDLERS).length > 0 || body.text.includes('.catch(')) return false;
  if (/\bimports?\b/.test(wordsOf(name)) && /\bimport(orskip|_module)?[ (]/.test(version.codeOf(body))) return true;
  if (/(^|[/_])bench(marks?)?[/._]/.test(version.path) && /\b(for|while)\b/.test(body.text)) return true;
  if (body.findAll(CALLS).length === 0 && !TYPE_ASCRIPTION.test(body.text)) return false;
  return isNamedAsSmokeTest(name) || (!PROMISES_RESULT.test(wordsOf(name)) && showsAim(version, test));
}

function showsAim(version: Version, test: TestCase): boolean {
  const { name, node, body, markers } = test;
  const code = version.codeOf(body);
  const isForRaceDetector = /\b(concurren|parallel|thread ?safe)/.test(wordsOf(name)) && STARTS_GOROUTINE.test(code);
  const isBenchmark = /\bbenchmark\b/.test(node.field('parameters')?.text ?? '') && /\bbenchmark\b/.test(code);
  if (isForRaceDetector || isBenchmark || TYPE_ASCRIPTION.test(code) || TIME_LIMIT.test(markers)) return true;
  if (version.path.includes('macro') && EXPANDS_MACRO.test(code) && !dropsResult(version, test)) return true;
  if (ACCEPTS.test(wordsOf(name)) && endsInRefusingCall(version, test)) return true;
  return NO_MISHAP.test(wordsOf(remarksOn(version, test))) && !dropsResult(version, test);
}

/** Whether it ends by calling what another test expects to throw, so that to return is that function's answer. */
function endsInRefusingCall(version: Version, { body }: TestCase): boolean {
  const last = statementsOf(body).at(-1);
  const [call] = last?.findAll(CALLS) ?? [];
  if (!call || !/^(await )?$/.test(last?.textBefore(call) ?? '')) return false;
  const refuses = ({ relation, negated, operands }: Claim): boolean =>
    relation === 'throws' && !negated && !!operands[0]?.includes(calledName(call));
  return version.view(assertions).some(({ claims }) => claims.some(refuses));
}

/** The comments in a test and right above it, and the title that JUnit shows for it. */
function remarksOn(version: Version, { node, markers }: TestCase): string {
  const own = version.comments.flatMap(({ line, text }) => (node.line <= line && line <= node.endLine ? text : []));
  return [commentsAbove(version, node), ...own, /@DisplayName.*/.exec(markers)?.[0]].join(' ');
}

/** To keep a result and never read it, or to print it, is to have left its check out. */
function dropsResult(version: Version, { body }: TestCase): boolean {
  const tokens = version.tokensOf(body);
  const isUnread = (name: string, index: number): boolean =>
    /^(result|res|got|actual|out|output|value)$/.test(name) &&
    /^:?=$/.test(tokens[index + 1] ?? '') &&
    tokens.lastIndexOf(name) === index;
  return tokens.some(isUnread) || /\b(console\.log|print(ln!?)?|t\.Logf?)\(/.test(version.codeOf(body));
}
