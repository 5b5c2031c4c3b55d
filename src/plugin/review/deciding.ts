import type { WaitingItem } from '../../review/review';
import type { Monitor } from '../app/monitor';
import { launch, notify, type Offer } from '../app/notices';
import type { Decision, Engine } from '../port/engine';
import { say } from '../ui/words';

export type Decide = (decision: Decision, kind?: WaitingItem['kind']) => Promise<void>;

interface Services {
  readonly engine: Pick<Engine, 'decide'>;
  readonly monitor: Pick<Monitor, 'changed' | 'live'>;
  readonly isTrusted: () => Promise<boolean>;
  readonly dispatch: () => void;
  readonly unloaded: AbortSignal;
}

/** Carries out a person's decisions, and says what came of each. */
export function deciding({ engine, monitor, isTrusted, dispatch, unloaded }: Services): Decide {
  return async (decision, kind) => {
    const { action, skeleton } = decision;
    const runsGates = ['approve', 'submit', 'revert'].includes(action) && kind !== 'row';
    if (runsGates && !(await isTrusted())) return;
    // A run that is under way takes up by itself what goes back to an agent.
    const needsRun = !monitor.live.value && (skeleton || ['reject', 'answer', 'retry', 'hand-over'].includes(action));
    const { message, worktree } = await engine.decide(decision, unloaded).finally(monitor.changed);
    if (worktree) notify(say(message), offerToCopy(worktree));
    else notify(say(message), needsRun ? { label: say('Dispatch…', '派发…'), accept: dispatch } : undefined);
  };
}

function offerToCopy(path: string): Offer {
  // Only the window that has the focus may write, and that may be a pop-out.
  const copy = (): void => launch(() => activeWindow.navigator.clipboard.writeText(path));
  return { label: say('Copy the path', '复制路径'), accept: () => copy };
}
