import { phrase, type Phrase } from '../../i18n/phrase';
import type { StoredDeviceSettings } from '../../settings/device';
import { BACK_END_WORDS } from './back-ends';

export interface DeviceField {
  readonly name: Phrase;
  readonly about: Phrase;
  readonly example?: string;
  /** Set for a choice. The empty value leaves the setting unset. */
  readonly options?: Readonly<Record<string, Phrase>>;
}

export const DEVICE_FIELDS: Record<keyof StoredDeviceSettings, DeviceField> = {
  agent: {
    name: phrase('Back end', '后端'),
    about: phrase('Who does the work.', '由谁来干活。'),
    options: {
      '': phrase('Whatever is available', '自动选择'),
      ...Object.fromEntries(Object.entries(BACK_END_WORDS).map(([backEnd, { name }]) => [backEnd, name])),
    },
  },
  baseUrl: {
    name: phrase('API address', 'API 地址'),
    about: phrase('Leave empty for Anthropic.', '留空则使用 Anthropic。'),
    example: 'https://api.anthropic.com',
  },
  agentCommand: {
    name: phrase('Agent command', 'Agent 命令'),
    about: phrase("A shell command, run in the task's worktree.", '在任务的工作树里运行的 shell 命令。'),
  },
  billing: {
    name: phrase('Billing for Claude Code and Codex', 'Claude Code 与 Codex 的计费方式'),
    about: phrase('A key is used only if you choose it here.', '只有在这里选择后才会使用密钥。'),
    options: { '': phrase('My login', '我的登录'), key: phrase('API key', 'API 密钥') },
  },
  models: {
    name: phrase('Models', '模型'),
    about: phrase(
      'One model for all, or one for each tier: cheap, mid and top.',
      '一个通用模型，或按 cheap、mid、top 三档分别指定。',
    ),
    example: 'mid=…,top=…',
  },
  roles: {
    name: phrase('Back ends by role', '按角色指定后端'),
    about: phrase("Lets one vendor's model judge another's work.", '可以让一家的模型评判另一家的工作。'),
    example: 'evaluator=codex',
  },
  sandbox: {
    name: phrase('Sandbox', '沙箱'),
    about: phrase(
      "Without it, an agent's commands can read and change all that you can.",
      '关闭后，Agent 的命令能读写你能访问的一切。',
    ),
    options: { '': phrase('On', '开启'), off: phrase('Off', '关闭') },
  },
  path: {
    name: phrase('Extra program folders', '额外的程序目录'),
    about: phrase(
      "Searched before your login shell's PATH, and written in the same way.",
      '先于登录 shell 的 PATH 查找，写法与 PATH 相同。',
    ),
  },
  queue: {
    name: phrase('Cluster queue', '集群队列'),
    about: phrase('For runs that the command line starts.', '用于从命令行启动的运行。'),
    example: 'redis://localhost:6379',
  },
};

export function setByVariable(variable: string): Phrase {
  return phrase(`Set by the environment variable ${variable}.`, `由环境变量 ${variable} 决定。`);
}
