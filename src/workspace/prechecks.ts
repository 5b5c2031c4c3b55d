import { mkdir, mkdtemp } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { explain, ReinsError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import { copyPath } from './copies';
import { isWithin, remove, resolved } from './folders';
import { git } from './git';
import type { Repository } from './repository';
import { parseService, type Address } from './sandbox/addresses';
import { orSwitchOff } from './sandbox/install';
import { siteIn, type RunCommand, type Sandbox, type WorkspaceOptions } from './sandbox/sandbox';

const PROBE_MS = 20_000;
const CONNECT_MS = 5000;

/** `merge-tree --write-tree` came with this version. */
const LEAST_GIT = '2.38';

type Result = Omit<Precheck, 'name'>;

/** Whether worktrees can be made and commands run in them, found by trying. */
export async function checkWorkspace(
  options: WorkspaceOptions,
  sandbox: Sandbox,
  poolsFolder: string,
): Promise<Precheck[]> {
  const { repository, settings } = options;
  const checks = await Promise.all([
    named('git', checkGit(repository)),
    ...(isWithin(repository.root, poolsFolder) ? [{ name: 'worktrees', ...homeInside(poolsFolder) }] : []),
    ...settings.copy.map((name) => named('copy', checkCopy(repository, name))),
    inEmptySite(sandbox, poolsFolder, (run) => checkSandbox(options, run)),
  ]);
  return checks.flat();
}

async function checkGit(repository: Repository): Promise<Result> {
  const version = /[\d.]*\d/.exec(await git(repository, ['version']))?.[0] ?? '';
  if (version.localeCompare(LEAST_GIT, 'en', { numeric: true }) >= 0) {
    return { state: 'ok', message: phrase(`Git is version ${version}.`, `Git 的版本是 ${version}。`) };
  }
  return {
    state: 'failed',
    message: phrase(`Git ${version} is too old.`, `Git ${version} 太旧了。`),
    cure: phrase(`Install git ${LEAST_GIT} or later.`, `请安装 ${LEAST_GIT} 或更新版本的 git。`),
  };
}

function homeInside(folder: string): Result {
  return {
    state: 'failed',
    message: phrase(
      `The worktrees would lie inside the repository, in ${folder}.`,
      `工作树会落在仓库内部的 ${folder}。`,
    ),
    cure: phrase('Set REINS_HOME to a folder outside it.', '请把 REINS_HOME 设为仓库之外的文件夹。'),
  };
}

async function checkCopy(repository: Repository, name: string): Promise<Result> {
  if (await resolved(path.join(repository.root, copyPath(repository, name)))) {
    return { state: 'ok', message: phrase(`${name} is copied into each worktree.`, `${name} 会复制到每个工作树里。`) };
  }
  return {
    state: 'warning',
    message: phrase(`${name}, which "copy" names, does not exist.`, `"copy" 里写的 ${name} 不存在。`),
    cure: phrase('Create it, or correct its path in reins.md.', '请创建它，或在 reins.md 里改正它的路径。'),
  };
}

async function checkSandbox({ device, settings }: WorkspaceOptions, run: RunCommand): Promise<Precheck[]> {
  if (device.sandbox === 'off') {
    const message = phrase(
      "The sandbox is off: agents' code runs with all your rights.",
      '沙箱已关闭：智能体的代码以你的全部权限运行。',
    );
    const cure = phrase(
      'Unset the device setting REINS_SANDBOX to turn it on.',
      '取消设备设置 REINS_SANDBOX 即可开启。',
    );
    return [{ name: 'sandbox', state: 'warning', message, cure }];
  }
  const started = await named('sandbox', checkStart(run));
  if (started.state === 'failed') return [started];
  return [started, ...(await Promise.all(settings.services.map((text) => named('service', checkService(text, run)))))];
}

async function checkStart(run: RunCommand): Promise<Result> {
  const { exitCode, output } = await probe(run, 'true');
  if (exitCode === 0) return { state: 'ok', message: phrase('The sandbox works.', '沙箱工作正常。') };
  const said = output.trim();
  return {
    state: 'failed',
    message: phrase(`The sandbox does not start: ${said}`, `沙箱无法启动：${said}`),
    cure: orSwitchOff(START_CURE),
  };
}

const START_CURE: Phrase =
  process.platform === 'darwin'
    ? phrase('Run Reins outside any other sandbox.', '请不要在其他沙箱里运行 Reins。')
    : phrase(
        'Bubblewrap needs user namespaces. On Ubuntu 24.04 or later, give bwrap an AppArmor profile with "userns," as docs/sandbox.md shows; a container must allow them.',
        'Bubblewrap 需要用户命名空间。在 Ubuntu 24.04 及以上，请按 docs/sandbox.md 为 bwrap 添加带 "userns," 的 AppArmor 配置；容器也必须允许用户命名空间。',
      );

/** The end inside the sandbox accepts even where the service is down, so both ends are tried. */
async function checkService(text: string, run: RunCommand): Promise<Result> {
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

async function named(name: string, check: Promise<Result>): Promise<Precheck> {
  try {
    return { name, ...(await check) };
  } catch (error) {
    const { problem, cure } = error instanceof ReinsError ? error : new ReinsError(explain(error));
    return { name, state: 'failed', message: problem, cure };
  }
}
