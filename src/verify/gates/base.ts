import { cutToFailures } from '../../context/output';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import type { Outcome } from '../../workspace/precheck-outcome';
import type { GateRun } from './gate-run';
import { sharesServices } from './gate-traits';
import type { Gatekeeper } from './gatekeeper';
import { mendingTitle } from './mending';
import { gateReasons, listed } from './reasons';

/** About a screenful, so that the message above it is still in sight. */
const DETAIL_CHARS = 1500;

const NEEDS_JUNIT = phrase(
  'knownFailures counts only for a gate with a "junit" report.',
  'knownFailures 只对设置了 "junit" 报告的门禁生效。',
);

/** What may be amiss though the branch is green. The first that applies is shown. */
const WARNINGS = [noGate, reachesIntoCheckout, floorWithoutReport, flakyGate, sharedServices];

/** Whether the branch passes its own gates. On a red base, only a task that `mendsBase` may start. */
export async function basePrecheck(
  gatekeeper: Gatekeeper,
  commit: string,
  signal: AbortSignal,
): Promise<{ precheck: Precheck; run: GateRun }> {
  const run = await gatekeeper.run(commit, { signal });
  return { precheck: { name: 'gates', ...(run.passed ? whenGreen(gatekeeper, run) : whenRed(gatekeeper, run)) }, run };
}

function whenRed({ gates, settings }: Gatekeeper, run: GateRun): Outcome {
  const reasons = gateReasons(run);
  const detail = reasons.map((reason) => cutToFailures(reason.detail ?? '', DETAIL_CHARS)).join('\n\n');
  if (run.setupFailed) return { state: 'failed', message: joinPhrases(reasons.map(({ message }) => message)), detail };
  const title = mendingTitle(run);
  return {
    state: 'failed',
    message: joinPhrases([
      phrase('The branch is red before any change.', '分支在改动之前就没有通过门禁。'),
      ...reasons.map(({ message }) => message),
      ...(settings.knownFailures.length > 0 && !gates.some(({ junit }) => junit) ? [NEEDS_JUNIT] : []),
    ]),
    cure: phrase(
      `Commit a fix, or correct the command in reins.md. To have an agent fix it, add the task "${title.en}": it alone will start.`,
      `请提交修复，或更正 reins.md 里的命令。若要交给 Agent，请添加任务“${title.zh}”：只有它会被派发。`,
    ),
    detail,
  };
}

function whenGreen(gatekeeper: Gatekeeper, run: GateRun): Outcome {
  const doubt = WARNINGS.map((check) => check(gatekeeper, run)).find(Boolean);
  if (doubt) return doubt;
  const passed = listed(run.results.map(({ name }) => name));
  const message = phrase(`The branch passes ${passed.en}.`, `分支通过了${passed.zh}。`);
  const failing = run.results.flatMap(({ known }) => known?.failing ?? []);
  const idle = listed(gatekeeper.settings.knownFailures.filter((test) => !failing.includes(test)));
  if (!idle.en) return { state: 'ok', message };
  const advice = phrase(
    `No longer failing, so not needed in knownFailures: ${idle.en}.`,
    `已不再失败、可从 knownFailures 删去：${idle.zh}。`,
  );
  return { state: 'ok', message: joinPhrases([message, advice]) };
}

function noGate({ gates }: Gatekeeper): Outcome | undefined {
  if (gates.length > 0) return undefined;
  return warning(
    phrase('No gate is set, so every change will wait for you.', '没有设置门禁，所以每次改动都要等你确认。'),
    phrase('Add a test command under "gates" in reins.md.', '请在 reins.md 的 "gates" 下添加测试命令。'),
  );
}

function reachesIntoCheckout({ gates, settings, workspace }: Gatekeeper): Outcome | undefined {
  const isAstray = (command: string): boolean =>
    command
      .split(workspace.repository.root)
      .slice(1)
      .some((after) => !/^[\w.-]/.test(after));
  const astray = [settings.setup ?? '', ...gates.map(({ run }) => run)].find(isAstray);
  if (!astray) return undefined;
  return warning(
    phrase(
      `"${astray}" reaches into your own checkout, which holds no agent's change.`,
      `“${astray}”指向了你自己的检出目录，那里没有 Agent 的改动。`,
    ),
    phrase("Use paths from the repository's root.", '请改用相对于仓库根目录的路径。'),
  );
}

function floorWithoutReport({ gates, settings }: Gatekeeper): Outcome | undefined {
  if (!settings.coverageFloor || gates.some(({ coverage }) => coverage)) return undefined;
  return warning(
    phrase(
      'coverageFloor has no effect, since no gate reports coverage.',
      '没有门禁报告覆盖率，所以 coverageFloor 不起作用。',
    ),
    phrase(
      'Name the test gate\'s lcov or Cobertura file as its "coverage".',
      '请把测试门禁的 lcov 或 Cobertura 文件写到它的 "coverage" 里。',
    ),
  );
}

function flakyGate(_gatekeeper: Gatekeeper, { results }: GateRun): Outcome | undefined {
  const flaky = listed(results.filter(({ outcome, cached }) => outcome === 'flaky' && !cached).map(({ name }) => name));
  if (!flaky.en) return undefined;
  return warning(
    phrase(`${flaky.en} failed and then passed on the same tree.`, `${flaky.zh}在同一份代码上先失败、后通过。`),
    phrase('Mend the flaky test: it can send good work back.', '请修好不稳定的测试，否则正确的改动也可能被退回。'),
  );
}

function sharedServices({ gates, settings }: Gatekeeper): Outcome | undefined {
  const sharing = listed(gates.filter((gate) => sharesServices(gate, settings)).map(({ name }) => name));
  if (!sharing.en) return undefined;
  return warning(
    phrase(
      `The branch passes. Runs of ${sharing.en} share your services, so they take turns; an agent's own test runs do not, and may disturb them.`,
      `分支通过了门禁。${sharing.zh}的各次运行共用你的服务，因此会排队进行；Agent 自己运行的测试不排队，可能干扰它们。`,
    ),
    phrase(
      'Give each run its own database with $REINS_SLOT in the command. If your tests see to that, set "serial: false" on the gate.',
      '请在命令里用 $REINS_SLOT 给每次运行单独的数据库。如果测试自己已经做到，请给该门禁设置 "serial: false"。',
    ),
  );
}

function warning(message: Phrase, cure: Phrase): Outcome {
  return { state: 'warning', message, cure };
}
