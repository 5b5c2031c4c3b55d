import { joinPhrases, verbatim, type Phrase } from './phrase';

/** A failure that a person can act on: what went wrong and, where known, what to do about it. */
export class ReinsError extends Error {
  constructor(
    readonly problem: Phrase,
    readonly cure?: Phrase,
  ) {
    super(cure ? `${problem.en} ${cure.en}` : problem.en);
  }
}

/** Bad usage or input. The command line exits with 2. */
export class InputError extends ReinsError {}

/** What to tell a person about anything that was thrown. */
export function explain(error: unknown): Phrase {
  if (error instanceof ReinsError) return error.cure ? joinPhrases([error.problem, error.cure]) : error.problem;
  return verbatim(error instanceof Error ? error.message : String(error));
}
