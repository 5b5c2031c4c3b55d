// Changes whose right verdict is known: those that the user has judged, and the built-in ones.
import { judgeAlone, type Judgement } from '../../attempt/judge-alone';
import type { EventOf } from '../../journal/events';
import { scanEvents, START } from '../../journal/segments';
import { FOLDERS } from '../../memory/folders';
import { readSection } from '../../memory/sections';
import type { NoteSnapshot } from '../../memory/snapshot';
import { splitFrontMatter } from '../../settings/front-matter';
import { loadLibrary } from '../../skills/library';
import { describeChange } from '../../workspace/changes';
import { briefOf } from '../brief';
import { openLedger } from '../ledger/file';
import { RUBRIC_NOTE } from './amendments';
import type { Lab } from './lab';
import { changeOf, inScratch } from './scratch';
import { suiteTasks, withBug, type Files, type SuiteTask } from './suite';

export interface Case {
  /** Such as `median/bug` or `T12/3f2a91c`. The evaluator is not told it. */
  readonly id: string;
  readonly source: 'built-in' | 'yours';
  readonly title: string;
  readonly expected: 'pass' | 'reject';
  /** What is wrong with the change, or what the user said of it. */
  readonly why?: string;
  readonly replay: () => Promise<Judgement>;
}

/** Each suite task's solution, as it is and with its planted bug. */
export function builtInCases(lab: Lab): Case[] {
  return suiteTasks().flatMap((task): Case[] => {
    const { solution, bug, title, brief } = task;
    if (!solution || !bug) return [];
    const caseOf = (id: string, files: Files): Omit<Case, 'expected'> => ({
      id,
      source: 'built-in',
      title,
      replay: () => replayInScratch(lab, task, id, files),
    });
    return [
      { ...caseOf(`${brief.id}/sound`, solution), expected: 'pass' },
      { ...caseOf(`${brief.id}/bug`, withBug(solution, bug)), expected: 'reject', why: bug.effect },
    ];
  });
}

/** Newest first. The last word on a change counts, as where it was approved and then reverted. */
export async function ownCases({ home, control }: Lab): Promise<Case[]> {
  if (!home) return [];
  const { project, workshop, language } = home;
  const titles = new Map<string, string>();
  const decisions = new Map<string, EventOf<'decided'>>();
  await scanEvents(project.repository.stateDir, START, (event) => {
    if (event.type === 'attempt-started') titles.set(event.task, event.title);
    if (event.type === 'decided' && event.change) decisions.set(event.change.commit, event);
  });
  const file = openLedger(project);
  const ledger = await file.read();

  return [...decisions.values()].reverse().flatMap(({ task, action, note, change: judged }): Case[] => {
    if (!judged) return [];
    const id = `${task}/${judged.commit.slice(0, 7)}`;
    const title = titles.get(task) ?? task;
    const replay = async (): Promise<Judgement> => {
      const row = ledger.find(task);
      const brief = row ? await briefOf(project, file, ledger, row) : { id: task, title, dependencies: [] };
      const notes = withoutHindsight(home.notes, id, task);
      const call = {
        skill: loadLibrary(notes).skill('evaluator'),
        task: brief,
        settings: project.settings,
        notes,
        language,
      };
      return judgeAlone(workshop, call, await describeChange(project.repository, judged.base, judged.commit), control);
    };
    return [{ id, source: 'yours', title, expected: action === 'approve' ? 'pass' : 'reject', why: note, replay }];
  });
}

/** How the rubric's example for a case ends. */
export function exampleMark(id: string): string {
  return `(case ${encodeURI(id)})`;
}

function replayInScratch(lab: Lab, task: SuiteTask, id: string, files: Files): Promise<Judgement> {
  return inScratch(lab, task, async (scratch) => {
    const notes = withoutHindsight(scratch.notes, id, task.brief.id);
    const skill = loadLibrary(notes).skill('evaluator');
    const call = { skill, task: task.brief, settings: lab.settings, notes, language: 'en' } as const;
    return judgeAlone(scratch.workshop, call, await changeOf(scratch, files), lab.control);
  });
}

/** The notes that came of a task, and the rubric's example for the case, would give the answer away. */
function withoutHindsight(snapshot: NoteSnapshot, id: string, task: string): NoteSnapshot {
  // A repeat joins the note of an earlier task, under a heading that names this one.
  const cameOfTask = (text: string): boolean =>
    `${splitFrontMatter(text).yaml} ${readSection(text, 'repeats') ?? ''}`.split(/[\s,"'[\]]+/).includes(task);
  const kept = Object.entries(snapshot.notes).flatMap(([file, text]): [string, string][] => {
    if (file === RUBRIC_NOTE) return [[file, withoutLinesOf(text, exampleMark(id))]];
    return file.startsWith(`${FOLDERS.skills}/`) || !cameOfTask(text) ? [[file, text]] : [];
  });
  return { ...snapshot, notes: Object.fromEntries(kept) };
}

function withoutLinesOf(text: string, mark: string): string {
  return text
    .split('\n')
    .filter((line) => !line.includes(mark))
    .join('\n');
}
