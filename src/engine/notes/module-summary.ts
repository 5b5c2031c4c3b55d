import * as z from 'zod/mini';
import { workflowByRule } from '../../attempt/choose-workflow';
import { runSkill } from '../../attempt/run-skill';
import type { TaskBrief } from '../../context/brief';
import { codeIndexOf } from '../../context/code-index';
import { moduleFiles } from '../../context/module-files';
import { changedSinceNoted } from '../../context/staleness';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { moduleNote, modulePath, summaryEdit } from '../../memory/modules';
import { readSection } from '../../memory/sections';
import { loadLibrary } from '../../skills/library';
import { errand } from '../errand';
import type { Project } from '../project';
import { reportOf } from '../skill-report';
import { targetBranch } from '../target-branch';
import { editNote } from './file';
import { currentCatalog, notesOf } from './notes';

const SKILL = 'module-summarizer';
/** A smaller module is told as well by its outlines, which cost nothing. */
const LARGE_MODULE_FILES = 12;

const reportSchema = z.object({
  summary: z.string().check(z.minLength(1)),
  files: z._default(z.array(z.string()), []),
});

/** Has the cheap model write the summary in a module's note, unless the one that is there is still true. */
export async function summarizeModule(
  project: Project,
  module: string,
  signal: AbortSignal,
): Promise<{ path: string; written: boolean }> {
  const path = modulePath(await currentCatalog(project), module);
  if (await isSummaryFresh(project, module)) return { path, written: false };

  await errand(project, signal, async ({ workshop, control, ...briefing }) => {
    const { commit, notes } = briefing;
    const task = { id: module, title: module, module, dependencies: [] };
    const skill = loadLibrary(notes).skill(SKILL);
    const call = { ...briefing, task, skill, settings: project.settings, report: reportSchema };
    const report = reportOf((await runSkill(workshop, call, control)).result);

    // Staleness hangs on the files, so only those that exist count.
    const index = await codeIndexOf(project.repository, commit, notes);
    const exists = (name: string): boolean => index.paths.some((file) => `${file}/`.startsWith(`${name}/`));
    const reported = report.files.map((name) => name.replace(/^\.\/|\/$/g, '')).filter(exists);
    const files = reported.length > 0 ? reported : moduleFiles(index, module);
    if (files.length === 0) {
      throw new InputError(
        phrase(`No code was found for the module ${module}.`, `没有找到模块 ${module} 的代码。`),
        phrase("Give its folder's name.", '请给出它所在文件夹的名字。'),
      );
    }
    const { edit } = summaryEdit(await currentCatalog(project), module, report.summary, { commit, files });
    await editNote(project, path, edit);
  });
  return { path, written: true };
}

/** The modules whose summaries these tasks would profit from: large ones, for work that is not quick. */
export async function modulesWorthSummary(project: Project, tasks: readonly TaskBrief[]): Promise<string[]> {
  const { repository, settings } = project;
  const isQuick = (task: TaskBrief): boolean => workflowByRule({ task, settings })?.startsWith('quick') ?? false;
  const modules = [...new Set(tasks.flatMap((task) => (task.module && !isQuick(task) ? task.module : [])))];
  if (modules.length === 0) return [];
  const index = await codeIndexOf(repository, await (await targetBranch(project)).tip(), await notesOf(project));
  return modules.filter((module) => moduleFiles(index, module).length >= LARGE_MODULE_FILES);
}

async function isSummaryFresh(project: Project, module: string): Promise<boolean> {
  const note = moduleNote(await currentCatalog(project), module);
  if (!note || !readSection(note.text, 'summary')) return false;
  const [changed] = await changedSinceNoted(project.repository, await (await targetBranch(project)).tip(), [
    note.facts,
  ]);
  return changed?.length === 0;
}
