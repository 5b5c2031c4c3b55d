import { explain, ReinsError } from '../i18n/errors';
import type { Precheck } from '../journal/records';

export type Outcome = Omit<Precheck, 'name'>;

/** A check that throws has failed, with the error's cause and cure. */
export async function precheckOf(name: string, check: Promise<Outcome>): Promise<Precheck> {
  try {
    return { name, ...(await check) };
  } catch (error) {
    const { problem, cure } = error instanceof ReinsError ? error : new ReinsError(explain(error));
    return { name, state: 'failed', message: problem, cure };
  }
}
