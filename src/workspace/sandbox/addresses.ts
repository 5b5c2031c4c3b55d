import { isIPv4 } from 'node:net';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';

export interface Address {
  readonly host: string;
  readonly port: number;
}

const WEB_PORTS = [80, 443];

export function parseAddress(text: string): Address | undefined {
  const [, host, port] = /^(\[[\da-f:]+\]|\w[\w.-]*):(\d{1,5})$/.exec(text.trim().toLowerCase()) ?? [];
  const isValid = host && Number(port) > 0 && Number(port) < 65536;
  return isValid ? { host: host.replace(/[[\]]/g, ''), port: Number(port) } : undefined;
}

export function parseService(text: string): Address {
  const address = parseAddress(text);
  if (address) return address;
  throw new InputError(
    phrase(`The service "${text}" in reins.md is not an address.`, `reins.md 里的服务 "${text}" 不是一个地址。`),
    phrase('Write it as host:port, such as localhost:5432.', '请写成“主机:端口”，例如 localhost:5432。'),
  );
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

/** `example.com` allows ports 80 and 443, `example.com:8443` that port, and `*.example.com` the subdomains. */
export function isAllowed({ host, port }: Address, hosts: readonly string[]): boolean {
  return hosts.some((entry) => {
    const [name = '', allowedPort] = bareHost(entry).toLowerCase().split(':');
    const isPort = allowedPort ? Number(allowedPort) === port : WEB_PORTS.includes(port);
    return isPort && (name.startsWith('*.') ? host.endsWith(name.slice(1)) : host === name);
  });
}

/** An entry of `hosts` may have been pasted as a web address. */
export function bareHost(entry: string): string {
  return entry.replace(/^https?:\/\/|\/$/gi, '');
}
