const TICK_MS = 1000;

/** A gap between two ticks beyond this is taken for sleep. */
const LONGEST_WAKING_GAP_MS = 5000;

export interface WakingTimer {
  /** Starts the count again, as a sign of life does for a limit on silence. */
  restart(): void;
  cancel(): void;
}

/** Calls `onEnd` once the machine has been awake for `ms`. Platforms differ on whether their timers count sleep. */
export function wakingTimer(ms: number, onEnd: () => void): WakingTimer {
  let leftMs = ms;
  let lastTick = performance.now();
  let timer = setTimeout(tick, Math.min(leftMs, TICK_MS));

  function tick(): void {
    const now = performance.now();
    leftMs -= Math.min(now - lastTick, LONGEST_WAKING_GAP_MS);
    lastTick = now;
    if (leftMs <= 0) onEnd();
    else timer = setTimeout(tick, Math.min(leftMs, TICK_MS));
  }

  return {
    restart() {
      leftMs = ms;
      lastTick = performance.now();
    },
    cancel: () => clearTimeout(timer),
  };
}

/** Resolves after `ms`, or as soon as the signal aborts. It never rejects. */
export function delay(ms: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);

    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
  });
}
