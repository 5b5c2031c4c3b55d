import type { DeviceSettings, Environment } from '../../settings/device';
import { exists } from '../../workspace/exists';
import type { Billing } from '../back-end';
import { without, type Program } from '../programs/login';
import { codexFolder, ownSettings } from './config';

export const CODEX: Program = {
  title: 'Codex',
  name: 'codex',
  statusArguments: ['login', 'status'],
  loginCommand: 'codex login',
  needs: [],
  isSetUp: async (env) => Boolean(env.CODEX_API_KEY) || exists(codexFolder(env)),
  environment,
  billing,
};

function environment({ env, billing }: DeviceSettings): Environment {
  if (billing === 'key') return { ...env, CODEX_API_KEY: env.CODEX_API_KEY ?? env.OPENAI_API_KEY };
  return without(env, ['CODEX_API_KEY', 'OPENAI_API_KEY']);
}

async function billing(status: string, env: Environment): Promise<Billing | undefined> {
  const hasOwnProvider = (await ownSettings(env)).keys !== undefined;
  if (hasOwnProvider || env.CODEX_API_KEY || /using an API key/i.test(status)) return 'api';
  return /not logged in|^error/im.test(status) ? undefined : 'subscription';
}
