import { existsSync, readFileSync } from 'node:fs';

const SCHEDULER_FIGURES = '/proc/thread-self/schedstat';

/** Gives a function that reads the time since it was last read: by the clock, and as this thread's CPU time (on Linux). */
export function stopwatch() {
  const hasFigures = existsSync(SCHEDULER_FIGURES);
  const now = () => [
    performance.now(),
    hasFigures ? Number.parseInt(readFileSync(SCHEDULER_FIGURES, 'utf8')) / 1e6 : NaN,
  ];
  let before = now();
  return () => {
    const [clockMs, cpuMs] = now().map((time, index) => time - before[index]);
    before = now();
    return { clockMs, cpuMs };
  };
}

/** Gives a function that ends the watch, and says how long the event loop was held at most. */
export function watchBlocks() {
  const lap = stopwatch();
  const longest = { clockMs: 0, cpuMs: 0 };
  const tick = () => Object.entries(lap()).forEach(([name, time]) => (longest[name] = Math.max(longest[name], time)));
  const timer = setInterval(tick, 1);
  return () => (clearInterval(timer), tick(), longest);
}
