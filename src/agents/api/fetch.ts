import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Environment } from '../../settings/device';
import { isOnThisMachine } from './address';

type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/**
 * As much of `fetch` as the SDK needs, over Node's sockets. Inside Obsidian the global one is the browser's, which
 * refuses an endpoint that sends no CORS headers, and `requestUrl` can neither stream nor be cancelled.
 */
export function socketFetch(env: Environment): Fetch {
  return async (address, init = {}) => {
    const message = await send(new URL(address instanceof Request ? address.url : address), init, env);
    const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [name, String(value)]);
    return new Response(bodyOf(message), { status: message.statusCode, headers });
  };
}

function send(url: URL, { method, headers, body, signal }: RequestInit, env: Environment): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const fields: Record<string, string> = {};
    new Headers(headers).forEach((value, name) => (fields[name] = value));
    const options = { method, headers: fields, agent: proxyFor(url, env) };
    const request = (url.protocol === 'https:' ? https : http).request(url.href, options, resolve);
    const abort = (): void => {
      request.destroy();
      reject(new Error('The request was aborted.'));
    };
    request.on('error', reject).on('close', () => signal?.removeEventListener('abort', abort));
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    request.end(body);
  });
}

function proxyFor(url: URL, env: Environment): http.Agent | undefined {
  const proxy = env.https_proxy || env.HTTPS_PROXY;
  const exempt = (env.no_proxy || env.NO_PROXY || '').split(/[,\s]+/).filter(Boolean);
  const isExempt = exempt.some(
    (domain) => domain === '*' || `.${url.hostname}`.endsWith(domain.replace(/^\*?\.?/, '.')),
  );
  if (!proxy || isExempt || isOnThisMachine(url)) return undefined;
  // Like curl, take a bare host:port for an HTTP proxy.
  return new HttpsProxyAgent(proxy.includes('://') ? proxy : `http://${proxy}`);
}

/** Not `Readable.toWeb`: the browser's `Response` does not know Node's stream class. */
function bodyOf(message: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = message[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  return new ReadableStream({
    async pull(controller) {
      const { value } = await chunks.next();
      if (value) controller.enqueue(new Uint8Array(value));
      else controller.close();
    },
    cancel: () => void message.destroy(),
  });
}
