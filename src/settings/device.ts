import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod/mini';
import { unlessMissing } from '../common/missing';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';

export const BACK_ENDS = ['api', 'claude-code', 'codex', 'command'] as const;
export type BackEnd = (typeof BACK_ENDS)[number];

export const TIERS = ['cheap', 'mid', 'top'] as const;
export type Tier = (typeof TIERS)[number];

export type Environment = Readonly<Record<string, string | undefined>>;

const storedSchema = z.object({
  /** Unset, Reins picks what is available. */
  agent: z.optional(z.enum(BACK_ENDS)),
  agentCommand: z.optional(z.string()),
  baseUrl: z.optional(z.url()),
  sandbox: z.optional(z.enum(['on', 'off'])),
  queue: z.optional(z.string()),
  /** `key` lets Claude Code and Codex bill an API key instead of their own login. */
  billing: z.optional(z.enum(['login', 'key'])),
  /** Models by tier, such as `mid=deepseek-chat,top=deepseek-reasoner`, or one model for all. */
  models: z.optional(z.string()),
  /** Back ends and models by role, such as `evaluator=codex,planner=api:claude-opus-5-6`. */
  roles: z.optional(z.string()),
  /** Folders to search for programs before PATH. */
  path: z.optional(z.string()),
});

/** What `device.json` holds. It never holds a key. */
export type StoredDeviceSettings = z.output<typeof storedSchema>;

export const VARIABLES: Record<keyof StoredDeviceSettings, string> = {
  agent: 'REINS_AGENT',
  agentCommand: 'REINS_AGENT_COMMAND',
  baseUrl: 'ANTHROPIC_BASE_URL',
  sandbox: 'REINS_SANDBOX',
  queue: 'REINS_QUEUE',
  billing: 'REINS_BILLING',
  models: 'REINS_MODELS',
  roles: 'REINS_ROLES',
  path: 'REINS_PATH',
};

/** What belongs to this machine and its owner. None of it ever comes from a vault. */
export interface DeviceSettings extends StoredDeviceSettings {
  /** `REINS_HOME`. */
  readonly home: string;
  readonly apiKey?: string;
  /** The user's environment, with `path` in front of PATH. Code reads this, never `process.env`. */
  readonly env: Environment;
}

export function deviceHome(env: Environment): string {
  return path.resolve(env.REINS_HOME || envPaths('reins', { suffix: '' }).data);
}

/** The stored settings, with the environment's variables over them. */
export async function readDeviceSettings(env: Environment): Promise<DeviceSettings> {
  const home = deviceHome(env);
  const variables = Object.entries(VARIABLES).flatMap(([field, name]) =>
    env[name] ? [[field, env[name]] as const] : [],
  );
  const settings = checked({ ...(await readStoredSettings(home)), ...Object.fromEntries(variables) });
  const searched = settings.path ? { PATH: [settings.path, env.PATH].join(path.delimiter) } : {};
  return { ...settings, home, apiKey: env.ANTHROPIC_API_KEY || undefined, env: { ...env, ...searched } };
}

export async function readStoredSettings(home: string): Promise<StoredDeviceSettings> {
  const file = settingsFile(home);
  const text = (await unlessMissing(readFile(file, 'utf8'))) ?? '{}';
  try {
    return JSON.parse(text) as StoredDeviceSettings;
  } catch {
    throw new InputError(
      phrase(`${file} is not JSON.`, `${file} 不是 JSON。`),
      phrase('Mend or delete it.', '请修正或删除它。'),
    );
  }
}

export async function storeSettings(home: string, settings: StoredDeviceSettings): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await mkdir(home, { recursive: true });
  await writeFileAtomic(settingsFile(home), JSON.stringify(checked(settings), null, 2), { mode: 0o600 });
}

function settingsFile(home: string): string {
  return path.join(home, 'device.json');
}

function checked(settings: unknown): StoredDeviceSettings {
  const result = storedSchema.safeParse(settings);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const name = VARIABLES[issue?.path[0] as keyof StoredDeviceSettings];
  const choices = issue?.code === 'invalid_value' ? issue.values.join(', ') : undefined;
  throw new InputError(
    phrase(`The device setting ${name} is not valid.`, `设备设置 ${name} 无效。`),
    choices ? phrase(`Use one of: ${choices}.`, `可用的值：${choices}。`) : undefined,
  );
}
