import * as z from 'zod/mini';
import { DEFAULT_CHANGED_LINES } from './size-limit';

const text = z.string().check(z.minLength(1));
const texts = z._default(z.array(text), []);
const textsByName = z._default(z.record(z.string(), z.array(text)), {});
const count = (fallback: number): z.ZodMiniDefault<z.ZodMiniInt> => z._default(z.int().check(z.positive()), fallback);
const amount = (fallback: number): z.ZodMiniDefault<z.ZodMiniNumber<number>> =>
  z._default(z.number().check(z.positive()), fallback);
const CLOCK = '([01]?\\d|2[0-3]):[0-5]\\d';

const gate = z.strictObject({
  run: text,
  /** The folder to run in, from the repository's root. */
  cwd: z.optional(text),
  /** Globs: the gate runs only for a change that touches one of them. */
  paths: z.optional(z.array(text)),
  /** Never run two of this gate at once. */
  serial: z.optional(z.boolean()),
  /** The JUnit XML that the command writes. */
  junit: z.optional(text),
  /** The lcov or Cobertura file that the command writes. */
  coverage: z.optional(text),
});

/** US dollars per million tokens. */
const price = z.strictObject({
  input: z.number().check(z.positive()),
  output: z.number().check(z.positive()),
  cacheRead: z.optional(z.number().check(z.nonnegative())),
  cacheWrite: z.optional(z.number().check(z.nonnegative())),
});

/** US dollars for one task, and in any 24 hours. */
export const budgetSchema = z.strictObject({ task: amount(3), day: amount(30) });

export const limitsSchema = z.strictObject({
  attempts: count(3),
  /** Model calls in one conversation. */
  turns: count(80),
  /** Waking minutes for one attempt. */
  minutes: amount(45),
  /** Minutes without a sign of life from an agent. */
  silenceMinutes: amount(10),
  /** Minutes for one gate, or for `setup`. */
  gateMinutes: amount(15),
  attemptsPerDay: count(300),
  /** Tasks in any 24 hours that a subscription pays for. */
  subscriptionTasksPerDay: count(20),
  /** Changes that may wait for review before no more are started. */
  waiting: count(20),
  /** Changed lines, not counting tests, docs, lock files and generated files. */
  changedLines: count(DEFAULT_CHANGED_LINES),
});

/** The front matter of `reins.md`. */
export const projectSchema = z.strictObject({
  /** From the folder of `reins.md`. */
  ledger: text,
  gates: z._default(
    z.record(
      z.string(),
      z.pipe(
        z.transform((value: unknown) => (typeof value === 'string' ? { run: value } : value)),
        gate,
      ),
    ),
    {},
  ),
  /** Where changes land. Unset, it is the branch that is checked out when a run starts. */
  branch: z.optional(text),
  setup: z.optional(text),
  /** `host:port` addresses that sandboxed commands may reach. */
  services: texts,
  /** Domains that sandboxed commands may reach. */
  hosts: texts,
  /** Ignored files to copy from the main checkout into each worktree. */
  copy: texts,
  workflow: z._default(text, 'auto'),
  jobs: count(3),
  budget: z.prefault(budgetSchema, {}),
  limits: z.prefault(limitsSchema, {}),
  prices: z._default(z.record(z.string(), price), {}),
  /** When tasks may start under `--watch`, such as `22:00-07:00`. */
  hours: z.optional(z.string().check(z.regex(new RegExp(`^${CLOCK}-${CLOCK}$`)))),
  /** The time of day at which a run that a subscription pays for starts no more tasks. */
  subscriptionStop: z.optional(z.string().check(z.regex(new RegExp(`^${CLOCK}$`)))),
  /** Globs that no change may touch. */
  protected: texts,
  /** Checkpoint name to the globs that always need a person. */
  checkpoints: textsByName,
  /** Rule name to the globs where it does not apply. */
  relax: textsByName,
  /** The least percentage of changed lines that tests must cover. */
  coverageFloor: z.optional(z.number().check(z.minimum(0), z.maximum(100))),
  /** Tests, by their JUnit names, that are accepted as failing on the branch. */
  knownFailures: texts,
  /** The ledger's own words, by meaning, beside those that are built in. */
  vocabulary: z.prefault(z.strictObject({ headers: textsByName, statuses: textsByName, owners: textsByName }), {}),
  /** What `run --watch` does with the rows that a scan finds. */
  scan: z._default(z.enum(['off', 'propose', 'dispatch']), 'off'),
  improve: z.prefault(
    z.strictObject({
      /** A retrospective after this many finished tasks; 0 for never. Unset, the review only suggests one. */
      retrospectiveEvery: z.optional(z.int().check(z.nonnegative())),
      /** How far a retrospective may move a rubric weight without asking; 0 for not at all. */
      tuneWeightsBy: z._default(z.number().check(z.minimum(0), z.maximum(1)), 0),
      /** Every Nth task is a bold proposal; 0 for never. */
      exploreEvery: z._default(z.int().check(z.nonnegative()), 0),
    }),
    {},
  ),
});

export type ProjectSettings = z.output<typeof projectSchema>;
export type Gate = z.output<typeof gate>;
export type Price = z.output<typeof price>;
