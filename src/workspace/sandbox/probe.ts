import { mkdir, mkdtemp } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import { remove } from '../folders';
import type { WorkspaceOptions } from '../options';
import { precheckOf, type Outcome } from '../precheck-outcome';
import { parseService, type Address } from './addresses';
import { orSwitchOff } from './install';
import { siteIn, type RunCommand, type Sandbox } from './sandbox';

const PROBE_MS = 20_000;
const CONNECT_MS = 5000;

const START_CURE: Phrase =
  process.platform === 'darwin'
    ? phrase('Run Reins outside any other sandbox.', '请不要在其他沙箱里运行 Reins。')
    : phrase(
        'Bubblewrap needs user namespaces. On Ubuntu 24.04, load the AppArmor profile bwrap-userns-restrict from the package apparmor-profiles; a container must allow them.',
        'Bubblewrap 需要用户命名空间。在 Ubuntu 24.04 上，请加载 apparmor-profiles 软件包里的 AppArmor 配置 bwrap-userns-restrict；容器也必须允许用户命名空间。',
      );

/** Starts a command in the sandbox, and reaches for each service from there. It needs a folder for a moment. */
export function probeSandbox(options: WorkspaceOptions, sandbox: Sandbox, folder: string): Promise<Precheck[]> {
  return inEmptySite(sandbox, folder, (run) => checkSandbox(options, run));
}

async function checkSandbox({ device, settings }: WorkspaceOptions, run: RunCommand): Promise<Precheck[]> {
  if (device.sandbox === 'off') {
    const message = phrase(
      "The sandbox is off: agents' code runs with all your rights.",
      '沙箱已关闭：Agent 的代码以你的全部权限运行。',
    );
    const cure = phrase(
      'Unset the device setting REINS_SANDBOX to turn it on.',
      '取消设备设置 REINS_SANDBOX 即可开启。',
    );
    return [{ name: 'sandbox', state: 'warning', message, cure }];
  }
  const started = await precheckOf('sandbox', checkStart(run));
  if (started.state === 'failed') return [started];
  return [
    started,
    ...(await Promise.all(settings.services.map((text) => precheckOf('service', checkService(text, run))))),
  ];
}

async function checkStart(run: RunCommand): Promise<Outcome> {
  const { exitCode, output } = await probe(run, 'true');
  if (exitCode === 0) return { state: 'ok', message: phrase('The sandbox works.', '沙箱工作正常。') };
  const said = output.trim();
  return {
    state: 'failed',
    message: phrase(`The sandbox does not start (${said}).`, `沙箱无法启动（${said}）。`),
    cure: orSwitchOff(START_CURE),
  };
}

/** The end inside the sandbox accepts even where the service is down, so both ends are tried. */
async function checkService(text: string, run: RunCommand): Promise<Outcome> {
  const service = parseService(text);
  if (!(await accepts(service))) {
    const message = phrase(`Nothing answers at the service ${text}.`, `服务 ${text} 没有应答。`);
    return {
      state: 'failed',
      message,
      cure: phrase(
        'Start it, or take it out of "services" in reins.md.',
        '请启动它，或把它从 reins.md 的 "services" 里去掉。',
      ),
    };
  }
  const { host, port } = service;
  const address = `TCP:${host.includes(':') ? `[${host}]` : host}:${port}`;
  const client =
    process.platform === 'darwin' ? ['/usr/bin/nc', '-z', host, `${port}`] : ['socat', '-u', '/dev/null', address];
  const { exitCode, output } = await probe(run, client);
  if (exitCode === 0)
    return { state: 'ok', message: phrase(`${text} answers from inside the sandbox.`, `沙箱里可以连上 ${text}。`) };
  return {
    state: 'failed',
    message: phrase(`${text} cannot be reached from inside the sandbox.`, `沙箱里连不上 ${text}。`),
    cure: phrase('Offer it at a port of localhost above 1023.', '请让它监听 localhost 上大于 1023 的端口。'),
    detail: output,
  };
}

function accepts(address: Address): Promise<boolean> {
  const socket = connect({ ...address, timeout: CONNECT_MS });
  return new Promise<boolean>((resolve) => {
    socket.on('connect', () => resolve(true));
    for (const failure of ['error', 'timeout']) socket.on(failure, () => resolve(false));
  }).finally(() => socket.destroy());
}

function probe(run: RunCommand, command: string | readonly string[]): ReturnType<RunCommand> {
  return run(command, { timeoutMs: PROBE_MS, signal: new AbortController().signal });
}

async function inEmptySite<T>(sandbox: Sandbox, parent: string, act: (run: RunCommand) => Promise<T>): Promise<T> {
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(path.join(parent, 'probe-'));
  const site = siteIn(path.join(folder, 'site'));
  try {
    await mkdir(site.root, { recursive: true });
    return await act(sandbox.session(site, 0, 'work'));
  } finally {
    await remove(folder);
  }
}
