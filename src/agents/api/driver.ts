import { phrase } from '../../i18n/phrase';
import type { DeviceSettings, Tier } from '../../settings/device';
import type { Driver, Readiness } from '../back-end';
import { baseUrlOf, isOnThisMachine, keyOf } from './address';

const MODELS: Record<Tier, string> = {
  cheap: 'claude-haiku-5-5',
  mid: 'claude-sonnet-5-6',
  top: 'claude-opus-5-6',
};

export const api: Driver = {
  probe: (device) => Promise.resolve(readiness(device)),

  async run(request, { device, settings, model = MODELS[request.tier] }) {
    const [{ Conversation }, { Endpoint }] = await Promise.all([import('./conversation'), import('./endpoint')]);
    return new Conversation(request, { endpoint: new Endpoint(device), model, prices: settings.prices }).run();
  },
};

function readiness(device: DeviceSettings): Readiness {
  const url = new URL(baseUrlOf(device));
  const { host, protocol } = url;
  const key = keyOf(device);
  const billing = 'api';
  if (!/^https?:$/.test(protocol)) {
    const message = phrase('ANTHROPIC_BASE_URL is not a web address.', 'ANTHROPIC_BASE_URL 不是网址。');
    const cure = phrase('Begin it with https:// or http://.', '请以 https:// 或 http:// 开头。');
    return { billing, state: 'failed', message, cure };
  }
  if (key === undefined ? !isOnThisMachine(url) : /[^!-~]/.test(key)) {
    const message = key
      ? phrase('The API key holds a character that no key has.', 'API 密钥里含有密钥不该有的字符。')
      : phrase('The api back end has no key.', 'api 后端没有密钥。');
    const cure = phrase(
      "Set ANTHROPIC_API_KEY, or enter the key in the plugin's settings.",
      '请设置 ANTHROPIC_API_KEY，或在插件设置里填入密钥。',
    );
    return { billing, state: 'failed', message, cure };
  }
  const message = phrase(`The API at ${host}, paid by the token.`, `${host} 的 API，按 token 计费。`);
  return { billing, state: 'ok', message };
}
