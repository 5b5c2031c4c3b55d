import { DONE, failedBy, faultOf, finish, inOrder, KEY, openApiDesk, use } from './harness';

const REPORTED = { kind: 'reported', report: DONE };
const read = use('read', { path: 'README.md' });
const write = (name) => use('write', { path: name, text: 'x' });
const withoutBreakpoints = (value) =>
  JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field));

describe('requests', () => {
  test('offer exactly the fixed tools, and a role only its own', async () => {
    const { converse, requests } = await openApiDesk(inOrder(finish()));
    await converse();
    await converse({ role: 'evaluator', tools: ['read', 'search', 'run'] });

    const offered = ({ body }) => body.tools.map((tool) => `${tool.name} ${Object.keys(tool.input_schema.properties)}`);
    const [forGenerator, forEvaluator] = requests.map(offered);
    const fixed = ['read path,lines', 'search pattern', 'edit path,old,new', 'write path,text', 'run argv'];
    expect(forGenerator).toEqual([...fixed, 'finish status,summary,question']);
    expect(forEvaluator).toEqual(forGenerator.filter((tool) => !/^(edit|write)/.test(tool)));
    expect(JSON.stringify(requests[0].body.tools).length).toBeLessThan(1400);
  });

  test('repeat the one before up to a cache breakpoint, so that only the newest turn is paid in full', async () => {
    const { converse, requests } = await openApiDesk(inOrder(read, write('a'), read, read, finish()));
    await converse();

    expect(requests).toHaveLength(5);
    for (const [index, { body }] of requests.slice(1).entries()) {
      const before = requests[index].body;
      const prefix = { ...body, messages: body.messages.slice(0, -2) };
      expect(withoutBreakpoints(prefix)).toBe(withoutBreakpoints(before));
      const ends = [body.system, prefix.messages.at(-1).content, body.messages.at(-1).content];
      expect(ends.map((blocks) => blocks.at(-1).cache_control)).toEqual(Array(3).fill({ type: 'ephemeral' }));
      expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(3);
    }
  });

  test.each([
    [undefined, ['claude-haiku-5-5', 'claude-sonnet-5-6', 'claude-opus-5-6']],
    ['small, top=large', ['small', 'small', 'large']],
  ])('name the model of their tier (REINS_MODELS=%s)', async (REINS_MODELS, models) => {
    const { converse, requests } = await openApiDesk(inOrder(finish()), { env: { REINS_MODELS } });
    for (const tier of ['cheap', 'mid', 'top']) await converse({ tier });
    expect(requests.map(({ body }) => body.model)).toEqual(models);
  });

  test('give a compatible endpoint the key in both headers, and no field beyond the basic ones', async () => {
    const { converse, requests } = await openApiDesk(inOrder(finish()));
    await converse();

    expect(requests[0].headers).toMatchObject({ authorization: `Bearer ${KEY}`, 'x-api-key': KEY });
    expect(Object.keys(requests[0].body).sort()).toEqual([
      'max_tokens',
      'messages',
      'model',
      'stream',
      'system',
      'tools',
    ]);
  });
});

test('half a character is never sent', async () => {
  const { converse, requests } = await openApiDesk(inOrder(finish()));
  await converse({ prompt: '好😀'.slice(0, 2) });
  expect(requests[0].prompt).toMatch(/好\ufffd$/);
});

describe('stop reasons', () => {
  test('a model that stops short, or reports wrongly, is told and may put it right', async () => {
    const script = inOrder({ text: 'All done!' }, finish({ status: 'ok' }), finish({ ...DONE, question: null }));
    const { converse, results } = await openApiDesk(script);

    expect((await converse()).result).toEqual(REPORTED);
    expect(results()).toEqual([
      'The report is not valid: status: expected one of done, blocked; summary: expected string.',
    ]);
  });

  test('a call that the output limit cut off is not made', async () => {
    const tools = [...write('whole').tools, ...write('half').tools];
    const { converse, changedFiles } = await openApiDesk(inOrder({ tools, stopReason: 'max_tokens' }, finish()));

    expect((await converse()).result).toEqual(REPORTED);
    expect(await changedFiles()).toEqual(['whole']);
  });

  test('calls that come with the report are made, whatever the stop reason says', async () => {
    const tools = [...finish().tools, ...write('a').tools];
    const { converse, changedFiles } = await openApiDesk(inOrder({ tools, stopReason: 'end_turn' }));

    expect((await converse()).result).toEqual(REPORTED);
    expect(await changedFiles()).toEqual(['a']);
  });

  test('a paused turn goes on, and a refusal ends the attempt', async () => {
    const paused = { text: 'Hm.', stopReason: 'pause_turn' };
    const { converse } = await openApiDesk(inOrder(paused, paused, paused, paused, { stopReason: 'refusal' }));
    expect((await converse()).result).toEqual(failedBy('refusal'));
  });
});

