// Endpoints that are only nearly Anthropic's, each played by a server of its own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { closedAfterTest, DONE, failedBy, faultOf, KEY, openDesk } from './harness';

const REPORTED = { kind: 'reported', report: DONE };
const FINISH = { type: 'tool_use', id: 'call_1', name: 'finish', input: DONE };

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  closedAfterTest({ close: () => server.close().closeAllConnections() });
  return `http://127.0.0.1:${server.address().port}`;
}

async function converseWith(answer, { suffix = '', env = {} } = {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({ url: request.url, headers: request.headers, body: await json(request) });
    answer(response, seen.length);
  });
  const url = (await listening(server)) + suffix;
  const desk = await openDesk({ env: { REINS_AGENT: 'api', ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url, ...env } });
  return { ...(await desk.converse()), seen };
}

function sendJson(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0.01' }).end(JSON.stringify(body));
}

/** With no event names, which some endpoints leave out. */
function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')}data: [DONE]\n\n`);
}

const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
];
const message = (...blocks) => [{ type: 'message_start', message: {} }, ...blocks.flat(), { type: 'message_stop' }];

test('a reply that comes whole is read, and priced as the model that served it', async () => {
  const reply = { model: 'served', content: [FINISH], usage: { input_tokens: 1000, output_tokens: 100 } };
  const { result, calls } = await converseWith((response) => sendJson(response, 200, reply));

  expect(result).toEqual(REPORTED);
  expect(calls).toMatchObject([{ model: 'served', costUsd: 0.0225 }]);
});

test('a pasted address and the variable that other vendors name both work', async () => {
  const env = { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: ' token\n' };
  const answer = (response) => sendEvents(response, message(block(0, FINISH)));
  const { seen, result } = await converseWith(answer, { suffix: '/anthropic/v1/', env });

  expect(result).toEqual(REPORTED);
  expect(seen).toMatchObject([{ url: '/anthropic/v1/messages', headers: { authorization: 'Bearer token' } }]);
});

test('thinking is sent back whole, an empty text is not, and a broken input is an error for the model', async () => {
  const thoughts = [
    { type: 'thinking_delta', thinking: '先读' },
    { type: 'thinking_delta', thinking: '文件' },
    { type: 'signature_delta', signature: 'signed' },
  ];
  const call = { type: 'tool_use', id: 'call_0', name: 'read', input: {} };
  const first = message(
    block(0, { type: 'thinking', thinking: '' }, ...thoughts),
    block(1, { type: 'text', text: '' }),
    block(2, call, { type: 'input_json_delta', partial_json: '{"path": "RE' }),
  );
  const { seen } = await converseWith((response, n) =>
    sendEvents(response, n === 1 ? first : message(block(0, FINISH))),
  );

  const [, said, answered] = seen[1].body.messages;
  expect(said.content).toEqual([{ type: 'thinking', thinking: '先读文件', signature: 'signed' }, call]);
  expect(answered.content).toMatchObject([{ is_error: true, content: 'path: expected string' }]);
});

test.each([
  ['an error in the stream', (r) => sendEvents(r, [{ type: 'error', error: { type: 'overloaded_error' } }])],
  ['a stream that just ends', (r) => sendEvents(r, message(block(0, FINISH)).slice(0, -1))],
  ['a connection that is cut', (r) => r.destroy()],
])('%s is tried again', async (_, fail) => {
  const answer = (response, n) => (n === 1 ? fail(response) : sendEvents(response, message(block(0, FINISH))));
  const { result, seen } = await converseWith(answer);

  expect(result).toEqual(REPORTED);
  expect(seen).toHaveLength(2);
});

