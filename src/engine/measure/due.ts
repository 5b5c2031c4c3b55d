// What falls due as tasks finish. Each gives a notice for the review, or nothing. Only the coordinator calls them.
import path from 'node:path';
import { DIRECTION_NOTE } from '../../attempt/inputs';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { JournalState } from '../../journal/state';
import type { Task } from '../../ledger/task';
import { EXPLORE } from '../../skills/workflow';
import { readJson, writeWhole } from '../files';
import { openLedger } from '../ledger/file';
import type { Project } from '../project';
import { liveText } from './proposals';
import { LEAST_HISTORY, retrospect, type Retrospective } from './retrospective';

/** Where the user has set no interval, they are reminded at this one, and nothing is spent. */
const REMIND_EVERY = 25;

/** How many tasks had finished when each last fell due, and the rows that were added to explore. */
interface Marks {
  readonly retrospective: number;
  readonly exploration: number;
  readonly explorations: readonly string[];
}

export async function retrospectIfDue(
  project: Project,
  { finished }: JournalState,
  signal: AbortSignal,
): Promise<Phrase | undefined> {
  const every = project.settings.improve.retrospectiveEvery;
  if (every === 0 || finished.size < LEAST_HISTORY) return undefined;
  const marks = await readMarks(project);
  if (finished.size - marks.retrospective < (every ?? REMIND_EVERY)) return undefined;
  // Marked first, so that one that fails is not paid for again after every task.
  await saveMarks(project, { ...marks, retrospective: finished.size });
  if (every !== undefined) return outcomeOf(await retrospect(project, signal));
  return phrase(
    'There is enough history to propose better skills: use "reins retrospect", or "Show statistics" in Obsidian. Set improve.retrospectiveEvery to have it run by itself, or to 0 to end this reminder.',
    '历史已经足够，可用 "reins retrospect" 或 Obsidian 里的“查看统计”获取改进技能的提议。设置 improve.retrospectiveEvery 可让它自动运行，设为 0 则不再提醒。',
  );
}

/** Adds a row for the `explore` workflow. */
export async function exploreIfDue(project: Project, { finished }: JournalState): Promise<Phrase | undefined> {
  const every = project.settings.improve.exploreEvery;
  if (every === 0) return undefined;
  const marks = await readMarks(project);
  const { explorations } = marks;
  const ordinary = finished.size - explorations.filter((id) => finished.has(id)).length;
  if (ordinary - marks.exploration < Math.max(1, every - 1)) return undefined;

  await saveMarks(project, { ...marks, exploration: ordinary });
  if (!(await liveText(project, DIRECTION_NOTE))?.trim()) {
    return phrase(
      `An exploration was due, but has no direction to follow. State one in ${DIRECTION_NOTE}, beside reins.md.`,
      `到了探索的时候，但没有可遵循的方向。请在 reins.md 旁的 ${DIRECTION_NOTE} 里写明。`,
    );
  }
  const file = openLedger(project);
  const { language } = await file.read();
  const number = explorations.length + 1;
  const title = phrase(
    `Exploration ${number}: try one bold idea along the project's direction`,
    `探索 ${number}：沿项目方向尝试一个大胆的想法`,
  )[language];
  const [{ id }] = (await file.add([{ title, workflow: EXPLORE }])) as [Task];
  await saveMarks(project, { ...marks, exploration: ordinary, explorations: [...explorations, id] });
  return phrase(`${id} was added as an exploration.`, `已添加探索任务 ${id}。`);
}

export function outcomeOf({ proposals }: Retrospective): Phrase {
  if (proposals.length === 0) return phrase('The retrospective has nothing to propose.', '复盘没有新的提议。');
  const sentences = proposals.map(({ id, applied }) =>
    applied
      ? phrase(
          `${id} has tuned the rubric's weights. To undo it, use "reins revert ${id}", or "Show statistics" in Obsidian.`,
          `${id} 已调整评分权重，可用 "reins revert ${id}" 或 Obsidian 里的“查看统计”撤销。`,
        )
      : phrase(`${id} waits in the review.`, `${id} 等你审阅。`),
  );
  return joinPhrases([phrase('The retrospective is done.', '复盘已完成。'), ...sentences]);
}

async function readMarks(project: Project): Promise<Marks> {
  return (await readJson<Marks>(marksFile(project))) ?? { retrospective: 0, exploration: 0, explorations: [] };
}

function saveMarks(project: Project, marks: Marks): Promise<void> {
  return writeWhole(marksFile(project), JSON.stringify(marks));
}

function marksFile({ repository }: Project): string {
  return path.join(repository.stateDir, 'improve.json');
}
