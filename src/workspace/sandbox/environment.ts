import path from 'node:path';
import type { Environment } from '../../settings/device';
import { isWithin } from '../folders';
import { NO_INHERITED_REPOSITORY } from '../git';
import { isLoopback, type Address } from './addresses';
import { SECRET_NAME, withoutCredentials } from './credentials';

/** Only known variables enter the sandbox, since a secret can have any name. */
const WHOLE_NAMES =
  /^(PATH|LANG|LANGUAGE|TZ|TERM|USER|LOGNAME|SHELL|NO_COLOR|CC|CXX|(C|CXX|CPP|LD)FLAGS|MAKEFLAGS|SDKROOT|DEVELOPER_DIR|VIRTUAL_ENV|M2_HOME|ANDROID_HOME|(LD_|DYLD_)?LIBRARY_PATH|PKG_CONFIG_PATH|GO(ROOT|FLAGS|PROXY|PRIVATE|NOPROXY|SUMDB|NOSUMDB|TOOLCHAIN|EXPERIMENT|111MODULE)|\w+_(CA_CERTS|CA_BUNDLE|CAINFO))$/;
const FAMILIES =
  /^(LC|SSL_CERT|NODE|NVM|FNM|VOLTA|NPM_CONFIG|PNPM|YARN|COREPACK|PYENV|PIP|UV|POETRY|CONDA|CGO|CARGO|RUST|RUSTUP|JAVA|MAVEN|DOTNET|ASDF|MISE|RBENV|GEM|NIX)_|^(PYTHON|RUSTFLAGS)/i;

/** These would lead a tool past the links in the sandbox's home, to a place that it cannot write. */
const WRITTEN_PLACES =
  /^(CARGO_(HOME|TARGET_DIR)|(PIP|UV)_CACHE_DIR|UV_PROJECT_ENVIRONMENT|PYTHONPYCACHEPREFIX|COREPACK_HOME|PNPM_HOME|YARN_CACHE_FOLDER|NPM_CONFIG_(USERCONFIG|CACHE|LOCAL_PREFIX))$/i;

const MODEL_KEYS = /^(ANTHROPIC_\w+|OPENAI_API_KEY|CODEX_API_KEY|CLAUDE_CODE_OAUTH_TOKEN|REINS_QUEUE)$/;
const PROXIES = /^(https?|all|no)_proxy$/i;
const SEARCH_PATHS = /^(PATH|Path|PYTHONPATH|NODE_PATH|VIRTUAL_ENV|UV_PROJECT_ENVIRONMENT|CLASSPATH|PERL5LIB|RUBYLIB)$/;

/** Nobody is at a terminal, and installs must not reach for the repository's hooks or the user's packages. */
const UNATTENDED: Environment = { CI: 'true', HUSKY: '0', PIP_USER: '0', npm_config_update_notifier: 'false' };

/** Tells the tools that would otherwise look for updates to use what `setup` fetched. */
export const OFFLINE: Environment = { CARGO_NET_OFFLINE: 'true', UV_NO_SYNC: '1' };

/** With the sandbox off: the user's environment, less the keys that pay for models. */
export function openEnvironment(env: Environment): Environment {
  return { ...pick(env, (name) => !MODEL_KEYS.test(name)), ...NO_INHERITED_REPOSITORY, ...UNATTENDED, PWD: undefined };
}

/** What toolchains need, and the URLs of the project's services, such as `DATABASE_URL`. */
export function confinedEnvironment(env: Environment, services: readonly Address[]): Environment {
  const isKnown = (name: string): boolean => WHOLE_NAMES.test(name) || FAMILIES.test(name);
  const known = pick(env, (name) => isKnown(name) && !WRITTEN_PLACES.test(name) && !SECRET_NAME.test(name));
  const cleaned = Object.entries(known).map(([name, value = '']) => [
    name,
    name === 'PATH' ? value : withoutCredentials(value),
  ]);
  // Postgres clients try a Unix socket unless they are given a host.
  const postgres = services.find(({ port }) => port === Number(env.PGPORT ?? 5432));
  return {
    ...(Object.fromEntries(cleaned) as Environment),
    ...(postgres && { PGHOST: postgres.host, ...pick(env, (name) => /^PG(PORT|USER|DATABASE)$/.test(name)) }),
    ...pick(env, (name, value) => !MODEL_KEYS.test(name) && !PROXIES.test(name) && namesService(value, services)),
    ...UNATTENDED,
  };
}

/** The user's own proxy, which `setup` may need in order to reach the network. */
export function proxySettings(env: Environment): Environment {
  return pick(env, (name) => PROXIES.test(name));
}

/** Turns search paths that lead into the main checkout, such as an active `.venv`, toward the worktree. */
export function redirected(env: Environment, checkout: string, worktree: string): Environment {
  const redirect = (entry: string): string =>
    path.isAbsolute(entry) && isWithin(checkout, entry) ? path.join(worktree, path.relative(checkout, entry)) : entry;
  const paths = Object.entries(pick(env, (name) => SEARCH_PATHS.test(name)));
  const turned = paths.map(([name, value = '']) => [
    name,
    value.split(path.delimiter).map(redirect).join(path.delimiter),
  ]);
  return { ...env, ...(Object.fromEntries(turned) as Environment) };
}

/** What a caller adds to PYTHONPATH goes before the user's own entries, which stay. */
export function extended(env: Environment, added: Environment = {}): Environment {
  const joined = [added.PYTHONPATH, env.PYTHONPATH].filter(Boolean).join(path.delimiter);
  return { ...env, ...added, ...(joined && { PYTHONPATH: joined }) };
}

function namesService(value: string, services: readonly Address[]): boolean {
  const [, host = '', port] = /^[\w+:]+:\/\/(?:[^/@]*@)?([\w.-]+):(\d+)(?:[/?]|$)/.exec(value) ?? [];
  const isSameHost = (other: string): boolean => other === host || (isLoopback(other) && isLoopback(host));
  return services.some((service) => service.port === Number(port) && isSameHost(service.host));
}

function pick(env: Environment, wanted: (name: string, value: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value !== undefined && wanted(name, value)));
}
