// The coordinator's way into a cluster. The command line hands it to the engine.
import { randomUUID } from 'node:crypto';
import type { Cluster, Seat, Site } from '../engine/cluster';
import type { Precheck } from '../journal/records';
import type { GateRun } from '../verify/gates/gate-run';
import type { RunOptions } from '../verify/gates/gatekeeper';
import { delay } from '../workspace/clock';
import { precheckOf } from '../workspace/precheck-outcome';
import { readAddress } from './address';
import { Exchange } from './exchange';
import { RemoteAttempt } from './remote-attempt';
import { isResting, jobsOf, judgeRoster, readRoster } from './roster';
import { connect } from './server';

/** Workers that were started together with the run get this long to sign in. */
const SIGN_IN_PATIENCE_MS = 5000;
const LOOK_EVERY_MS = 250;

/** Connects only once there is something to send or to pick up, so that a decision needs no server. */
export function openCluster(seat: Seat): Cluster {
  const { gates } = readAddress(seat.device.queue ?? '');
  let opening: Promise<Exchange> | undefined;
  let opened: Exchange | undefined;
  const exchange = async (): Promise<Exchange> => (opened = await (opening ??= Exchange.open(seat)));

  return {
    attempt: async (job, control) => new RemoteAttempt(await exchange(), seat, job, control).run({ isQueued: false }),
    resume: async (job, control) => new RemoteAttempt(await exchange(), seat, job, control).run({ isQueued: true }),
    precheck: async () => [await awaitWorkers(await exchange()), ...(await seat.workshop.workspace.precheck())],
    close: async () => (await opening?.catch(() => undefined))?.close(),
    staff() {
      const workers = opened?.lookout.workers ?? [];
      const jobs = jobsOf(workers.filter(({ rest }) => !isResting(rest)));
      return { jobs, onSubscription: workers.some(({ onSubscription }) => onSubscription) };
    },
    gatekeeper: {
      async run(commit, options) {
        const open = gates === 'workers' ? await exchange().catch(() => undefined) : undefined;
        const remote = open && (await gatesOnWorker(open, seat, commit, options));
        return remote ?? seat.workshop.gatekeeper.run(commit, options);
      },
    },
  };
}

/** For `doctor`: it looks at the server and the workers, and takes nothing from the queue. */
export function checkCluster(site: Site): Promise<Precheck> {
  return precheckOf(
    'queue',
    connect(site).then(async (server) => {
      const members = await readRoster(server).finally(() => server.redis.disconnect());
      const { name, ...check } = judgeRoster(server, members, site.settings).precheck;
      return { ...check, detail: members.map((member) => member.name).join('\n') || undefined };
    }),
  );
}

async function awaitWorkers({ lookout }: Exchange): Promise<Precheck> {
  const deadline = Date.now() + SIGN_IN_PATIENCE_MS;
  for (;;) {
    const precheck = await lookout.look();
    if (precheck.state !== 'failed' || Date.now() > deadline) return precheck;
    await delay(LOOK_EVERY_MS);
  }
}

/** Undefined where no worker gave a verdict, whatever the cause. The gates then run here. */
async function gatesOnWorker(
  exchange: Exchange,
  { settings, tell }: Seat,
  commit: string,
  { signal, ...options }: RunOptions,
): Promise<GateRun | undefined> {
  const { lookout } = exchange;
  if (!lookout.trouble && lookout.workers.length === 0) await lookout.look();
  if (lookout.trouble) return undefined;
  const work = { kind: 'gates', commit, options, settings } as const;
  const ending = await exchange.follow({ id: randomUUID(), work, signal, allowanceUsd: () => 0 }, { isQueued: false });
  signal.throwIfAborted();
  if (ending.kind !== 'answered') return undefined;
  if (ending.answer.left) tell(ending.answer.left);
  return ending.answer.gates;
}
