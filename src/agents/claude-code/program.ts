import type { DeviceSettings, Environment } from '../../settings/device';
import { exists } from '../../workspace/exists';
import { isOnThisMachine } from '../api/address';
import type { Billing } from '../back-end';
import { inHome, without, type Program } from '../programs/login';

/** Each of these wins over a subscription login, and is billed by the token. */
const KEYS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];

export const CLAUDE: Program = {
  title: 'Claude Code',
  name: 'claude',
  // As in a run, the user's settings files are left out.
  statusArguments: ['--restricted', 'auth', 'status'],
  loginCommand: 'claude auth login',
  needs: ['bwrap', 'socat'],
  isSetUp: async (env) => [...KEYS, 'CLAUDE_CODE_OAUTH_TOKEN'].some((name) => env[name]) || exists(claudeFolder(env)),
  environment,
  billing: (status, env) => Promise.resolve(billingIn(status, env)),
};

export function claudeFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR ?? inHome(env, '.claude');
}

function environment({ env, billing, apiKey, baseUrl }: DeviceSettings): Environment {
  if (billing === 'key') return { ...env, ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl };
  // An address that came with a key is another vendor's, and must not be sent the login's token.
  const isAnotherVendor = baseUrl && KEYS.some((name) => env[name]) && !isOnThisMachine(baseUrl);
  return without(env, isAnotherVendor ? [...KEYS, 'ANTHROPIC_BASE_URL'] : KEYS);
}

function billingIn(status: string, env: Environment): Billing | undefined {
  if (/"loggedIn":\s*false/.test(status)) return undefined;
  // A Console login has a key behind it, and a cloud provider bills by the token too.
  const isMetered = /"apiKeySource":\s*"(?!none)|"apiProvider":\s*"(?!firstParty)/.test(status);
  return isMetered || KEYS.some((name) => env[name]) ? 'api' : 'subscription';
}
