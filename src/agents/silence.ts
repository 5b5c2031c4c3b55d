import { wakingTimer } from '../workspace/clock';
import type { AgentRequest } from './agent';

export interface SilenceWatch {
  /** Aborts with the request's own signal, on `stop`, or when `alive` has not been called for too long. */
  readonly signal: AbortSignal;
  readonly alive: () => void;
  readonly stop: () => void;
  readonly end: () => void;
}

export function watchSilence({ signal, silenceMs }: AgentRequest<unknown>): SilenceWatch {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = wakingTimer(silenceMs, stop);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  return {
    signal: controller.signal,
    alive: () => timer.restart(),
    stop,
    end() {
      timer.cancel();
      signal.removeEventListener('abort', stop);
    },
  };
}