test.each([
  [402, 'Insufficient Balance', 'fatal', /no credit/],
  [429, '余额不足或无可用资源包,请充值。', 'fatal', /no credit/],
  [429, 'Your account is suspended due to insufficient balance', 'fatal', /no credit/],
  [400, 'You have reached your specified API usage limits. You will regain access on 2099-01-01.', 'fatal', /2099/],
  [400, 'You have reached your specified workspace API usage limits.', 'fatal', /spend limit/],
  [429, 'You have reached your API usage limits: your organization has crossed its threshold', 'fatal', /spend limit/],
  [404, 'model: no-such-model', 'fatal', /404 model: no-such-model/],
  [401, `Your key ${KEY} is not valid`, 'fatal', /401 Your key \[secret\] is not valid/],
])('%d "%s" stops at once, with its status and cause (scenario 28)', async (status, said, kind, words) => {
  const { result, seen, calls } = await converseWith((response) =>
    sendJson(response, status, { error: { message: said } }),
  );

  expect(result).toEqual(faultOf(kind, words));
  expect([seen.length, calls.length]).toEqual([1, 0]);
});

test('a spend limit is known by its code, whatever its words', async () => {
  const error = { message: 'Blocked.', details: { error_code: 'enforced_spend_limit_reached' } };
  const { result } = await converseWith((response) => sendJson(response, 429, { error }));
  expect(result).toEqual(faultOf('fatal', /spend limit/));
});

test('thinking that used up the whole reply is not sent back', async () => {
  const thought = { content: [{ type: 'thinking', thinking: 'First' }], stop_reason: 'max_tokens' };
  const { result, seen } = await converseWith((r, n) => sendJson(r, 200, n === 1 ? thought : { content: [FINISH] }));

  expect(result).toEqual(REPORTED);
  expect(seen[1].body.messages[1].content).toEqual([{ type: 'text', text: '(no reply)' }]);
});

test('an address that serves a web page is a fault of the set-up, and costs nothing', async () => {
  const { result, calls } = await converseWith((r) => r.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi'));

  expect(result).toEqual(faultOf('fatal', /web page/));
  expect(calls).toEqual([]);
});

test.each(['http://', ''])(
  'an endpoint is reached through HTTPS_PROXY=%sHOST, whose refusal is shown',
  async (scheme) => {
    const asked = [];
    const proxy = createServer().on('connect', (request, socket) => {
      asked.push(request.url);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    });
    const env = {
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: 'https://model.invalid',
      HTTPS_PROXY: (await listening(proxy)).replace('http://', scheme),
    };
    const { result } = await (await openDesk({ env: { ...env, REINS_AGENT: 'api' } })).converse();

    expect(asked).toEqual(['model.invalid:443']);
    expect(result).toEqual(faultOf('fatal', /407/));
  },
);

test('a model that cannot write as much is asked for less', async () => {
  const tooMany = { error: { message: 'Invalid max_tokens value, the valid range is [1, 8192]' } };
  const answer = (response, n) => sendJson(response, ...(n === 1 ? [400, tooMany] : [200, { content: [FINISH] }]));
  const { result, seen } = await converseWith(answer);

  expect(result).toEqual(REPORTED);
  expect(seen.map(({ body }) => body.max_tokens)).toEqual([32_000, 8192]);
});

test.each([
  ['its prompt', 1, 'Content Exists Risk'],
  ['a later turn', 2, 'messages.1: something is wrong'],
])('a task whose %s is turned down fails alone, and does not stop the run', async (_, turn, message) => {
  const hello = { content: [{ type: 'text', text: 'Hello.' }] };
  const answer = (response, n) => sendJson(response, ...(n === turn ? [400, { error: { message } }] : [200, hello]));
  expect((await converseWith(answer)).result).toEqual(failedBy('refusal'));
});

test('a server that is not there is an outage with its cause, not a bare connection error (scenario 28)', async () => {
  const server = createServer();
  const ANTHROPIC_BASE_URL = await listening(server);
  server.close();
  const { result, calls } = await (await openDesk({ env: { REINS_AGENT: 'api', ANTHROPIC_BASE_URL } })).converse();

  expect(result).toEqual(faultOf('outage', /ECONNREFUSED 127.0.0.1/));
  expect(calls).toEqual([]);
});
