import { startScriptedModel } from '../../src/agents/scripted-model';
import { describeWith } from '../support/programs';
import { ledgerOf } from '../support/project';
import { afterTest } from '../support/scratch';
import { waitFor } from '../support/wait';
import { makeCluster } from './support';

/** A worker whose own account is at its limit for this long. */
async function addLimitedWorker(cluster, retryAfterSeconds) {
  const model = await startScriptedModel(() => ({ fault: 'rate-limit', retryAfterSeconds }));
  afterTest(() => model.close());
  const worker = await cluster.addWorker({ place: cluster.clone({ ANTHROPIC_BASE_URL: model.url }) });
  return { ...worker, model };
}

describeWith('redis-server')("a worker's rate limit (scenario 11)", () => {
  test('rests that worker alone, and the others do its task', async () => {
    const cluster = await makeCluster({ ledger: ledgerOf(['T1'], ['T2'], ['T3']) });
    const [limited] = await Promise.all([addLimitedWorker(cluster, 3600), cluster.addWorker()]);

    const { code, stdout } = await cluster.startRun().ended;

    expect([code, cluster.landed().sort()]).toEqual([0, ['T1', 'T2', 'T3']]);
    expect(stdout).toMatch(/rate or usage limit.*The other workers go on/);
    expect(limited.output.stdout).toContain('Paused until');
    expect(limited.model.requests).toHaveLength(1);
    expect(cluster.events('paused')).toEqual([]);
    expect(cluster.events('attempt-ended').filter(({ spent }) => spent)).toEqual([]);
  });

  test('pauses the run once all rest, until the first of them may work again', async () => {
    const cluster = await makeCluster();
    await Promise.all([3600, 7200].map((seconds) => addLimitedWorker(cluster, seconds)));

    const { output } = cluster.startRun();
    await waitFor('the pause', () => output.stdout.includes('Paused until'));

    const minutesLeft = cluster.events('paused').map(({ until }) => (Date.parse(until) - Date.now()) / 60_000);
    expect(minutesLeft).toEqual([expect.closeTo(60, -1)]);
    expect(cluster.events('attempt-started')).toHaveLength(2);
  });

  test('ends at the reset, and the worker takes attempts again', async () => {
    const agent = `cat > /dev/null
      if mkdir "$HOME/limited"; then echo 'Usage limit reached. Try again in 2 seconds.'; exit; fi
      if [ "$REINS_ROLE" = evaluator ]; then echo '{"findings":[],"verdict":"pass"}' > "$REINS_REPORT"; exit; fi
      echo done > src/T1.txt; echo '{"status":"done","summary":"Done."}' > "$REINS_REPORT"`;
    const cluster = await makeCluster({ env: { REINS_AGENT: 'command', REINS_AGENT_COMMAND: agent } });
    const worker = await cluster.addWorker({ jobs: 2 });

    expect([(await cluster.startRun().ended).code, cluster.landed()]).toEqual([0, ['T1']]);
    expect(worker.output.stdout).toContain('Paused until');
  });
});
