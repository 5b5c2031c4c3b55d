// The servers outside the sandbox through which a command reaches its services and allowed hosts.
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import type { Environment } from '../../settings/device';
import { isAllowed, parseAddress, type Address } from './addresses';

export interface Relay {
  /** Where it listens on TCP. */
  readonly port?: number;
  close(): void;
}

/** Passes each connection to a Unix socket on to a service. */
export function relayToService(socketFile: string, service: Address): Promise<Relay> {
  const server = net.createServer({ allowHalfOpen: true }, (client) => join(client, connect(service)));
  return listen(server, { path: socketFile });
}

/** An HTTP proxy for the allowed hosts alone. It adds each host that it turns away to `refused`. */
export function startProxy(where: net.ListenOptions, hosts: readonly string[], refused: Set<string>): Promise<Relay> {
  const admitted = (authority: string): Address | undefined => {
    const address = parseAddress(authority);
    if (address && isAllowed(address, hosts)) return address;
    if (address) refused.add(authority.replace(/:(80|443)$/, ''));
    return undefined;
  };

  const server = http.createServer((request, response) => {
    const url = URL.canParse(request.url ?? '') ? new URL(request.url ?? '') : undefined;
    const address = url && admitted(`${url.hostname}:${url.port || 80}`);
    if (!url || !address) return void response.writeHead(403).end('The sandbox does not allow this host.\n');
    const headers = { ...request.headers, host: url.host };
    const options = { ...address, method: request.method, path: url.pathname + url.search, headers, agent: false };
    const upstream = http.request(options, (answer) => {
      answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    response.on('close', () => upstream.destroy());
    request.pipe(upstream.on('error', () => response.destroy()));
  });

  server.on('connect', (request, client, head) => {
    const address = admitted(request.url ?? '');
    if (!address) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const upstream = connect(address).once('connect', () =>
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n'),
    );
    upstream.write(head);
    join(client, upstream);
  });
  return listen(server, where);
}

/** Tells programs of the proxy, in each spelling that they read. */
export function proxyEnvironment(port: number, services: readonly Address[]): Environment {
  const url = `http://127.0.0.1:${port}`;
  const direct = ['localhost', '127.0.0.1', '::1', ...services.map(({ host }) => host)].join(',');
  const lower = { http_proxy: url, https_proxy: url, no_proxy: direct };
  return { ...lower, HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: direct, NODE_USE_ENV_PROXY: '1' };
}

function connect(address: Address): net.Socket {
  return net.connect({ ...address, allowHalfOpen: true, noDelay: true });
}

function join(client: Duplex, upstream: net.Socket): void {
  client.on('close', () => upstream.destroySoon());
  upstream.on('error', () => client.destroy());
  client.pipe(upstream).pipe(client);
}

async function listen(server: net.Server, where: net.ListenOptions): Promise<Relay> {
  const clients = new Set<net.Socket>();
  server.on('connection', (client) => {
    clients.add(client);
    client.on('error', () => client.destroy()).on('close', () => clients.delete(client));
  });
  await once(server.listen(where), 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' ? address?.port : undefined,
    close() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}
