// Claude Code calls a run a "success" even after an API error or a denied tool. This tells what really happened.
import type { AgentRequest, AgentResult } from '../agent';
import { badReport, crashed, denied, noReport, refused, tooLarge, tooManyTurns, type Stop } from '../failures';
import { causeOfStatus, faultOf, meansContextFull } from '../faults';
import { limitIn } from '../programs/endings';
import { checkReport, checkReportText } from '../report';
import type { Outcome } from './protocol';

/** What was seen before the outcome. */
export interface Observations {
  readonly toolsThatWorked: ReadonlySet<string>;
  /** The last report that the model handed in. */
  readonly report?: unknown;
  readonly resetsAt?: Date;
}

export function resultOf<Report>(
  outcome: Outcome,
  seen: Observations,
  request: AgentRequest<Report>,
): AgentResult<Report> {
  // Its budget is checked before a report is taken, but work that is finished and paid for should count.
  if (outcome.subtype === 'error_max_budget_usd') {
    const checked = seen.report ? checkReport(request.report, seen.report) : undefined;
    return checked?.kind === 'reported' ? (denialIn(outcome, seen, request) ?? checked) : { kind: 'out-of-budget' };
  }
  return errorIn(outcome, seen, request) ?? denialIn(outcome, seen, request) ?? reportIn(outcome, request);
}

function errorIn(outcome: Outcome, { resetsAt }: Observations, { maxTurns }: AgentRequest<unknown>): Stop | undefined {
  const { subtype, is_error, api_error_status, result = '', errors = [] } = outcome;
  const said = [result, ...errors].join(' ').trim();
  if (subtype === 'error_max_turns') return tooManyTurns(maxTurns);
  if (subtype === 'error_max_structured_output_retries') return badReport(said);
  if (outcome.stop_reason === 'refusal') return refused(said);
  if (subtype !== 'success') return /sandbox/i.test(said) ? faultOf('claude-code', 'setup', said) : crashed(1, said);
  if (!is_error) return undefined;
  if (meansContextFull(said)) return tooLarge(said);
  return faultOf('claude-code', causeOfStatus(api_error_status ?? undefined, said), said, resetsAt);
}

/** A denial that the agent worked around is a limit doing its job. One of a tool that never worked is not. */
function denialIn(
  outcome: Outcome,
  { toolsThatWorked }: Observations,
  { commands }: AgentRequest<unknown>,
): Stop | undefined {
  const needed = [['Edit', 'Write'], ...(commands ? [] : [['Bash']])];
  const unusable = needed.filter((alike) => !alike.some((tool) => toolsThatWorked.has(tool))).flat();
  const denial = outcome.permission_denials?.find(({ tool_name }) => unusable.includes(tool_name));
  return denial && denied(denial.tool_name, JSON.stringify(denial.tool_input));
}

function reportIn<Report>(
  { structured_output, result = '' }: Outcome,
  { report }: AgentRequest<Report>,
): AgentResult<Report> {
  const checked = structured_output ? checkReport(report, structured_output) : checkReportText(report, result);
  if (checked.kind === 'reported') return checked;
  return structured_output ? badReport(checked.problem) : (limitIn('claude-code', result) ?? noReport(result));
}
