import { abandonScratchFolders } from '../workspace/scratch';
import { say } from './terminal';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Does work that Ctrl-C stops in good order. A second Ctrl-C ends the process at once. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const stop = (): void => {
    if (controller.signal.aborted) process.exit(130);
    process.stderr.write(`\n${say('Stopping. The work so far is kept.', '正在停止，已有的工作会保留。')}\n`);
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** For a command with nothing to keep: Ctrl-C ends it as usual, but leaves no copy of the user's files. */
export function tidyUpWhenInterrupted(): void {
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      try {
        abandonScratchFolders();
      } finally {
        process.kill(process.pid, signal);
      }
    });
  }
}
