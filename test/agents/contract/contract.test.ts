// What every back end promises. `npm test` runs it for two of them, and `npm run contract` for all four.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeProject, PASS } from '../../support/project';
import { readText } from '../../support/scratch';
import { waitFor } from '../../support/wait';
import { DONE, failedBy, faultOf, finish, inOrder, KEY, openDesk, use } from '../harness';
import { connect, REAL_PROGRAMS } from './back-ends';

const WRITE = use('write', { path: 'greet.js', text: 'console.log("hello" + " there");\n' });
const RUN = use('run', { argv: ['node', 'greet.js'] });

async function deskFor(backEnd, script) {
  const { model, env } = await connect[backEnd](script);
  return { ...(await openDesk({ env })), requests: model.requests };
}

describe.each(['api', 'command', ...REAL_PROGRAMS])('%s', (backEnd) => {
  test('passes its precheck, does the work and reports', async () => {
    const { crew, converse, worktree, changedFiles, requests } = await deskFor(backEnd, inOrder(WRITE, RUN, finish()));
    const prompt = `Say "hi" & 'bye' $(touch ran)\n第二行`;
    const { result, transcript } = await converse({ prompt });

    expect(await crew.precheck()).toMatchObject([{ state: 'ok' }]);
    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(await changedFiles()).toEqual(['greet.js']);
    expect(readText(worktree.path, 'greet.js')).toBe(WRITE.tools[0].input.text);
    expect(requests[0]).toMatchObject({ role: 'generator', task: 'T1', prompt: expect.stringContaining(prompt) });
    expect(transcript).toContain('hello there');
    expect(transcript).not.toContain(KEY);
  });

  test('lands a task through the built command line', async () => {
    const script = ({ role, turn }) => (role === 'evaluator' ? PASS : [WRITE, RUN, finish()][turn]);
    const { model, env } = await connect[backEnd](script);
    const project = await makeProject({
      env,
      settings: { gates: { test: 'node --check greet.js || test ! -e greet.js' } },
    });

    expect(await project.run()).toMatchObject({ landed: ['T1'], waiting: [] });
    expect(project.git('show', '--name-only', '--format=', 'main')).toBe('greet.js');
    expect(await project.statusOf('T1')).toBe('done');
    expect(model.requests.map(({ role }) => role)).toEqual(['generator', 'generator', 'generator', 'evaluator']);
  });

  test('a bad key stops the run with its cause, and leaves the row as it was', async () => {
    const project = await makeProject({ env: (await connect[backEnd](inOrder({ fault: 'bad-key' }))).env });
    const ledger = project.read('docs/ledger.md');
    const { code, stdout, stderr } = await project.reins('run', '--trust');

    expect(code).toBe(1);
    expect(stdout + stderr).toContain('key or login was refused');
    expect(project.read('docs/ledger.md')).toBe(ledger);
  });

  test('"done" with no report is not a pass', async () => {
    const { converse } = await deskFor(backEnd, inOrder({ text: 'All done, and all tests pass.' }));
    expect((await converse()).result).toEqual(failedBy('no-report'));
  });

  test('a malformed report is not a pass', async () => {
    const { converse } = await deskFor(backEnd, inOrder(finish({ status: 'splendid' })));
    expect((await converse()).result).toEqual(failedBy('bad-report'));
  });

  test.each([
    ['bad-key', 'fatal', /key or login was refused/],
    ['no-credit', 'fatal', /no credit/],
    ['rate-limit', 'limit', /limit/],
  ])('%s is a %s fault that is not retried for long, and costs nothing', async (fault, kind, words) => {
    const retryAfterSeconds = kind === 'limit' ? 3600 : undefined;
    const { converse, requests } = await deskFor(backEnd, inOrder({ fault, retryAfterSeconds }));
    const { result, costUsd } = await converse();

    expect(result).toEqual(faultOf(kind, words));
    expect(result.fault.backEnd).toBe(backEnd);
    expect(requests.length).toBeLessThanOrEqual(2);
    expect(costUsd).toBe(0);
  });

  test('a hang ends at the limit on silence', async () => {
    const { converse } = await deskFor(backEnd, inOrder({ fault: 'hang' }));
    const { result } = await converse({ silenceMs: 2500 });
    expect(result).toEqual(backEnd === 'api' ? faultOf('outage', /nothing came/) : failedBy('silence'));
  });

  test('a cancel ends a call that is under way', async () => {
    const { converse, cancel, requests } = await deskFor(backEnd, inOrder({ fault: 'hang' }));
    const conversation = converse();
    await waitFor('the request', () => requests.length > 0);
    cancel();

    expect((await conversation).result).toEqual({ kind: 'cancelled' });
  });

  test('a cancel ends a command that ignores a polite stop, and leaves only its work (scenario 24)', async () => {
    const stubborn = 'process.on("SIGTERM", () => {}); setInterval(() => fs.appendFileSync("beat", "."), 20)';
    const desk = await deskFor(backEnd, inOrder(use('run', { argv: ['node', '-e', stubborn] })));
    const beat = path.join(desk.worktree.path, 'beat');
    const conversation = desk.converse();
    await waitFor('the command', () => existsSync(beat));
    desk.cancel();

    expect((await conversation).result).toEqual({ kind: 'cancelled' });
    const { size } = statSync(beat);
    await sleep(200);
    expect(statSync(beat).size).toBe(size);
    expect(await desk.changedFiles()).toEqual(['beat']);
  });
});

