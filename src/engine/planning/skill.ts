import { judgeAlone } from '../../attempt/judge-alone';
import { stageReport, type AuthorReport } from '../../attempt/reports';
import { runSkill, type SkillCall } from '../../attempt/run-skill';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Change, Finding, Verdict } from '../../journal/records';
import { loadLibrary } from '../../skills/library';
import type { Skill } from '../../skills/skill';
import { verdictOf } from '../../verify/inspections/inspect';
import { changeOfTree, markRef } from '../../workspace/changes';
import { git } from '../../workspace/git';
import { withScratchIndex } from '../../workspace/scratch';
import { workingTree } from '../../workspace/working-tree';
import { briefOf } from '../brief';
import { errand, type Errand } from '../errand';
import { openLedger } from '../ledger/file';
import { notesOf } from '../notes/notes';
import type { Project } from '../project';
import { reportOf } from '../skill-report';
import { readProgress } from '../task-store';
import { notePaths } from '../vault-paths';

export interface SkillRequest {
  readonly name: string;
  /** A task's id, or words that say what to do. */
  readonly subject?: string;
  /** Hand-off files, by name, over those that the task has. */
  readonly inputs?: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

export type SkillOutcome = Pick<Skill, 'name' | 'version'> &
  (
    | { readonly kind: 'author'; readonly report: AuthorReport; readonly change?: Change }
    | { readonly kind: 'judge'; readonly verdict: Verdict; readonly findings: readonly Finding[] }
  );

type Call = Omit<SkillCall<unknown>, 'report' | 'verify'>;

export async function listSkills(project: Project): Promise<Pick<Skill, 'name' | 'version' | 'description'>[]> {
  const library = loadLibrary(await notesOf(project));
  const skills = library.skillNames().map((name) => library.skill(name));
  return skills.map(({ name, version, description }) => ({ name, version, description }));
}

/** One skill, outside any workflow. It lands nothing, and changes neither the ledger nor the user's files. */
export async function runSkillAlone(project: Project, request: SkillRequest): Promise<SkillOutcome> {
  const skill = loadLibrary(await notesOf(project)).skill(request.name);
  if (skill.kind === 'checklist') {
    throw new InputError(
      phrase(
        `${skill.name} is computed from a workflow's evidence, so it cannot run alone.`,
        `${skill.name} 根据工作流的证据计算得出，不能单独运行。`,
      ),
    );
  }
  const file = openLedger(project);
  const ledger = await file.read();
  const row = request.subject ? ledger.find(request.subject) : undefined;
  const title = request.subject || skill.description;
  const task = row ? await briefOf(project, file, ledger, row) : { id: skill.name, title, dependencies: [] };
  const progress = row && (await readProgress(project.repository, row.id));
  const files = { ...progress?.files, ...request.inputs };

  return errand(project, request.signal, async (scene) => {
    const { workshop, control, ...rest } = scene;
    const call = { ...rest, skill, task, files, settings: project.settings };
    if (skill.kind === 'author') return author(scene, call);
    return judge(scene, call, progress?.change ?? (await uncommittedWork(project)));
  });
}

async function author({ workshop, control }: Errand, call: Call): Promise<SkillOutcome> {
  const { name, version } = call.skill;
  const { result, change } = await runSkill(workshop, { ...call, report: stageReport(call.skill) }, control);
  // Even work that was cut short has been paid for.
  if (change) await markRef(workshop.workspace.repository, `skills/${name}`, change.commit);
  return { kind: 'author', name, version, report: reportOf(result), change };
}

async function judge({ workshop, control }: Errand, call: Call, change: Change): Promise<SkillOutcome> {
  const findings = reportOf(await judgeAlone(workshop, call, change, control));
  return { kind: 'judge', name: call.skill.name, version: call.skill.version, verdict: verdictOf(findings), findings };
}

/** The ledger, the notes and Obsidian's plugins are normally uncommitted too, and are no part of it. */
async function uncommittedWork(project: Project): Promise<Change> {
  const { repository } = project;
  const [tree, head] = await Promise.all([workingTree(repository), git(repository, ['rev-parse', 'HEAD'])]);
  const notes = notePaths(project).map((glob) => `:(glob)${glob}`);
  const withoutNotes = await withScratchIndex(async (index) => {
    const env = { GIT_INDEX_FILE: index };
    await git(repository, ['read-tree', tree.id], { env });
    await git(repository, ['reset', '--quiet', head, '--', ...notes], { env });
    return git(repository, ['write-tree'], { env });
  });
  const change = await changeOfTree(repository, withoutNotes, head);
  if (change) return change;
  throw new InputError(
    phrase('There is no change to judge.', '没有可评审的改动。'),
    phrase('Name a task that has one, or edit your working tree first.', '请指定一个已有改动的任务，或先修改工作区。'),
  );
}
