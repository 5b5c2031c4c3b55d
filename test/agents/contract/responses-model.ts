// What Codex talks to in place of a model: a Responses API on loopback, driven by the same scripts as the Messages one.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { quote } from 'shell-quote';
import { textOf } from '../../../src/agents/api/text';
import { readHeading } from '../../../src/agents/heading';

const REFUSALS = {
  'bad-key': () => [401, { code: 'invalid_api_key', message: 'Incorrect API key provided' }],
  'no-credit': () => [429, { type: 'insufficient_quota', code: 'insufficient_quota', message: 'No quota is left.' }],
  'rate-limit': (seconds) => [429, { type: 'usage_limit_reached', resets_at: Math.floor(Date.now() / 1000) + seconds }],
};

export async function startResponsesModel(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    // Codex tries a WebSocket first, and takes this status to mean plain HTTP.
    if (request.method !== 'POST') return response.writeHead(426).end();
    const turn = { ...readTurn(await json(request)), headers: request.headers };
    requests.push(turn);
    send(response, await script(turn), requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function readTurn(body) {
  const prompt = textOf(body.input.filter(({ role }) => role === 'user').flatMap(({ content }) => content));
  const outputs = body.input
    .filter(({ type }) => type === 'custom_tool_call_output')
    .map(({ output }) => textOf(output));
  return { ...readHeading(prompt), prompt, body, turn: outputs.length, results: outputs.slice(-1) };
}

function send(response, reply, number) {
  if (reply.fault === 'hang') return;
  if (reply.fault) {
    const [status, error] = REFUSALS[reply.fault](reply.retryAfterSeconds);
    return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  }
  const { input_tokens = 1000, output_tokens = 10 } = reply.usage ?? {};
  const usage = { input_tokens, output_tokens, total_tokens: input_tokens + output_tokens };
  const events = [
    { type: 'response.created', response: { id: `resp_${number}` } },
    { type: 'response.output_item.done', item: itemOf(reply, number) },
    { type: 'response.completed', response: { id: `resp_${number}`, usage } },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** Codex has one tool, which runs JavaScript, and its report is its last message. */
function itemOf({ text, tools: [call] = [] }, number) {
  if (!call || call.name === 'finish') {
    const content = [{ type: 'output_text', text: text ?? JSON.stringify(call.input) }];
    return { type: 'message', role: 'assistant', id: `msg_${number}`, content };
  }
  const input =
    call.name === 'run'
      ? `text((await tools.exec_command(${JSON.stringify({ cmd: quote(call.input.argv) })})).output)`
      : `text(await tools.apply_patch(${JSON.stringify(patchOf(call.input))}))`;
  return { type: 'custom_tool_call', call_id: `call_${number}`, name: 'exec', input };
}

function patchOf({ path, text }) {
  return `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch`;
}
