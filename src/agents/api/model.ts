import type { MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';
import type { ModelCall } from '../../journal/records';
import { delay } from '../../workspace/clock';
import type { AgentRequest } from '../agent';
import { silent, type Stop } from '../failures';
import { causeOfStatus, faultOf } from '../faults';
import { costUsd, type Prices } from '../prices';
import { watchSilence } from '../silence';
import type { Endpoint, Exchange, Failure } from './endpoint';
import { Reply } from './reply';

const RETRIES = 4;
const FIRST_WAIT_MS = 500;
/** A longer wait is the run's to make, for all of its agents at once. */
const LONGEST_WAIT_MS = 30_000;
const TOO_LONG = /prompt is too long|context (length|window)|exceeded model token limit|request_too_large/i;

export type Answer = Reply | Stop | 'context-full';

/** Asks until there is a whole reply or a reason to stop. Each try is checked against the allowance, and paid for. */
export async function ask(
  body: MessageCreateParamsStreaming,
  request: AgentRequest<unknown>,
  { endpoint, prices }: { endpoint: Endpoint; prices: Prices },
): Promise<Answer> {
  for (let retry = 0; ; retry++) {
    if (request.signal.aborted) return { kind: 'cancelled' };
    if (request.allowanceUsd() <= 0) return { kind: 'out-of-budget' };

    const watch = watchSilence(request);
    const { reply, failure }: Exchange = await endpoint.exchange(body, watch.signal, watch.alive);
    watch.end();
    // A request that was given up on may have been read, and billed, all the same.
    if (reply || watch.signal.aborted) request.emit({ type: 'call', call: callOf(body, reply ?? new Reply(), prices) });
    if (request.signal.aborted) return { kind: 'cancelled' };
    if (!failure) return reply;
    if (watch.signal.aborted) return silent(request.silenceMs);

    const answer = verdictOn(failure, retry);
    if (typeof answer !== 'number') return answer;
    await delay(answer, request.signal);
  }
}

/** How many milliseconds to wait before the next try, or what to give up with. */
function verdictOn({ status, message, retryAfterMs }: Failure, retry: number): number | Answer {
  if (status === 413 || (status === 400 && TOO_LONG.test(message))) return 'context-full';
  const cause = causeOfStatus(status, message);
  const waitMs = retryAfterMs ?? FIRST_WAIT_MS * 2 ** retry * (1 - Math.random() / 4);
  const mayPass = cause === 'outage' || (cause === 'limit' && status !== 400);
  if (mayPass && retry < RETRIES && waitMs <= LONGEST_WAIT_MS) return waitMs;
  return faultOf('api', cause, message, retryAfterMs ? new Date(Date.now() + retryAfterMs) : undefined);
}

/** What the endpoint did not count is estimated, so that no call is free. */
function callOf(body: MessageCreateParamsStreaming, reply: Reply, prices: Prices): ModelCall {
  const { input_tokens, output_tokens = 0, cache_read_input_tokens, cache_creation_input_tokens } = reply.usage;
  const hasCachedInput = cache_read_input_tokens ?? cache_creation_input_tokens;
  const isOutputCounted = output_tokens > 0 && reply.stopReason !== undefined;
  const usage = {
    input: input_tokens ?? (hasCachedInput ? 0 : estimateTokens(JSON.stringify(body))),
    output: isOutputCounted ? output_tokens : Math.max(output_tokens, estimateTokens(reply.written)),
    cacheRead: cache_read_input_tokens ?? 0,
    cacheWrite: cache_creation_input_tokens ?? 0,
  };
  // An endpoint may serve another model than was asked for. A price that the user set for either name holds.
  const model = reply.model ?? body.model;
  const pricedAs = !prices[model] && prices[body.model] ? body.model : model;
  return { backEnd: 'api', model, billing: 'api', usage, costUsd: costUsd(pricedAs, usage, prices) };
}
