import path from 'node:path';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { DONE, failedBy, faultOf, KEY, openDesk } from './harness';

const report = (value) => `printf '%s' '${JSON.stringify(value)}' > "$REINS_REPORT"`;
const deskFor = (command, env) => openDesk({ env: { REINS_AGENT: 'command', REINS_AGENT_COMMAND: command, ...env } });
const resultOf = async (command, request) => (await (await deskFor(command)).converse(request)).result;

test('the agent gets its prompt exactly, from a folder with spaces, and no shell runs any of it (scenario 26)', async () => {
  const folder = path.join(scratchFolder(), 'my agents');
  writeFiles(folder, { 'agent.sh': `cat > prompt; echo "$REINS_ROLE $REINS_TASK $MINE" > told; ${report(DONE)}` });
  const { converse, worktree, changedFiles } = await deskFor(`sh "${folder}/agent.sh"`, { MINE: 'kept' });
  const prompt = `Say "hi" & 'bye' $(touch ran) \`touch ran\` %PATH%\n第二行`;

  expect((await converse({ prompt, taskId: '任务 1' })).result).toEqual({ kind: 'reported', report: DONE });
  expect(readText(worktree.path, 'prompt')).toContain(`\n${prompt}\n`);
  expect(readText(worktree.path, 'told')).toBe('generator 任务 1 kept\n');
  expect(await changedFiles()).toEqual(['prompt', 'told']);
});

test('a usage limit that ends in exit 0 is a limit, with its reset time (scenario 11)', async () => {
  const reset = new Date(Date.now() + 3 * 3_600_000);
  const result = await resultOf(`echo "Usage limit reached."; echo "It resets at ${reset.getHours()}:00."`);

  expect(result).toEqual(faultOf('limit', /Usage limit reached/));
  expect(new Date(result.fault.resetsAt).getTime()).toBe(reset.setMinutes(0, 0, 0));
});

test('words about limits are no fault where they are the task, or come with a report', async () => {
  expect(await resultOf('cat', { prompt: 'Show "usage limit reached" to the user.' })).toEqual(failedBy('no-report'));
  expect(await resultOf(`echo "usage limit reached"; ${report(DONE)}`)).toMatchObject({ kind: 'reported' });
});

test.each([
  ['is not JSON', 'echo done > "$REINS_REPORT"', 'bad-report'],
  ['is a folder', 'mkdir "$REINS_REPORT"', 'bad-report'],
  ['comes from a program that then fails', `${report(DONE)}; exit 3`, 'agent-exit'],
])('a report that %s is never a pass', async (_, command, rule) => {
  expect(await resultOf(command)).toEqual(failedBy(rule));
});

test('a report that was saved with a byte order mark is read', async () => {
  const command = `printf '\\357\\273\\277%s\\r\\n' '${JSON.stringify(DONE)}' > "$REINS_REPORT"`;
  expect(await resultOf(command)).toEqual({ kind: 'reported', report: DONE });
});

test('a command that does not exist spends no attempt, and is named', async () => {
  expect(await resultOf('no-such-agent --yes')).toEqual(faultOf('fatal', /no-such-agent/));
});

test('an agent that keeps talking is not silent', async () => {
  const command = `for n in 1 2 3 4 5 6 7 8; do printf . >&2; sleep 0.3; done; ${report(DONE)}`;
  expect(await resultOf(command, { silenceMs: 1800 })).toMatchObject({ kind: 'reported' });
});

test('a key that the agent repeats reaches neither the transcript nor the report', async () => {
  const desk = await deskFor(`echo "key $OTHER_API_KEY"; ${report({ ...DONE, summary: KEY })}`, { OTHER_API_KEY: KEY });
  expect(await desk.converse()).toMatchObject({
    transcript: 'key [secret]\n',
    result: { report: { summary: '[secret]' } },
  });
});

test('a flood of output is not all kept', async () => {
  const { converse } = await deskFor(`yes "$(printf '%01000d' 0)" | head -n 20000; ${report(DONE)}`);
  const { result, transcript } = await converse();

  expect(result).toMatchObject({ kind: 'reported' });
  expect(transcript.length).toBeLessThanOrEqual(5e6);
});

test("the agent's git works on its worktree, even where a git hook started Reins", async () => {
  const env = { REINS_AGENT: 'command', REINS_AGENT_COMMAND: 'git ls-files' };
  const prepare = (main) => (main.env.GIT_INDEX_FILE = `${main.root}/.git/absent`);
  const { transcript } = await (await openDesk({ env, files: { 'a.txt': 'a' }, prepare })).converse();
  expect(transcript).toBe('a.txt\n');
});
