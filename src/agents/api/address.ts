import type { DeviceSettings } from '../../settings/device';
import { isLoopback } from '../../workspace/sandbox/addresses';

export const ANTHROPIC_URL = 'https://api.anthropic.com';

/** People paste the address with the path that the SDK adds by itself. */
export function baseUrlOf({ baseUrl = ANTHROPIC_URL }: DeviceSettings): string {
  return baseUrl.replace(/(\/v1(\/messages)?)?\/*$/, '');
}

/** Other vendors' instructions name the second variable. */
export function keyOf({ apiKey, env }: DeviceSettings): string | undefined {
  return (apiKey ?? env.ANTHROPIC_AUTH_TOKEN)?.trim() || undefined;
}

export function isOnThisMachine(url: string | URL): boolean {
  return isLoopback(new URL(url).hostname.replace(/[[\]]/g, ''));
}
