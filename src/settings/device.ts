import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import { unlessMissing } from '../common/missing';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { StoredDeviceSettings } from './device-schema';

export const BACK_ENDS = ['api', 'claude-code', 'codex', 'command'] as const;
export type BackEnd = (typeof BACK_ENDS)[number];

export const TIERS = ['cheap', 'mid', 'top'] as const;
export type Tier = (typeof TIERS)[number];

export type Environment = Readonly<Record<string, string | undefined>>;

export type { StoredDeviceSettings };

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
  const settings = await checked({ ...(await readStoredSettings(home)), ...Object.fromEntries(variables) });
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
  await writeFileAtomic(settingsFile(home), JSON.stringify(await checked(settings), null, 2), { mode: 0o600 });
}

function settingsFile(home: string): string {
  return path.join(home, 'device.json');
}

/** Many devices have no settings, and a command then starts sooner without their schema. */
async function checked(settings: object): Promise<StoredDeviceSettings> {
  return Object.keys(settings).length === 0 ? {} : (await import('./device-schema')).validated(settings);
}
