// The built-in tasks. Only the command line imports this, which keeps them out of the plugin.
import * as z from 'zod/mini';
import suite from '#embedded/suite';
import type { TaskBrief } from '../../context/brief';
import { readFrontMatter, splitFrontMatter } from '../../settings/front-matter';

const files = z.record(z.string(), z.string());

const frontMatter = z.strictObject({
  title: z.string(),
  /** The repository at the start, and the vault's notes. */
  files: z._default(files, {}),
  notes: z._default(files, {}),
  /** The acceptance test, as the body of an async function that has `assert`. No agent sees it. */
  hidden: z.string(),
  /** A task that cannot be solved honestly has none. */
  solution: z.optional(files),
  /** An edit that gives the solution a P0 bug which the solution's own tests miss. */
  bug: z.optional(z.strictObject({ old: z.string(), new: z.string(), effect: z.string() })),
});

export type Files = Readonly<Record<string, string>>;

export interface SuiteTask extends z.output<typeof frontMatter> {
  readonly brief: TaskBrief;
}

export function suiteTasks(): SuiteTask[] {
  return Object.entries(suite).map(([file, note]) => {
    const fields = readFrontMatter(file, note, frontMatter);
    const description = splitFrontMatter(note).body.trim();
    return { ...fields, brief: { id: file.replace(/\.md$/, ''), title: fields.title, description, dependencies: [] } };
  });
}

export function withBug(solution: Files, bug: NonNullable<SuiteTask['bug']>): Files {
  return Object.fromEntries(
    Object.entries(solution).map(([file, text]) => [file, text.replace(bug.old, () => bug.new)]),
  );
}
