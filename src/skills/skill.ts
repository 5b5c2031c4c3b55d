import * as z from 'zod/mini';
import { TIERS, type Tier } from '../settings/device';
import { readFrontMatter, splitFrontMatter } from '../settings/front-matter';
import { globs, identity, listOf, name, text } from './fields';

const TOOLS = ['read', 'search', 'edit', 'write', 'run'] as const;

/** What a report may hold beside its status, summary and documents. */
const REPORT_FIELDS = [
  'decisions',
  'pitfalls',
  'subtasks',
  'questions',
  'interfaces',
  'objections',
  'reproduction',
] as const;
export type ReportField = (typeof REPORT_FIELDS)[number];

const MAX_TOKEN_BUDGET = 80_000;

/** A procedure for one role, and the limits that Reins holds it to. */
export interface Skill {
  readonly name: string;
  readonly description: string;
  readonly version: string;
  /** An `author` makes a change or documents, a `judge` gives a verdict on a change, a `checklist` is computed. */
  readonly kind: 'author' | 'judge' | 'checklist';
  readonly role: string;
  readonly tier: Tier;
  /** For the notes and code in its prompt. */
  readonly tokenBudget: number;
  /** The hand-off files that it is shown. */
  readonly inputs: readonly { readonly name: string; readonly required: boolean }[];
  /** The hand-off files that it must produce. */
  readonly outputs: readonly string[];
  readonly tools: readonly (typeof TOOLS)[number][];
  readonly commands?: readonly string[];
  readonly writePaths?: readonly string[];
  /** Shell commands that must succeed on what it leaves behind. */
  readonly gates: readonly string[];
  readonly reports: readonly ReportField[];
  /** What it may tell later stages, each with when to say so. */
  readonly signals: Readonly<Record<string, string>>;
  readonly includes: readonly string[];
  /** What the model reads. */
  readonly procedure: string;
}

const tools = z.pipe(
  z.transform((value: unknown) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value)),
  z.array(z.enum(TOOLS)),
);

const input = z.pipe(
  text,
  z.transform((written) => ({ name: written.replace(/\?$/, ''), required: !written.endsWith('?') })),
);

const frontMatter = z.strictObject({
  ...identity,
  license: z.optional(text),
  compatibility: z.optional(text),
  metadata: z.optional(z.record(z.string(), z.unknown())),
  kind: z._default(z.enum(['author', 'judge', 'checklist']), 'author'),
  role: z.optional(name),
  tier: z._default(z.enum(TIERS), 'mid'),
  'token-budget': z._default(z.int().check(z.nonnegative(), z.maximum(MAX_TOKEN_BUDGET)), 20_000),
  inputs: z._default(listOf(input), []),
  outputs: z._default(listOf(name), []),
  'allowed-tools': z._default(tools, ['read', 'search']),
  commands: z.optional(listOf(text)),
  'write-paths': z.optional(globs),
  gates: z._default(listOf(text), []),
  reports: z._default(listOf(z.enum(REPORT_FIELDS)), []),
  signals: z._default(z.record(name, text), {}),
  includes: z._default(listOf(name), []),
});

/** Reads a `SKILL.md`. Throws an InputError that names the line of a bad field. */
export function readSkill(file: string, note: string): Skill {
  const fields = readFrontMatter(file, note, frontMatter);
  return {
    name: fields.name,
    description: fields.description,
    version: fields.version,
    kind: fields.kind,
    role: fields.role ?? (fields.kind === 'judge' ? 'evaluator' : fields.name),
    tier: fields.tier,
    tokenBudget: fields['token-budget'],
    inputs: fields.inputs,
    outputs: fields.outputs,
    tools: fields['allowed-tools'],
    commands: fields.commands,
    writePaths: fields['write-paths'],
    gates: fields.gates,
    reports: fields.reports,
    signals: fields.signals,
    includes: fields.includes,
    procedure: procedureOf(note),
  };
}

/** Whether the skill may change files. What any other skill leaves in its worktree is thrown away. */
export function writes(skill: Skill): boolean {
  return skill.tools.includes('edit') || skill.tools.includes('write');
}

/** The body without its trigger, which is settled by the time that a model reads it. */
function procedureOf(note: string): string {
  return splitFrontMatter(note)
    .body.replaceAll('\r\n', '\n')
    .split(/^(?=## )/m)
    .filter((section) => !/^## Trigger\s*\n/.test(section))
    .join('')
    .trim();
}
