// What an interactive agent may do. Nothing here approves, trusts or changes a setting.
import path from 'node:path';
import * as z from 'zod/mini';
import { check } from '../engine/check';
import { taskContext } from '../engine/context';
import type { Host } from '../engine/host';
import { openLedger } from '../engine/ledger/file';
import { next } from '../engine/next';
import { searchNotes } from '../engine/notes/notes';
import { rememberDecision, rememberPitfall } from '../engine/notes/remember';
import { openProject, type Project } from '../engine/project';
import { decide } from '../engine/review/decide';
import { STATUSES } from '../ledger/task';
import { pathInRepository } from '../memory/listing';
import type { NoteRef } from '../memory/writing';

export interface Tool<Input = unknown> {
  readonly description: string;
  readonly input: z.ZodMiniType<Input>;
  /** `adds` changes nothing that is there. `acts` may stop an agent, call a model or move the branch. */
  readonly effect: 'reads' | 'adds' | 'acts';
  /** Gives plain JSON. */
  run(input: Input, host: Host, signal: AbortSignal): Promise<object>;
}

const text = z.string().check(z.trim(), z.minLength(1));
const optionalText = z.optional(text);

export const TOOLS: Readonly<Record<string, Tool>> = {
  list_tasks: tool({
    description: "The ledger's tasks in document order, and the problems in their rows.",
    input: z.object({ status: z.optional(z.enum(STATUSES)) }),
    effect: 'reads',
    async run({ status }, host) {
      const { tasks, problems } = await openLedger(await openProject(host)).read();
      const wanted = tasks.filter((task) => !status || task.status === status);
      return {
        tasks: wanted.map(({ id, title, status, owner, dependsOn }) => ({ id, title, status, owner, dependsOn })),
        problems,
      };
    },
  }),

  next_tasks: tool({
    description: 'The tasks that are ready, best first, and why the others wait.',
    input: z.object({ limit: z._default(z.int().check(z.positive()), 20) }),
    effect: 'reads',
    async run({ limit }, host) {
      const { ready, waiting } = await next(await openProject(host));
      return {
        tasks: ready.slice(0, limit),
        waiting: waiting.slice(0, limit),
        readyCount: ready.length,
        waitingCount: waiting.length,
      };
    },
  }),

  add_task: tool({
    description: 'Adds a row to the ledger, with the next free id.',
    input: z.object({
      title: text,
      description: optionalText,
      acceptance: optionalText,
      module: optionalText,
      dependsOn: z.optional(z.array(text)),
      owner: z.optional(z.enum(['agent', 'person'])),
    }),
    effect: 'adds',
    async run(row, host) {
      const [task] = await openLedger(await openProject(host)).add([row]);
      return { task };
    },
  }),

  task_context: tool({
    description: 'The notes and the code that bear on a task, with the reason for each. With `full`, their text too.',
    input: z.object({ id: text, full: z.optional(z.boolean()) }),
    effect: 'reads',
    async run({ id, full }, host) {
      const { prompt, ...listing } = await taskContext(await openProject(host), id);
      return full ? { ...listing, prompt } : listing;
    },
  }),

  take_task: tool({
    description:
      'Claims a task, stopping any agent that is on it, and gives a worktree. Work there, then call submit_task.',
    input: z.object({ id: text }),
    effect: 'acts',
    run: async ({ id }, host, signal) => decide(await openProject(host), { action: 'take', id }, { signal }),
  }),

  submit_task: tool({
    description:
      "Hands in a taken task's worktree. It is inspected, gated and evaluated, and lands only if it passes; that can take minutes. If it is sent back, take it again to go on.",
    input: z.object({ id: text, summary: optionalText }),
    effect: 'acts',
    run: async ({ id, summary }, host, signal) =>
      decide(await openProject(host), { action: 'submit', id, text: summary }, { signal }),
  }),

  search_notes: tool({
    description: "Searches the project's decisions, pitfalls and other notes, in Chinese or English.",
    input: z.object({ query: text }),
    effect: 'reads',
    run: ({ query }, host) => withNotes(host, (project) => searchNotes(project, query)),
  }),

  record_adr: tool({
    description:
      'Records an architecture decision as proposed. Name the task that you took, and it is accepted when that lands. `supersedes` is the number or title of the ADR that it replaces.',
    input: z.object({
      title: text,
      context: text,
      decision: text,
      consequences: text,
      supersedes: z.optional(z.union([text, z.int()])),
      task: optionalText,
    }),
    effect: 'adds',
    run: ({ task, supersedes, ...decision }, host) =>
      withNotes(host, (project) =>
        rememberDecision(project, { ...decision, supersedes: supersedes?.toString() }, task),
      ),
  }),

  record_pitfall: tool({
    description: 'Records a trap that the next agent should know of. A repeat joins the note that is on file.',
    input: z.object({
      title: text,
      symptom: text,
      cause: text,
      fix: text,
      files: z._default(z.array(text), []),
      task: optionalText,
    }),
    effect: 'adds',
    run: ({ task, ...pitfall }, host) => withNotes(host, (project) => rememberPitfall(project, pitfall, task)),
  }),

  check_working_tree: tool({
    description:
      "Inspects uncommitted work for stubs, weakened tests and risky changes. `worktree` is take_task's; `base` defaults to HEAD.",
    input: z.object({ base: optionalText, worktree: optionalText }),
    effect: 'reads',
    run: ({ base, worktree }, host) => check({ ...host, cwd: worktree ?? host.cwd }, { base }),
  }),
};

/** Gives each note's path as the agent would open it: from the repository's root, or whole where it lies outside. */
async function withNotes(host: Host, find: (project: Project) => Promise<NoteRef[]>): Promise<object> {
  const project = await openProject(host);
  const notes = (await find(project)).map((note) => {
    const file = path.join(project.docs, note.path);
    return { ...note, path: pathInRepository(file, project.repository.root) ?? file };
  });
  return { notes };
}

/** Only ties a tool's input to its schema. */
function tool<Input>(definition: Tool<Input>): Tool<Input> {
  return definition;
}
