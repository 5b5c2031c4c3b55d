import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '../../settings/device';
import { inHome } from '../programs/login';

type Toml = string | number | boolean | readonly Toml[] | TomlTable;

export interface TomlTable {
  readonly [key: string]: Toml | undefined;
}

export interface OwnSettings {
  readonly settings: TomlTable;
  /** The key of the user's own provider, where they have one. It travels as a variable, since arguments are public. */
  readonly keys?: Environment;
}

/** What the user's config says of their model, account and privacy. Its sandbox, hooks and servers are left behind. */
const KEPT = [
  'model',
  'model_provider',
  'openai_base_url',
  'chatgpt_base_url',
  'cli_auth_credentials_store',
  'forced_login_method',
  'analytics',
  'windows',
];
const PROVIDER_KEY = 'REINS_PROVIDER_KEY';

export function codexFolder(env: Environment): string {
  return env.CODEX_HOME ?? inHome(env, '.codex');
}

export async function ownSettings(env: Environment): Promise<OwnSettings> {
  const config = await readConfig(env);
  const settings = Object.fromEntries(KEPT.map((name) => [name, config[name]]));
  const name = config.model_provider as string;
  const provider = (config.model_providers as Record<string, TomlTable | undefined> | undefined)?.[name];
  if (!provider) return { settings };

  const { experimental_bearer_token, ...rest } = provider;
  const variable = (provider.env_key ?? (experimental_bearer_token && PROVIDER_KEY)) as string | undefined;
  const key = variable && { [variable]: env[variable] ?? (experimental_bearer_token as string | undefined) };
  return {
    settings: { ...settings, model_providers: { [name]: { ...rest, env_key: variable } } },
    keys: key || (provider.requires_openai_auth ? undefined : {}),
  };
}

/** Settings as Codex takes them on its command line. */
export function overrides(settings: TomlTable): string[] {
  return entriesOf(settings).flatMap(([name, value]) => ['--config', `${name}=${inline(value)}`]);
}

/** A config that does not parse counts as none: "codex login status" says what is wrong with it. */
async function readConfig(env: Environment): Promise<TomlTable> {
  const { parse } = await import('smol-toml');
  try {
    return parse((await readFile(path.join(codexFolder(env), 'config.toml'), 'utf8')).trim()) as TomlTable;
  } catch {
    return {};
  }
}

function inline(value: Toml): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`;
  const fields = entriesOf(value as TomlTable).map(([name, field]) => `${JSON.stringify(name)}=${inline(field)}`);
  return `{${fields.join(',')}}`;
}

function entriesOf(table: TomlTable): [string, Toml][] {
  return Object.entries(table).filter((entry): entry is [string, Toml] => entry[1] !== undefined);
}
