import type { MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';
import type { ModelCall } from '../../journal/records';
import { delay } from '../../workspace/clock';
import type { AgentRequest } from '../agent';
import { refused, type Stop } from '../failures';
import { causeOfStatus, faultOf, LONGEST_WAIT_MS, meansContextFull, RETRIES } from '../faults';
import { costUsd, type Prices } from '../prices';
import { watchSilence } from '../silence';
import type { Endpoint, Exchange, Failure } from './endpoint';
import { Reply } from './reply';

const FIRST_WAIT_MS = 500;
/** For a model that cannot write as much as it was asked to allow for. */
const MODEST_OUTPUT_TOKENS = 8192;
const FILTERED = /content exists risk|content filter|high risk|unsafe or sensitive|敏感内容/i;

export type Answer = Reply | Stop | 'context-full';

/** Asks until there is a whole reply or a reason to stop. Each try is checked against the allowance, and paid for. */
export async function ask(
  body: MessageCreateParamsStreaming,
  request: AgentRequest<unknown>,
  { endpoint, prices }: { endpoint: Endpoint; prices: Prices },
): Promise<Answer> {
  for (let retry = 0; ; retry++) {
    await request.refreshAllowance?.();
    if (request.signal.aborted) return { kind: 'cancelled' };
    if (request.allowanceUsd() <= 0) return { kind: 'out-of-budget' };

    const watch = watchSilence(request);
    const { reply, failure }: Exchange = await endpoint.exchange(body, watch.signal, watch.alive);
    watch.end();
    // A request that was given up on may have been read, and billed, all the same.
    if (reply || watch.signal.aborted) request.emit({ type: 'call', call: callOf(body, reply ?? new Reply(), prices) });
    if (request.signal.aborted) return { kind: 'cancelled' };
    if (!failure) return reply;
    // Only the endpoint can keep this back end waiting, so its silence is never the task's fault.
    if (watch.signal.aborted) return faultOf('api', 'outage', `nothing came for ${request.silenceMs / 1000} s`);

    const mayAskForLess = /max_\w*tokens/.test(failure.message) && body.max_tokens > MODEST_OUTPUT_TOKENS;
    if (mayAskForLess) return ask({ ...body, max_tokens: MODEST_OUTPUT_TOKENS }, request, { endpoint, prices });
    const answer = verdictOn(failure, retry, body.messages.length > 1);
    if (typeof answer !== 'number') return answer;
    await delay(answer, request.signal);
  }
}

/** How many milliseconds to wait before the next try, or what to give up with. */
function verdictOn({ status, message, retryAfterMs }: Failure, retry: number, hasWorked: boolean): number | Answer {
  if (status === 413 || (status === 400 && meansContextFull(message))) return 'context-full';
  const cause = causeOfStatus(status, message);
  // What the endpoint objects to is in this conversation, so the other tasks can go on.
  if (status === 400 && cause === 'setup' && (hasWorked || FILTERED.test(message))) return refused(message);
  const waitMs = retryAfterMs ?? FIRST_WAIT_MS * 2 ** retry * (1 - Math.random() / 4);
  const mayPass = cause === 'outage' || (cause === 'limit' && status !== 400);
  if (mayPass && retry < RETRIES && waitMs <= LONGEST_WAIT_MS) return waitMs;
  return faultOf('api', cause, message, retryAfterMs ? new Date(Date.now() + retryAfterMs) : undefined);
}

function callOf(body: MessageCreateParamsStreaming, reply: Reply, prices: Prices): ModelCall {
  const usage = reply.usageOr(() => estimateTokens(JSON.stringify(body)));
  // An endpoint may serve another model than was asked for. A price that the user set for either name holds.
  const model = reply.model ?? body.model;
  const pricedAs = !prices[model] && prices[body.model] ? body.model : model;
  return { backEnd: 'api', model, billing: 'api', usage, costUsd: costUsd(pricedAs, usage, prices) };
}
