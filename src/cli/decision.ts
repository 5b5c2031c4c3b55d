import { decide, type Decision } from '../engine/decide';
import { openProject } from '../engine/project';
import { interruptible } from './interruption';
import { withProgress } from './progress';
import { host, print, say } from './terminal';
import { offerTrust, type TrustOptions } from './trust';

/** These may run the project's gates before they return. */
const RUNS_COMMANDS: readonly Decision['action'][] = ['approve', 'submit', 'revert'];

/** The action of every command that is one decision about one task. */
export async function carryOut(decision: Decision, options: TrustOptions): Promise<void> {
  const project = await openProject(host);
  if (RUNS_COMMANDS.includes(decision.action)) await offerTrust(project, options);
  const result = await interruptible((signal) =>
    withProgress(options, ({ onLive }) => decide(project, decision, { signal, onLive })),
  );
  print(options, { id: decision.id, ...result }, () => [say(result.message)]);
  if (!result.ok) process.exitCode = 1;
}
