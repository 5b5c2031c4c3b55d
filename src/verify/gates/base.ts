import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import { isRed, setupFailed, type GateReport, type GateRun } from './gate-run';
import type { Gatekeeper } from './gatekeeper';
import { wordsOf, type TaskWords } from './judge';
import { namesTest } from './known-failures';
import { gateReasons, listed } from './reasons';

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

/** Whether the branch passes its own gates. On a red base, only a task that `mendsBase` may start. */
export async function basePrecheck(
  gatekeeper: Gatekeeper,
  commit: string,
  signal: AbortSignal,
): Promise<{ precheck: Precheck; run: GateRun }> {
  const run = await gatekeeper.run(commit, { signal });
  return { precheck: { name: 'gates', ...(run.passed ? whenGreen(gatekeeper, run) : whenRed(run)) }, run };
}

/**
 * Whether a task is one that fixes a red base: it names a failing test, or its title says that it mends the gates,
 * the tests or the build. An acceptance line such as "all tests pass" is true of every task, and does not count.
 */
export function mendsBase(task: TaskWords, run: GateRun): boolean {
  // With no set-up there is no worktree for an agent either.
  if (setupFailed(run)) return false;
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

function whenRed(run: GateRun): Omit<Precheck, 'name'> {
  const reasons = gateReasons(run);
  const detail = reasons.map((reason) => reason.detail).join('\n\n');
  if (setupFailed(run)) return { state: 'failed', message: joinPhrases(reasons.map(({ message }) => message)), detail };
  const title = mendingTitle(run);
  return {
    state: 'failed',
    message: joinPhrases([
      phrase('The branch is red before any change.', '分支在改动之前就没有通过门禁。'),
      ...reasons.map(({ message }) => message),
    ]),
    cure: phrase(
      `Commit a fix, or correct the command in reins.md. To have an agent fix it, add the task "${title.en}": it alone will start.`,
      `请提交修复，或更正 reins.md 里的命令。若要交给 Agent，请添加任务“${title.zh}”：只有它会被派发。`,
    ),
    detail,
  };
}

function whenGreen({ settings, workspace }: Gatekeeper, { results }: GateRun): Omit<Precheck, 'name'> {
  if (results.length === 0) {
    return warning(
      phrase('No gate is set, so every change will wait for you.', '没有设置门禁，所以每次改动都要等你确认。'),
      phrase('Add a test command under "gates" in reins.md.', '请在 reins.md 的 "gates" 下添加测试命令。'),
    );
  }
  const commands = [settings.setup, ...Object.values(settings.gates).map(({ run }) => run)];
  const astray = commands.find((command) =>
    `${command} `.replaceAll(/["';\s]/g, '/').includes(`${workspace.repository.root}/`),
  );
  if (astray) {
    return warning(
      phrase(
        `"${astray}" reaches into your own checkout, which holds no agent's change.`,
        `“${astray}”指向了你自己的检出目录，那里没有 Agent 的改动。`,
      ),
      phrase("Use paths from the repository's root.", '请改用相对于仓库根目录的路径。'),
    );
  }
  const flaky = listed(results.filter(({ outcome, cached }) => outcome === 'flaky' && !cached).map(({ name }) => name));
  if (flaky.en) {
    return warning(
      phrase(`${flaky.en} failed and then passed on the same tree.`, `${flaky.zh}在同一份代码上先失败、后通过。`),
      phrase('Mend the flaky test: it can send good work back.', '请修好不稳定的测试，否则正确的改动也可能被退回。'),
    );
  }
  const stale = listed(results.flatMap(({ known }) => known?.passing ?? []));
  const passed = listed(results.map(({ name }) => name));
  const message = phrase(`The branch passes ${passed.en}.`, `分支通过了${passed.zh}。`);
  if (!stale.en) return { state: 'ok', message };
  const fixed = phrase(
    `Fixed, and no longer needed in knownFailures: ${stale.en}.`,
    `已修好、可从 knownFailures 删去：${stale.zh}。`,
  );
  return { state: 'ok', message: joinPhrases([message, fixed]) };
}

function warning(message: Phrase, cure: Phrase): Omit<Precheck, 'name'> {
  return { state: 'warning', message, cure };
}
