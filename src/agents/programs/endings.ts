// Endings that Claude Code and Codex have in common.
import type { BackEnd } from '../../settings/device';
import { crashed, type Stop } from '../failures';
import { causeInWords, faultOf } from '../faults';
import type { Exit } from './supervise';

/** A longer text is the agent's own account of its task, which may well be about limits. */
const LONGEST_NOTICE = 300;

/** The program ended with no outcome. One that never began, for a flag that it lacks, say, is not the task's fault. */
export function earlyExit(backEnd: BackEnd, { exitCode, stderr, output }: Exit, hasBegun: boolean): Stop {
  const said = hasBegun ? stderr : output;
  const cause = causeInWords(said) ?? (hasBegun || !exitCode ? undefined : 'setup');
  return cause ? faultOf(backEnd, cause, said) : crashed(exitCode, said);
}

/** A usage limit that is told in place of a report, as if all had gone well. */
export function limitIn(backEnd: BackEnd, lastWords: string): Stop | undefined {
  const isNotice = lastWords.length < LONGEST_NOTICE && causeInWords(lastWords) === 'limit';
  return isNotice ? faultOf(backEnd, 'limit', lastWords) : undefined;
}
