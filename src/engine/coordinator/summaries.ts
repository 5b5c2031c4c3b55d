import type { TaskBrief } from '../../context/brief';
import { ReinsError } from '../../i18n/errors';
import { modulesWorthSummary, summarizeModule } from '../notes/module-summary';
import type { Project } from '../project';

/** Brings the summary of a large module up to date before its first task. Each landing stales it, so once a run is all. */
export class ModuleSummaries {
  private readonly prepared = new Map<string, Promise<unknown>>();

  constructor(private readonly project: Project) {}

  async prepare(task: TaskBrief, signal: AbortSignal): Promise<void> {
    for (const module of await modulesWorthSummary(this.project, [task])) {
      if (!this.prepared.has(module)) this.prepared.set(module, this.summarize(module, signal));
      await this.prepared.get(module);
    }
  }

  /** A task can do without a summary, and meets any fault of the back end itself. */
  private async summarize(module: string, signal: AbortSignal): Promise<void> {
    try {
      await summarizeModule(this.project, module, signal);
    } catch (error) {
      if (!(error instanceof ReinsError) && !signal.aborted) throw error;
    }
  }
}
