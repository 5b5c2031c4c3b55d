import { InputError } from '../../i18n/errors';
import { joinPhrases, phrase, verbatim, type Phrase } from '../../i18n/phrase';
import { readState } from '../../journal/checkpoint';
import type { Task } from '../../ledger/task';
import { plainTitle } from '../../memory/writing';
import { maskSecrets } from '../../syntax/secrets';
import { openLedger } from '../ledger/file';
import { notesOf } from '../notes/notes';
import type { Project } from '../project';
import { decide } from '../review/decide';
import { checkDecision } from '../review/decision-rules';
import { readProgress } from '../task-store';
import {
  addRequirement,
  amendRequirement,
  linkToRequirement,
  requirementsIn,
  updateIndex,
  type Requirement,
} from './requirements';
import { sortRequest, type Request, type Sorted } from './sort';

const LONGEST_GOAL = 10_000;
const FEATURE = 'feature';
/** The stage of `feature` that each kind of change reaches back to. */
const STAGES = { spec: 'spec-writer', design: 'arch-designer', tasks: 'task-planner' };

export interface Plan {
  readonly kind: Sorted['kind'];
  /** What was done. */
  readonly message: Phrase;
  /** The row that was added, or whose requirement was amended. */
  readonly task?: Task;
  readonly requirement?: string;
  /** For an unclear request, which changes nothing. Ask again with its answer. */
  readonly question?: string;
}

type Done = Omit<Plan, 'kind'>;

interface Wish {
  readonly title: string;
  readonly text: string;
}

/** Turns a goal into a row with the workflow that suits it, or into an amendment. It starts no task. */
export async function plan(project: Project, request: Request): Promise<Plan> {
  checkGoal(request.goal);
  const requirements = requirementsIn(await notesOf(project), await openLedger(project).read());
  const sorted = await sortRequest(project, request, requirements);
  const { kind, question = '' } = sorted;
  if (kind === 'unclear') return { kind, question, message: verbatim(question) };

  const answers = request.answers?.map((answered) => `${answered.question}\n${answered.answer}`) ?? [];
  const text = maskSecrets([request.goal.trim(), ...answers].join('\n\n'));
  const wish = { title: plainTitle(sorted.title?.trim() || request.goal), text };
  const requirement = requirements.find(({ id }) => id === sorted.requirement);
  const planned = await carryOut(project, sorted, wish, requirement);
  if (planned.requirement) await updateIndex(project);
  return { kind, ...planned };
}

function checkGoal(goal: string): void {
  if (!goal.trim())
    throw new InputError(phrase('The goal is empty: say what you want.', '目标为空，请写明你想要什么。'));
  if (goal.length <= LONGEST_GOAL) return;
  throw new InputError(
    phrase(`A goal may have ${LONGEST_GOAL} characters at most.`, `目标最多 ${LONGEST_GOAL} 个字符。`),
    phrase('Put the rest in a note, and name it in the goal.', '请把其余内容写进一篇笔记，并在目标里提到它。'),
  );
}

function carryOut(
  project: Project,
  { kind, stage = 'spec' }: Sorted,
  wish: Wish,
  requirement?: Requirement,
): Promise<Done> {
  if (kind === 'new') return planRequirement(project, wish);
  if (kind === 'change' && requirement) return planChange(project, wish, requirement, STAGES[stage]);
  return addRow(project, wish, kind === 'bug' ? 'bugfix' : 'quick', requirement?.id);
}

async function planRequirement(project: Project, { title, text }: Wish): Promise<Done> {
  const id = await addRequirement(project, title, text);
  const row = await addRow(project, { title, text: '' }, FEATURE, id);
  return { ...row, message: joinPhrases([phrase(`New requirement ${id}.`, `新需求 ${id}。`), row.message]) };
}

/** Finished stages before `stage` are kept. A requirement that has been built gets a new row for the difference. */
async function planChange(project: Project, wish: Wish, { id, tasks }: Requirement, stage: string): Promise<Done> {
  const ledger = await openLedger(project).read();
  const task = tasks.findLast((row) => row.status !== 'done' && row.status !== 'cancelled' && isFeature(row));
  const retry = task && { action: 'retry' as const, id: task.id, stage, text: wish.text };
  // An agent at work would never see the amendment, so it is refused before anything is written.
  if (retry) checkDecision(retry, ledger, await readState(project.repository.stateDir));
  await amendRequirement(project, id, wish.text, ledger.language);
  const amended = phrase(`${id} is amended.`, `${id} 已修订。`);
  if (!retry) {
    const row = await addRow(project, wish, FEATURE, id);
    return { ...row, message: joinPhrases([amended, row.message]) };
  }

  const progress = await readProgress(project.repository, task.id);
  if (!progress?.finished.includes(stage)) {
    const unaffected = phrase(
      `${task.id} has no finished stage that this affects.`,
      `${task.id} 已完成的阶段都不受影响。`,
    );
    return { task, requirement: id, message: joinPhrases([amended, unaffected]) };
  }
  await decide(project, retry);
  const reopened = phrase(`${task.id} is reopened from ${stage}.`, `${task.id} 将从 ${stage} 阶段重新开始。`);
  const planned = task.dependsOn.filter((other) => ledger.find(other)?.status === 'todo');
  const warning = phrase(
    `It waits for rows that were planned before this change; edit any that it affects: ${planned.join(', ')}.`,
    `它还在等此前规划的任务，请修改其中受影响的行：${planned.join('、')}。`,
  );
  return { task, requirement: id, message: joinPhrases([amended, reopened, ...(planned.length > 0 ? [warning] : [])]) };
}

function isFeature({ workflow, title, description, notes }: Task): boolean {
  return workflow ? workflow === FEATURE : [title, description, notes].join('\n').includes(`[workflow: ${FEATURE}]`);
}

async function addRow(project: Project, { title, text }: Wish, workflow: string, requirement?: string): Promise<Done> {
  const description = [text !== title && text, requirement && linkToRequirement(requirement)].filter(Boolean).join(' ');
  const [task] = (await openLedger(project).add([{ title, description, workflow }])) as [Task];
  const message = phrase(`Added ${task.id} (${workflow}): ${title}`, `已添加 ${task.id}（${workflow}）：${title}`);
  return { task, requirement, message };
}