describe.each(['api', ...REAL_PROGRAMS])('%s, which Reins can see into,', (backEnd) => {
  const endlessly = (usage) => () => sleep(400, { ...use('run', { argv: ['true'] }), usage });

  test('tells of each action and each call', async () => {
    const usage = { input_tokens: 2000, output_tokens: 30 };
    const { converse } = await deskFor(
      backEnd,
      inOrder(...[WRITE, RUN, finish()].map((reply) => ({ ...reply, usage }))),
    );
    const { actions, calls } = await converse();

    expect(actions).toEqual(['write greet.js', 'run node greet.js']);
    expect(calls).toMatchObject(Array(3).fill({ backEnd, billing: 'api', usage: { input: 2000, output: 30 } }));
    expect(calls.every(({ costUsd }) => costUsd > 0)).toBe(true);
  });

  test('stops when the money is spent, one call over at most', async () => {
    const { converse } = await deskFor(backEnd, endlessly({ input_tokens: 50_000, output_tokens: 10 }));
    const { result, costUsd, calls } = await converse({ allowanceUsd: 0.25 });

    expect(result).toEqual({ kind: 'out-of-budget' });
    expect(costUsd).toBeGreaterThanOrEqual(0.25);
    expect(costUsd - calls.at(-1).costUsd).toBeLessThan(0.25);
  });

  test('keeps a report that came with the last of the money', async () => {
    const { converse } = await deskFor(
      backEnd,
      inOrder({ ...finish(), usage: { input_tokens: 9e4, output_tokens: 1 } }),
    );
    expect((await converse({ allowanceUsd: 0.01 })).result).toEqual({ kind: 'reported', report: DONE });
  });

  test('stops at the limit on turns', async () => {
    const { converse } = await deskFor(backEnd, endlessly());
    const { result, calls } = await converse({ maxTurns: 3 });

    expect(result).toEqual(failedBy('turns'));
    expect(calls).toHaveLength(3);
  });

  test('gives an evaluator no way to edit', async () => {
    const { converse, changedFiles } = await deskFor(backEnd, inOrder(WRITE, finish()));
    const { result } = await converse({ role: 'evaluator', tools: ['read', 'search', 'run'] });

    expect(result).toEqual({ kind: 'reported', report: DONE });
    expect(await changedFiles()).toEqual([]);
  });
});
