import { spawn } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { delay, wakingTimer } from '../../src/workspace/clock';
import { keepAwake } from '../../src/workspace/processes/awake';
import { loginEnvironment } from '../../src/workspace/processes/login-shell';
import { runProcess } from '../../src/workspace/processes/run';
import { findProgram } from '../../src/workspace/programs';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';
import { isAlive } from './support';

const place = () => ({ cwd: scratchFolder(), env: scrubbedEnv() });

/** Starts children that ignore a polite stop, leave the process group, or drop their environment. */
const UNRULY = `
  sh -c 'trap "" TERM; echo $$ >> pids; while :; do sleep 1; done' &
  node -e "console.log(require('child_process').spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).pid); process.exit()" >> pids
  env -i sleep 300 & echo $! >> pids
  while [ $(wc -l < pids) -lt 3 ]; do sleep 0.01; done; echo ready`;
const pidsIn = (folder) => readText(folder, 'pids').trim().split('\n').map(Number);

function script(folder, name, text) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${text}\n` });
  chmodSync(path.join(folder, name), 0o755);
  return path.join(folder, name);
}

describe('a process', () => {
  test('gets its arguments and input exactly, with no shell between (scenario 26)', async () => {
    const options = place();
    const agent = script(options.cwd, 'with spaces/agent', 'printf "%s|" "$1"; cat; echo oops >&2; exit 3');
    const text = `"quotes" & 'more' $(touch ran)\n第二行`;
    const seen = { stdout: '', stderr: '' };
    const listeners = { onStdout: (part) => (seen.stdout += part), onStderr: (part) => (seen.stderr += part) };
    const { exitCode } = await runProcess([agent, text], { ...options, ...listeners, input: text });
    expect({ exitCode, ...seen }).toEqual({ exitCode: 3, stdout: `${text}|${text}`, stderr: 'oops\n' });
    expect(existsSync(path.join(options.cwd, 'ran'))).toBe(false);
  });

  test('that is cancelled ends with its whole tree, and spares other processes (scenario 24)', async () => {
    const options = place();
    const bystander = spawn('sleep', ['300'], { cwd: options.cwd });
    const stop = new AbortController();
    try {
      const result = await runProcess(`${UNRULY}; wait`, {
        ...options,
        signal: stop.signal,
        onStdout: () => stop.abort(),
      });
      expect(result).toMatchObject({ exitCode: undefined, timedOut: false });
      expect(await Promise.all([...pidsIn(options.cwd), bystander.pid].map(isAlive))).toEqual([
        false,
        false,
        false,
        true,
      ]);
    } finally {
      bystander.kill();
    }
  });

  test('that exits takes what it left running with it', async () => {
    const options = place();
    expect((await runProcess(UNRULY, options)).exitCode).toBe(0);
    expect(await Promise.all(pidsIn(options.cwd).map(isAlive))).toEqual([false, false, false]);
  });

  test('ends at its time limit', async () => {
    expect(await runProcess('sleep 300', { ...place(), timeoutMs: 50 })).toMatchObject({
      exitCode: undefined,
      timedOut: true,
    });
  });

  test('keeps the start and the end of endless output', async () => {
    const { output } = await runProcess('echo first; head -c 30000000 /dev/zero | tr "\\0" x; echo last', place());
    expect(output.length).toBeLessThan(1_000_100);
    expect(output).toMatch(/^first\nx+\n\[29000011 characters left out\]\nx+last\n$/);
  });

  test('that is missing is named, with where it was sought and the setting that fixes it (scenario 25)', async () => {
    const running = runProcess(['no-such-agent'], { ...place(), env: { PATH: '/usr/bin' } });
    await expect(running).rejects.toThrow(/"no-such-agent" was not found in \/usr\/bin.*REINS_PATH/);
  });
});

describe('the login environment (scenario 25)', () => {
  test('finds an agent and its interpreter under a version manager', async () => {
    const bare = scrubbedEnv({ PATH: '/usr/bin:/bin', SHELL: '/bin/sh' });
    script(bare.HOME, '.manager/bin/interpreter', 'echo interpreted');
    const agent = script(bare.HOME, '.manager/bin/agent', 'exec interpreter');
    writeFiles(bare.HOME, { '.profile': 'echo Welcome=1\nexport PATH="$HOME/.manager/bin:$PATH" NOTE="a=b\nc"\n' });
    expect(await findProgram('agent', bare)).toBeUndefined();

    const env = await loginEnvironment(bare);
    expect([await findProgram('agent', env), env.NOTE, env.Welcome]).toEqual([agent, 'a=b\nc', undefined]);
    expect((await runProcess(['agent'], { cwd: bare.HOME, env })).output).toBe('interpreted\n');
  });

  test('is the given one where the shell is broken', async () => {
    const env = scrubbedEnv({ PATH: '/usr/bin', SHELL: '/no/such/shell' });
    expect(await loginEnvironment(env)).toEqual(env);
  });
});

describe('time', () => {
  afterEach(() => jest.useRealTimers());

  test('asleep does not count against a limit (scenario 10)', () => {
    jest.useFakeTimers();
    const awake = performance.now.bind(performance);
    const onEnd = jest.fn();
    wakingTimer(30 * 60_000, onEnd);
    jest.advanceTimersByTime(10 * 60_000);
    jest.spyOn(performance, 'now').mockImplementation(() => jest.now() - started + 8 * 3_600_000);
    const started = jest.now() - awake();
    jest.advanceTimersByTime(19 * 60_000);
    expect(onEnd).not.toHaveBeenCalled();
    jest.advanceTimersByTime(60_000);
    expect(onEnd).toHaveBeenCalledTimes(1);
    jest.restoreAllMocks();
  });

  test('counts afresh after a sign of life', () => {
    jest.useFakeTimers();
    const onEnd = jest.fn();
    const timer = wakingTimer(10_000, onEnd);
    jest.advanceTimersByTime(9500);
    timer.restart();
    jest.advanceTimersByTime(9500);
    expect(onEnd).not.toHaveBeenCalled();
    jest.advanceTimersByTime(500);
    expect(onEnd).toHaveBeenCalledTimes(1);
  });

  test('is not waited out once the signal aborts', async () => {
    const stop = new AbortController();
    const waiting = delay(3_600_000, stop.signal);
    stop.abort();
    await expect(waiting).resolves.toBeUndefined();
  });
});

test('the machine is kept awake until the run lets go', async () => {
  const folder = scratchFolder();
  const log = path.join(folder, 'log');
  for (const name of ['systemd-inhibit', 'caffeinate'])
    script(folder, name, `echo held > ${log}; cat; echo freed > ${log}`);
  const letGo = keepAwake({ PATH: `${folder}:/usr/bin:/bin` });
  await waitFor('the hold', () => existsSync(log) && readText(log) === 'held\n');
  letGo();
  await waitFor('its end', () => readText(log) === 'freed\n');
});
