import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ContentBlockParam, MessageCreateParams, MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { textOf } from './api/text';
import { readHeading } from './heading';

/** What a script knows when it answers one request. */
export interface ScriptedTurn {
  readonly role: string;
  readonly task: string;
  /** From 0: the replies that this conversation already has. */
  readonly turn: number;
  /** From 1: which conversation of this role about this task it is. */
  readonly conversation: number;
  /** The conversation's first message. */
  readonly prompt: string;
  /** What the previous reply's tools gave. */
  readonly results: readonly string[];
  readonly body: MessageCreateParams;
  readonly headers: IncomingHttpHeaders;
}

export interface ScriptedReply {
  readonly text?: string;
  readonly tools?: readonly { readonly name: string; readonly input: unknown }[];
  readonly stopReason?: string;
  /** In the API's own fields. Unset, it follows the size of the request and the reply. */
  readonly usage?: Readonly<Record<string, number>>;
  /** `dropped` breaks off in the middle of the stream; `hang` never answers. */
  readonly fault?: keyof typeof REFUSALS | 'dropped' | 'hang';
  readonly retryAfterSeconds?: number;
}

export type Script = (turn: ScriptedTurn) => ScriptedReply | Promise<ScriptedReply>;

export interface ScriptedModel {
  readonly url: string;
  readonly requests: readonly ScriptedTurn[];
  close(): Promise<void>;
}

const REFUSALS = {
  'bad-key': { status: 401, type: 'authentication_error', message: 'invalid x-api-key' },
  'no-credit': { status: 400, type: 'invalid_request_error', message: 'Your credit balance is too low.' },
  'too-long': { status: 400, type: 'invalid_request_error', message: 'prompt is too long' },
  'rate-limit': { status: 429, type: 'rate_limit_error', message: 'This request would exceed your rate limit.' },
  overloaded: { status: 529, type: 'overloaded_error', message: 'Overloaded' },
};

/** A Messages API on loopback that answers from a script. No model is behind it. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ScriptedTurn[] = [];
  const conversations = new Map<string, number>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const turn = readTurn((await json(request)) as MessageCreateParams, request.headers);
    const key = `${turn.role} ${turn.task}`;
    const conversation = (conversations.get(key) ?? 0) + (turn.turn === 0 ? 1 : 0);
    const number = requests.push({ ...turn, conversation });
    const reply = await script({ ...turn, conversation });
    if (!reply.fault) conversations.set(key, conversation);
    send(response, reply, turn.body, number);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      refuse(response, { status: 404, type: 'not_found_error', message: `The script has no answer: ${String(error)}` });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function readTurn(body: MessageCreateParams, headers: IncomingHttpHeaders): Omit<ScriptedTurn, 'conversation'> {
  const asked = body.messages.filter(({ role }) => role === 'user').map(blocksOf);
  const prompt = textOf(asked[0]);
  const results = (asked.at(-1) ?? []).flatMap((block) => (block.type === 'tool_result' ? textOf(block.content) : []));
  const turn = body.messages.filter(({ role }) => role === 'assistant').length;
  return { ...readHeading(prompt), turn, prompt, results, body, headers };
}

function blocksOf({ content }: MessageParam): ContentBlockParam[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function send(response: ServerResponse, reply: ScriptedReply, body: MessageCreateParams, number: number): void {
  if (reply.fault === 'hang') return;
  if (reply.retryAfterSeconds !== undefined) response.setHeader('retry-after', reply.retryAfterSeconds);
  if (reply.fault && reply.fault !== 'dropped') return refuse(response, REFUSALS[reply.fault]);

  const events = eventsOf(reply, body, number).map(
    (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (reply.fault === 'dropped') response.write(events[0], () => response.destroy());
  else response.end(events.join(''));
}

function refuse(response: ServerResponse, { status, ...error }: (typeof REFUSALS)['bad-key']): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
}

function eventsOf(reply: ScriptedReply, body: MessageCreateParams, number: number): { type: string }[] {
  const { text, tools = [], stopReason = tools.length > 0 ? 'tool_use' : 'end_turn' } = reply;
  const tokens = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);
  const usage = reply.usage ?? { input_tokens: tokens(body), output_tokens: tokens(reply) };
  const message = { id: `msg_${number}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
  const said = text ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } }] : [];
  const used = tools.map(({ name, input }, index) => ({
    start: { type: 'tool_use', id: `toolu_${number}_${index}`, name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  }));
  const events = [
    { type: 'message_start', message },
    ...[...said, ...used].flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage },
    { type: 'message_stop' },
  ];
  return events;
}
