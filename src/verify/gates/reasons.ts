import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import { isRed, type GateReport, type GateRun } from './gate-run';

const MOST_LISTED = 5;

/** Why a run is red: one reason for each gate that failed, with its output. */
export function gateReasons(run: GateRun): Reason[] {
  return run.results.filter(isRed).map((result) => ({
    rule: 'gate',
    message: run.setupFailed && result.problem ? result.problem : describeFailure(result),
    detail: result.output,
  }));
}

/** The first few names, quoted. */
export function listed(names: readonly string[]): Phrase {
  const quoted = names.slice(0, MOST_LISTED).map((name) => phrase(`"${name}"`, `“${name}”`));
  const { en, zh } = joinPhrases(quoted, phrase(', ', '、'));
  const more = names.length - MOST_LISTED;
  return more > 0 ? phrase(`${en} and ${more} more`, `${zh}等 ${names.length} 个`) : phrase(en, zh);
}

function describeFailure({ name, problem }: GateReport): Phrase {
  const failed = phrase(`The gate "${name}" failed.`, `门禁“${name}”未通过。`);
  return problem ? joinPhrases([failed, problem]) : failed;
}
