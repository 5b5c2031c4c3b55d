import { localRunner } from '../../attempt/local-runner';
import { spentLastDay } from '../../journal/state';
import { NEEDS_COMMAND_LINE } from '../cluster';
import type { Session } from './session';

/** Where a session's attempts run: on this machine, unless the device names a queue. */
export async function openRunner({
  project,
  journal,
  workshop,
  board,
}: Pick<Session, 'project' | 'journal' | 'workshop' | 'board'>): Promise<Pick<Session, 'runner' | 'cluster'>> {
  const { host, repository, device, settings } = project;
  const local = localRunner(workshop);
  if (!device.queue) return { runner: local };
  // Such a host still takes decisions and lands what is approved.
  if (!host.loadCluster) return { runner: { ...local, precheck: () => Promise.resolve([NEEDS_COMMAND_LINE]) } };

  const { state } = journal;
  const cluster = (await host.loadCluster()).openCluster({
    repository,
    device,
    settings,
    workshop,
    tell: (message) => board.tell({ kind: 'info', message }),
    isInFlight: (attempt) =>
      [...state.open.values()].some(({ phase }) => phase.kind === 'working' && phase.attempt === attempt),
    dayLeftUsd: () => settings.budget.day - spentLastDay(state),
    countCall(task, call, stage) {
      journal.append({ type: 'call', task, stage, call });
      board.spend(task, 0, call.costUsd);
    },
  });
  return { runner: cluster, cluster };
}
