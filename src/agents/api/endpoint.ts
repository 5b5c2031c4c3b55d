import { APIError, BaseAnthropic } from '@anthropic-ai/sdk';
import { Stream } from '@anthropic-ai/sdk/core/streaming';
import type { MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages';
import type { DeviceSettings } from '../../settings/device';
import { ANTHROPIC_URL, baseUrlOf, keyOf } from './address';
import { socketFetch } from './fetch';
import { Reply, type StreamEvent, type WholeMessage } from './reply';

export interface Failure {
  /** Unset where no answer came, or it broke off. */
  readonly status?: number;
  readonly message: string;
  readonly retryAfterMs?: number;
}

/** A failure comes with as much of the reply as had arrived, if the endpoint accepted the request. */
export type Exchange = { reply: Reply; failure?: undefined } | { reply?: Reply; failure: Failure };

/** The longest that a timer can wait. The caller keeps the time, since sleep must not count. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** A Messages API: Anthropic's, or one that is compatible with it. */
export class Endpoint {
  private readonly client: BaseAnthropic;

  constructor(device: DeviceSettings) {
    const baseURL = baseUrlOf(device);
    const apiKey = keyOf(device) ?? 'none';
    this.client = new BaseAnthropic({
      apiKey,
      baseURL,
      // The SDK sends the key as a bearer token, but some endpoints document only this header.
      defaultHeaders: baseURL === ANTHROPIC_URL ? {} : { 'x-api-key': apiKey },
      fetch: socketFetch(device.env),
      maxRetries: 0,
      timeout: NO_TIMEOUT_MS,
      logLevel: 'off',
      openTelemetry: false,
      // Obsidian looks like a web page to the SDK. The key is the user's own, and stays on their machine.
      dangerouslyAllowBrowser: true,
    });
  }

  /** One request, with no retry. `onLife` is called for each event, pings included. */
  async exchange(body: MessageCreateParamsStreaming, signal: AbortSignal, onLife: () => void): Promise<Exchange> {
    let reply: Reply | undefined;
    try {
      const response = await this.client.post('/v1/messages', { body, stream: true, signal }).asResponse();
      const type = response.headers.get('content-type') ?? '';
      if (type.includes('html')) return await notAnApi(response);
      reply = new Reply();
      if (type.includes('json')) return whole(reply, (await response.json()) as WholeMessage | ErrorBody);
      return await streamed(reply, response, onLife);
    } catch (error) {
      return { reply, failure: failureOf(error) };
    }
  }
}

interface ErrorBody {
  readonly error: { readonly type?: string; readonly message?: string };
}

async function streamed(reply: Reply, response: Response, onLife: () => void): Promise<Exchange> {
  for await (const { event, data } of Stream.rawEvents(response)) {
    onLife();
    if (!data.startsWith('{')) continue;
    const parsed = { type: event, ...JSON.parse(data) } as StreamEvent | ErrorBody;
    if ('error' in parsed) return { reply, failure: failureIn(parsed) };
    reply.add(parsed);
    if (parsed.type === 'message_stop') break;
  }
  return reply.stopReason ? { reply } : { reply, failure: { message: 'the reply broke off' } };
}

/** Some endpoints answer all at once, even when asked to stream. */
function whole(reply: Reply, body: WholeMessage | ErrorBody): Exchange {
  if ('error' in body) return { failure: failureIn(body) };
  if (!body.content) return { failure: { status: 200, message: JSON.stringify(body) } };
  reply.merge({ stop_reason: 'end_turn', ...body });
  return { reply };
}

async function notAnApi(response: Response): Promise<Exchange> {
  await response.body?.cancel();
  return { failure: { status: response.status, message: 'the address answers with a web page' } };
}

function failureIn({ error }: ErrorBody): Failure {
  const status = error.type === 'invalid_request_error' ? 400 : undefined;
  return { status, message: `${error.type}: ${error.message}` };
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof APIError) || error.status === undefined) return { message: rootCause(error) };
  const { status, headers, apiMessage, errorCode, message } = error as APIError<number, Headers>;
  const retryAfter = headers.get('retry-after') ?? '';
  const retryAfterMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now();
  const wait = retryAfterMs > 0 ? { retryAfterMs } : {};
  const said = apiMessage ? [status, apiMessage, errorCode && `[${errorCode}]`].filter(Boolean).join(' ') : message;
  return { status, message: said, ...wait };
}

/** The SDK says only "Connection error", and wraps what went wrong. */
function rootCause(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause ? rootCause(cause) : message || String(code);
}
