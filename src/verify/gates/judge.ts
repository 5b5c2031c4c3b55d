import type { TaskBrief } from '../../context/brief';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Change, Finding } from '../../journal/records';
import type { GateReport, GateRun } from './gate-run';
import type { Gatekeeper } from './gatekeeper';
import { namesTest } from './known-failures';
import { listed } from './reasons';

/** What a task says of itself. */
export type TaskWords = Pick<TaskBrief, 'title' | 'description' | 'acceptance'>;

export interface Judged {
  readonly change: Change;
  readonly task: TaskWords;
  readonly signal: AbortSignal;
}

/** What a green run still leaves in doubt: that a gate ran at all, as many tests as before, and over the changed lines. */
export async function judgeGates(gatekeeper: Gatekeeper, run: GateRun, judged: Judged): Promise<Finding[]> {
  const ran = run.results.filter(({ outcome }) => outcome !== 'skipped');
  if (ran.length === 0) return [noGate(run)];
  const before = await baselineFor(gatekeeper, ran, judged);
  return [
    ...ran.filter(({ outcome }) => outcome === 'flaky').map(flaky),
    ...ran.flatMap((result) => fewerTests(result, before)),
    ...knownFailures(ran, before, judged.task),
    ...ran.flatMap((result) => coverage(result, gatekeeper.settings.coverageFloor)),
    ...(gatekeeper.settings.coverageFloor ? unmeasured(ran) : []),
  ];
}

export function wordsOf({ title, description, acceptance }: TaskWords): string {
  return [title, description, acceptance].join('\n');
}

/** A test that the task names must pass even where the change lies outside the `paths` of its gate. */
async function baselineFor(
  gatekeeper: Gatekeeper,
  ran: readonly GateReport[],
  { change, task, signal }: Judged,
): Promise<readonly GateReport[]> {
  const namesKnownFailure = gatekeeper.settings.knownFailures.some((test) => namesTest(wordsOf(task), test));
  if (namesKnownFailure) return gatekeeper.baseline(change.base, undefined, signal);
  return ran.some(({ tests }) => tests) ? gatekeeper.baseline(change.base, change.files, signal) : [];
}

function noGate({ results }: GateRun): Finding {
  const message =
    results.length === 0
      ? phrase(
          'No gate is set, so nothing has checked this change. Add a test command under "gates" in reins.md.',
          '没有设置门禁，这次改动未经任何检查。请在 reins.md 的 "gates" 下添加测试命令。',
        )
      : phrase(
          'No gate\'s "paths" cover these files, so nothing has checked this change.',
          '没有门禁的 "paths" 覆盖这些文件，这次改动未经任何检查。',
        );
  return finding('no-gate', 'hold', message);
}

function flaky({ name, output, problem }: GateReport): Finding {
  const message = phrase(
    `The gate "${name}" is flaky: it failed and then passed on the same tree.`,
    `门禁“${name}”不稳定：同一份代码先失败、后通过。`,
  );
  return { ...finding('flaky-gate', 'note', problem ? joinPhrases([message, problem]) : message), detail: output };
}

function fewerTests({ name, tests }: GateReport, before: readonly GateReport[]): Finding[] {
  const ranBefore = before.find((result) => result.name === name)?.tests?.run ?? 0;
  if (!tests || tests.run >= ranBefore) return [];
  const message = phrase(
    `The gate "${name}" ran ${tests.run} of the ${ranBefore} tests that it ran before. Confirm that the rest were meant to go.`,
    `门禁“${name}”之前运行 ${ranBefore} 个测试，现在只运行了 ${tests.run} 个。请确认其余测试确实应当去掉。`,
  );
  return [finding('fewer-tests', 'hold', message)];
}

function knownFailures(after: readonly GateReport[], before: readonly GateReport[], task: TaskWords): Finding[] {
  const open = before.flatMap(({ known }) => known?.failing ?? []);
  const fixed = new Set(after.flatMap(({ known }) => known?.passing ?? []));
  const owed = open.filter((test) => !fixed.has(test) && namesTest(wordsOf(task), test));
  if (owed.length > 0) {
    const { en, zh } = listed(owed);
    const message = phrase(`The task names ${en}, which must pass.`, `任务点名了${zh}，它必须通过。`);
    return [finding('known-failure', 'reject', message)];
  }
  if (open.length === 0 || open.some((test) => fixed.has(test))) return [];
  const { en, zh } = listed(open);
  const message = phrase(
    `The change fixes none of the known failures (${en}), so the tests do not show that it works.`,
    `这次改动没有修好任何已知失败的测试（${zh}），因此测试不能证明它有效。`,
  );
  return [finding('known-failure', 'hold', message)];
}

function coverage({ name, coverage: measured, missed = {} }: GateReport, floor = 0): Finding[] {
  if (!measured || measured.covered === measured.total) return [];
  const { covered, total } = measured;
  const isLow = 100 * covered < floor * total;
  const percent = Math.floor((100 * covered) / total);
  const message = phrase(
    `The gate "${name}" runs ${covered} of the ${total} changed lines (${percent}%${isLow ? `; the floor is ${floor}%` : ''}).`,
    `门禁“${name}”覆盖了 ${total} 行改动中的 ${covered} 行（${percent}%${isLow ? `，下限为 ${floor}%` : ''}）。`,
  );
  const places = Object.entries(missed);
  const [file = '', [line = 0] = []] = places[0] ?? [];
  const detail = places.map(([path, lines]) => `${path}: ${lines.join(', ')}`).join('\n');
  return [{ ...finding('coverage', isLow ? 'hold' : 'note', message), file, line, detail }];
}

function unmeasured(ran: readonly GateReport[]): Finding[] {
  const [first = [], ...others] = ran.flatMap((result) => (result.unmeasured ? [result.unmeasured] : []));
  const files = first.filter((file) => others.every((list) => list.includes(file)));
  if (files.length === 0) return [];
  const { en, zh } = listed(files);
  const message = phrase(
    `No coverage report has ${en}, so the floor did not apply there.`,
    `覆盖率报告里没有${zh}，因此覆盖率下限对其没有生效。`,
  );
  return [finding('unmeasured', 'note', message)];
}

/** A finding about the change as a whole. */
function finding(rule: string, verdict: Finding['verdict'], message: Phrase): Finding {
  return { rule, verdict, file: '', line: 0, message };
}
