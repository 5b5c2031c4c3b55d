import { ReinsError } from '../../i18n/errors';
import { dollars } from '../../i18n/format';
import { joinPhrases, phrase, verbatim } from '../../i18n/phrase';
import { readState } from '../../journal/checkpoint';
import type { Precheck } from '../../journal/records';
import { spentLastDay } from '../../journal/state';
import { basePrecheck } from '../../verify/gates/base';
import { NEEDS_COMMAND_LINE } from '../cluster';
import { openLedger } from '../ledger/file';
import type { Project } from '../project';
import { targetBranch } from '../target-branch';
import { openWorkshop } from '../workshop';
import { trustRequest } from './trust';

type Check = Omit<Precheck, 'name'>;

const PROBLEMS_SHOWN = 10;

/** Every precheck, each with its cure. The gates run only if they are trusted and there is a sandbox for them. */
export async function runPrechecks(
  project: Project,
  signal: AbortSignal = new AbortController().signal,
): Promise<Precheck[]> {
  const [ledger, branch, trust, budget] = await Promise.all([
    attempted('ledger', () => checkLedger(project)),
    attempted('branch', () => checkBranch(project)),
    attempted('trust', () => checkTrust(project)),
    attempted('budget', () => checkBudget(project)),
  ]);
  const workshop = await openWorkshop(project);
  try {
    const backEnds = project.device.queue ? [await checkQueue(project)] : await workshop.crew.precheck();
    const isTrusted = trust.state === 'ok';
    const machine = await workshop.workspace.precheck();
    const mayRunGates = isTrusted && [branch, ...machine].every(({ state }) => state !== 'failed');
    const checkGates = async (): Promise<Check> =>
      (await basePrecheck(workshop.gatekeeper, await (await targetBranch(project)).tip(), signal)).precheck;
    const gates = mayRunGates ? [await attempted('gates', checkGates)] : [];
    return [ledger, branch, trust, ...backEnds, ...machine, ...gates, budget];
  } finally {
    await workshop.close();
  }
}

async function attempted(name: string, check: () => Promise<Check>): Promise<Precheck> {
  try {
    return { ...(await check()), name };
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    return { name, state: 'failed', message: error.problem, cure: error.cure };
  }
}

async function checkLedger(project: Project): Promise<Check> {
  const { tasks, problems } = await openLedger(project).read();
  const { ledger } = project.settings;
  const message = phrase(
    `${ledger} has ${tasks.length} ${tasks.length === 1 ? 'task' : 'tasks'}.`,
    `${ledger} 里有 ${tasks.length} 个任务。`,
  );
  if (problems.length === 0) return { state: 'ok', message };
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ line, message }) => phrase(`Line ${line}: ${message.en}`, `第 ${line} 行：${message.zh}`));
  return {
    state: 'warning',
    message: joinPhrases([message, ...lines], verbatim('\n')),
    cure: phrase('Mend those rows. The others run meanwhile.', '请修正这些行，其余任务不受影响。'),
  };
}

async function checkBranch(project: Project): Promise<Check> {
  const branch = await targetBranch(project);
  await branch.tip();
  return { state: 'ok', message: phrase(`Changes land on "${branch.name}".`, `改动会合入“${branch.name}”。`) };
}

async function checkTrust(project: Project): Promise<Check> {
  const { trusted, items } = await trustRequest(project);
  if (trusted) return { state: 'ok', message: phrase("The project's commands are trusted.", '已信任项目的命令。') };
  const heading = phrase(
    'These are not trusted on this device yet, so the gates were not tried:',
    '以下内容尚未在本设备上信任，因此没有试跑门禁：',
  );
  const cure =
    project.host.kind === 'plugin'
      ? phrase('Reins asks you to trust them when you dispatch.', '派发时 Reins 会请你确认信任。')
      : phrase('If they are right, accept them with --trust.', '确认无误后，请加上 --trust 接受。');
  return { state: 'failed', message: joinPhrases([heading, ...items], verbatim('\n')), cure };
}

/** The back ends that count are then the workers', which check their own. */
async function checkQueue(project: Project): Promise<Precheck> {
  const cluster = await project.host.loadCluster?.();
  return cluster ? cluster.checkCluster(project) : NEEDS_COMMAND_LINE;
}

async function checkBudget({ repository, settings: { budget } }: Project): Promise<Check> {
  const spentUsd = spentLastDay(await readState(repository.stateDir));
  const message = phrase(
    `${dollars(spentUsd)} of ${dollars(budget.day)} spent in the last 24 hours; at most ${dollars(budget.task)} a task.`,
    `过去 24 小时已用 ${dollars(spentUsd)}，上限 ${dollars(budget.day)}；每个任务最多 ${dollars(budget.task)}。`,
  );
  if (spentUsd < budget.day) return { state: 'ok', message };
  return {
    state: 'failed',
    message,
    cure: phrase('Wait, or raise budget.day in reins.md.', '请稍候，或在 reins.md 里提高 budget.day。'),
  };
}