describe('spending', () => {
  const usage = {
    input_tokens: 1e3,
    output_tokens: 100,
    cache_read_input_tokens: 1e4,
    cache_creation_input_tokens: 2e3,
  };

  test.each([
    ['its list price', 'claude-sonnet-4-6', {}, 0.003 + 0.0015 + 0.003 + 0.0075],
    ['the price of its undated name', 'claude-haiku-4-5-20251001', {}, 0.001 + 0.0005 + 0.001 + 0.0025],
    ["the user's price", 'local', { local: { input: 1, output: 2, cacheRead: 0, cacheWrite: 1 } }, 0.0032],
    ['a high price where none is known', 'mystery', {}, 0.015 + 0.0075 + 0.015 + 0.0375],
  ])('a model costs %s', async (_, REINS_MODELS, prices, dollars) => {
    const desk = await openApiDesk(inOrder({ ...finish(), usage }), { env: { REINS_MODELS }, settings: { prices } });
    const { calls, costUsd } = await desk.converse();

    expect(calls[0].usage).toEqual({ input: 1e3, output: 100, cacheRead: 1e4, cacheWrite: 2e3 });
    expect(costUsd).toBeCloseTo(dollars, 8);
  });

  test('a call with no usage, and a stream that drops, are still paid for', async () => {
    const { converse } = await openApiDesk(inOrder({ fault: 'dropped', usage: {} }, { ...finish(), usage: {} }));
    const { result, calls } = await converse();

    expect(result).toEqual(REPORTED);
    expect(calls.map((call) => call.usage.input > 300 && call.costUsd > 0)).toEqual([true, true]);
  });

  test('no call is made past the allowance, not even a retry', async () => {
    const { converse, requests } = await openApiDesk(inOrder({ fault: 'dropped', usage: { input_tokens: 1e6 } }));

    expect((await converse({ allowanceUsd: 3 })).result).toEqual({ kind: 'out-of-budget' });
    expect(requests).toHaveLength(2);
  });
});

describe('faults', () => {
  test('a brief overload or rate limit is waited out, at no cost', async () => {
    const script = inOrder({ fault: 'overloaded' }, { fault: 'rate-limit', retryAfterSeconds: 0.01 }, finish());
    const { result, calls } = await (await openApiDesk(script)).converse();

    expect(result).toEqual(REPORTED);
    expect(calls).toHaveLength(1);
  });

  test('a lasting overload is an outage', async () => {
    const { converse, requests } = await openApiDesk(inOrder({ fault: 'overloaded', retryAfterSeconds: 0.01 }));

    expect((await converse()).result).toEqual(faultOf('outage', /529 Overloaded/));
    expect(requests).toHaveLength(5);
  });

  test('a long rate limit is handed to the run with its reset time', async () => {
    const { converse, requests } = await openApiDesk(inOrder({ fault: 'rate-limit', retryAfterSeconds: 3600 }));
    const { fault } = (await converse()).result;

    expect((Date.parse(fault.resetsAt) - Date.now()) / 60_000).toBeCloseTo(60, 0);
    expect(requests).toHaveLength(1);
  });
});

describe('a full context', () => {
  const files = { 'long.txt': 'word '.repeat(2000) };
  const failing = use('run', { argv: ['node', '-e', 'console.log("not ok - greets"); process.exit(1)'] });

  test('is handed off in a note, from which a fresh one goes on', async () => {
    const first = [write('a.js'), failing, use('read', { path: 'long.txt' }), { text: 'Next: export greet.' }];
    const script = ({ conversation, turn }) => (conversation === 1 ? first[turn] : finish());
    const { converse, requests } = await openApiDesk(script, { files });

    expect((await converse({ contextTokens: 2000 })).result).toEqual(REPORTED);
    const { body, prompt } = requests.at(-1);
    expect(body.messages).toHaveLength(1);
    expect(prompt).toMatch(
      /Add a greeting.*Next: export greet.*Files changed\na\.js.*Failing checks.*\nnot ok - greets/s,
    );
    expect(prompt).not.toContain('word word');
  });

  test.each([{ fault: 'too-long' }, { stopReason: 'model_context_window_exceeded' }])(
    'is handed off too when the endpoint is the first to say so: %j',
    async (full) => {
      const { converse, requests } = await openApiDesk(inOrder(write('a.js'), full, finish()));

      expect((await converse()).result).toEqual(REPORTED);
      expect(requests[2].prompt).toContain('Files changed\na.js');
    },
  );

  test('that holds only the prompt fails the task, rather than looping', async () => {
    const { converse } = await openApiDesk(inOrder({ fault: 'too-long' }));
    expect((await converse()).result).toEqual(failedBy('context'));
  });
});
