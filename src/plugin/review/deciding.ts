import type { WaitingItem } from '../../review/review';
import { attempt, notify } from '../app/shells';
import type { Decision, Engine } from '../port/engine';
import { say } from '../ui/words';

export type Decide = (decision: Decision, kind?: WaitingItem['kind']) => Promise<void>;

interface Services {
  readonly engine: Pick<Engine, 'decide'>;
  readonly isTrusted: () => Promise<boolean>;
  readonly changed: () => void;
  readonly unloaded: AbortSignal;
}

/** Carries out a person's decisions, and says what came of each. */
export function deciding({ engine, isTrusted, changed, unloaded }: Services): Decide {
  return async (decision, kind) => {
    const runsGates = ['approve', 'submit', 'revert'].includes(decision.action) && kind !== 'row';
    if (runsGates && !(await isTrusted())) return;
    const { message, worktree } = await engine.decide(decision, unloaded).finally(changed);
    const copy = (): void => attempt(() => navigator.clipboard.writeText(worktree ?? ''));
    notify(say(message), worktree ? { label: say('Copy the path', '复制路径'), accept: copy } : undefined);
  };
}
