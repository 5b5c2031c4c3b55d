// The shape of an author's report. Every field is sent with every request, so a skill gets only those that it asks for.
import * as z from 'zod/mini';
import type { ReportedDecision, ReportedPitfall, Subtask } from '../journal/records';
import { writes, type ReportField, type Skill } from '../skills/skill';

export interface AuthorReport {
  readonly status: 'done' | 'blocked' | 'split';
  readonly summary: string;
  readonly question?: string;
  /** Hand-off files, by name. */
  readonly documents?: Readonly<Record<string, string | undefined>>;
  readonly signals?: readonly string[];
  readonly decisions?: readonly ReportedDecision[];
  readonly pitfalls?: readonly ReportedPitfall[];
  /** A string is a title. */
  readonly subtasks?: readonly (Subtask | string)[];
  readonly questions?: readonly { readonly question: string; readonly suggestion: string }[];
  readonly interfaces?: readonly string[];
  readonly objections?: readonly string[];
  /** A shell command that fails because of the bug. */
  readonly reproduction?: string;
}

export interface ReportRules {
  /** The stage's purpose is to split the task. */
  readonly mustSplit?: boolean;
  /** The stage has had its rounds of questions. */
  readonly mayNotAsk?: boolean;
}

const MAX_QUESTIONS = 5;
const MAX_SUBTASKS = 30;

const text = z.string();
const optionalText = z.optional(text);
const textOrNumber = z.pipe(z.union([text, z.number()]), z.transform(String));
const texts = z.array(text);

const subtask = z.object({
  title: text,
  description: optionalText,
  acceptance: optionalText,
  dependsOn: z.optional(texts),
});

const plannedSubtask = z.extend(subtask, {
  module: optionalText,
  workflow: optionalText,
  owner: z.optional(z.enum(['agent', 'person'])),
});

export function stageReport(skill: Skill, rules: ReportRules = {}): z.ZodMiniType<AuthorReport> {
  const fields: Record<string, z.ZodMiniType> = {};
  for (const field of skill.reports) fields[field] = z.optional(fieldSchema(field, skill));
  if (skill.outputs.length > 0) {
    fields.documents = z.optional(z.object(Object.fromEntries(skill.outputs.map((name) => [name, optionalText]))));
  }
  const signals = Object.keys(skill.signals);
  if (signals.length > 0) fields.signals = z.optional(z.array(z.enum(signals)));

  const status = z.enum(['done', 'blocked', 'split']);
  const shape = z.object({ status, summary: text, question: optionalText, ...fields }) as z.ZodMiniType<AuthorReport>;
  return shape.check(
    z.superRefine((report: AuthorReport, context) => {
      const message = whatIsMissing(report, skill, rules);
      if (message) context.addIssue({ code: 'custom', message, input: report });
    }),
  );
}

function fieldSchema(field: ReportField, skill: Skill): z.ZodMiniType {
  switch (field) {
    case 'decisions':
      return z.array(
        z.object({
          title: text,
          context: text,
          decision: text,
          consequences: text,
          supersedes: z.optional(textOrNumber),
        }),
      );
    case 'pitfalls':
      return z.array(z.object({ title: text, symptom: text, cause: text, fix: text, files: z._default(texts, []) }));
    case 'subtasks':
      return z.array(z.union([writes(skill) ? subtask : plannedSubtask, text])).check(z.maxLength(MAX_SUBTASKS));
    case 'questions':
      return z.array(z.object({ question: text, suggestion: text })).check(z.maxLength(MAX_QUESTIONS));
    case 'interfaces':
    case 'objections':
      return texts;
    case 'reproduction':
      return text;
  }
}

/** Part of the schema, so that a back end can hand the problem to the model while the conversation is still open. */
function whatIsMissing(report: AuthorReport, skill: Skill, { mustSplit, mayNotAsk }: ReportRules): string | undefined {
  if (report.status === 'blocked') {
    return mayNotAsk ? 'no more questions may be asked: finish, and state your assumptions' : undefined;
  }
  if (mustSplit && report.status !== 'split') return 'the status must be "split"';
  if (report.status === 'split' && !report.subtasks?.length) return 'a split needs subtasks';
  if (report.status === 'split' && !mustSplit) return undefined;
  if (skill.reports.includes('reproduction') && !report.reproduction?.trim()) return 'the reproduction is missing';
  const missing = skill.outputs.filter((name) => !report.documents?.[name]?.trim());
  return missing.length > 0 ? `documents must hold ${missing.join(' and ')}, as Markdown` : undefined;
}
