import { phrase, type Phrase } from '../../i18n/phrase';
import { isRed, type GateReport, type GateRun } from './gate-run';
import { wordsOf, type TaskWords } from './judge';
import { namesTest } from './known-failures';

const MENDS = /\b(fix(es|ing)?|repair|mend|unbreak|resolve)\b|修复|修復|修好|修正|解决|解決/i;
const MAKES_PASS = /\b(make|get)\b.*\b(pass(ing)?|green)\b|[让讓使].*(通过|通過|变绿|變綠)/i;
const BROKEN = /\b(fail(s|ing|ed|ures?)?|broken|red)\b|失败|失敗|报错|報錯|不通过|不通過|挂掉|变红/i;
const CHECKS =
  /\b(gates?|tests?|test suite|build|ci|lint(er|ing)?|type ?check(s|ing)?|type errors?|checks?)\b|门禁|門禁|测试|測試|构建|構建|编译|編譯|类型检查|型別檢查/i;
/** "Fix the build", "修复测试": the checks themselves are what is to be fixed. */
const MENDS_CHECKS = new RegExp(
  `(?:${MENDS.source})\\s*(?:(?:the|our|all|unit|单元|單元)\\s*)*(?:${CHECKS.source})\\s*(?:$|errors?\\b|[错錯][误誤])`,
  'i',
);
const BROKEN_CHECKS = new RegExp(
  `(?:${BROKEN.source})[\\s的]*(?:\\S+\\s+|单元|單元)?(?:${CHECKS.source})|(?:${CHECKS.source})\\s*(?:${BROKEN.source})`,
  'i',
);

/**
 * Whether a task is one that fixes a red base: it names a failing test, or its title says that it mends the gates,
 * the tests or the build. An acceptance line such as "all tests pass" is true of every task, and does not count.
 */
export function mendsBase(task: TaskWords, run: GateRun): boolean {
  // With no set-up there is no worktree for an agent either.
  if (run.setupFailed) return false;
  const red = run.results.filter(isRed);
  if (red.some(({ tests }) => tests?.failed.some((test) => namesTest(wordsOf(task), test)))) return true;
  const title = task.title.replace(/[.。!！]$/, '');
  if (MAKES_PASS.test(title) && CHECKS.test(title)) return true;
  if (!MENDS.test(title)) return false;
  return MENDS_CHECKS.test(title) || BROKEN_CHECKS.test(title) || red.some((result) => pointsAt(title, result));
}

/** The title of a row that `mendsBase` accepts. */
export function mendingTitle(run: GateRun): Phrase {
  const names = run.results.filter(isRed).map(({ name }) => name);
  return phrase(
    `Fix the failing ${names.length > 1 ? 'gates' : 'gate'}: ${names.join(', ')}`,
    `修复失败的门禁：${names.join('、')}`,
  );
}

/** Whether a title names the gate, or a file or a test that its output shows. */
function pointsAt(title: string, { name, output }: GateReport): boolean {
  const codeNames = title.match(/[\w/-]+\.[\w.]*\w|\w+_\w+|\bTest[A-Z]\w+/g) ?? [];
  const namesGate = [`${name} gate`, `gate ${name}`].some((words) =>
    namesTest(title.toLowerCase(), words.toLowerCase()),
  );
  return namesGate || codeNames.some((codeName) => output.includes(codeName));
}
