import path from 'node:path';
import { digest } from '../../common/digest';
import { explain } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Change } from '../../journal/records';
import type { ProjectSettings } from '../../settings/project';
import { feedsSetup } from '../../workspace/manifests';
import { SetupError } from '../../workspace/setup';
import type { Workspace } from '../../workspace/workspace';
import type { Bench } from './bench';
import { changedLines } from './changed-lines';
import type { ChangedLines } from './coverage';
import { Crowd } from './crowd';
import { fingerprinter, type Fingerprint } from './fingerprint';
import { GateCache } from './gate-cache';
import { isRed, toGateRun, type GateReport, type GateRun, type NamedGate } from './gate-run';
import { covers } from './gate-traits';
import { withoutRelapse } from './relapse';
import { shownOutput } from './run-gate';
import { afterEarlier, deservesRetry, retryFailures, runInOrder } from './sequence';
import { inTurn } from './turns';

const ONLY_IN_A_CROWD = phrase(
  'It failed beside other runs of the gates, and passed alone. If they share a database or a port, give each its own with $REINS_SLOT, or set "serial: true" on the gate.',
  '它与其他门禁同时运行时失败，单独运行则通过。如果它们共用数据库或端口，请用 $REINS_SLOT 各分一个，或给该门禁设置 "serial: true"。',
);

export interface RunOptions {
  /** The paths that differ from the branch. Unset, every gate runs. */
  readonly changed?: readonly string[];
  /** The commit that the change is made on. Coverage is of the lines that differ from it. */
  readonly base?: string;
  readonly signal: AbortSignal;
}

/** A commit, and what is asked of it. */
interface Trial extends Fingerprint, Pick<Bench, 'commit' | 'changedLines' | 'signal'> {
  readonly gates: readonly NamedGate[];
  readonly base?: string;
}

/**
 * Runs a project's gates on exact trees, and never twice where once will do.
 * Its methods take commits by their ids, never by a ref, and reject when their signal aborts.
 */
export class Gatekeeper {
  readonly gates: readonly NamedGate[];
  private readonly locks: string;
  private readonly cache: GateCache;
  private readonly crowd = new Crowd();
  private readonly fingerprint: (commit: string) => Promise<Fingerprint>;

  /** `unwatchedPaths` are globs for the ledger and the notes, whose changes spoil no pass. */
  constructor(
    readonly workspace: Workspace,
    readonly settings: ProjectSettings,
    unwatchedPaths: readonly string[],
  ) {
    this.gates = Object.entries(settings.gates).map(([name, gate]) => ({ ...gate, name }));
    this.locks = path.join(workspace.repository.stateDir, 'gates', 'locks');
    this.cache = new GateCache(path.join(workspace.repository.stateDir, 'gates', 'results'));
    this.fingerprint = fingerprinter(workspace.repository, settings, unwatchedPaths);
  }

  /**
   * One result for each gate. Where `setup` fails on the branch or on a change's manifests, one red result of that name;
   * where it fails for a change that cannot be the cause, the `SetupError` is thrown.
   */
  async run(commit: string, options: RunOptions): Promise<GateRun> {
    try {
      return toGateRun(await this.resultsOf(commit, options));
    } catch (error) {
      const mayBeCause = options.changed?.some((file) => feedsSetup(file, this.settings.setup ?? '')) ?? true;
      if (!(error instanceof SetupError) || !mayBeCause) throw error;
      const output = shownOutput(error.output);
      const result: GateReport = { name: 'setup', outcome: 'failed', durationMs: 0, output, problem: explain(error) };
      return { passed: false, results: [result], setupFailed: true };
    }
  }

  /** How the gates that a change needs fare on its base, red or green. It is nearly always known already. */
  async baseline(base: string, changed: RunOptions['changed'], signal: AbortSignal): Promise<readonly GateReport[]> {
    const gates = await this.gatesFor(changed, base);
    return this.reportsOf({ ...(await this.fingerprint(base)), commit: base, gates, signal }, () => true);
  }

  /** Runs some gates once on a commit that will never land, so nothing is retried or remembered. */
  async tryOnce(
    { base, commit }: Pick<Change, 'base' | 'commit'>,
    gates: readonly NamedGate[],
    signal: AbortSignal,
  ): Promise<readonly GateReport[]> {
    const trial = { ...(await this.fingerprint(commit)), base, commit, gates, signal };
    return this.atBench(
      trial,
      async (bench) => (await this.crowd.together(signal, () => runInOrder(gates, bench))).result,
    );
  }

  private async resultsOf(commit: string, { changed, base, signal }: RunOptions): Promise<GateReport[]> {
    const gates = await this.gatesFor(changed, base);
    if (gates.length === 0) return this.gates.map(skipped);
    const [print, lines] = await Promise.all([this.fingerprint(commit), this.linesToMeasure(gates, commit, base)]);
    const trial = { ...print, base, commit, gates, changedLines: lines, signal };
    const reports = await this.reportsOf(trial, (report) => !isRed(report));

    const leansOnKnownFailures = base && reports.some(({ known }) => known?.failing.length);
    const before = leansOnKnownFailures ? await this.baseline(base, changed, signal) : [];
    const results = this.gates.map((gate) => reports.find(({ name }) => name === gate.name) ?? skipped(gate));
    return results.map((result) => withoutRelapse(result, before));
  }

  /** The gates that cover a change, and those that are red on its base: the branch moves only to a green tip. */
  private async gatesFor(changed: RunOptions['changed'], base?: string): Promise<readonly NamedGate[]> {
    const covering = this.gates.filter((gate) => !changed || covers(gate, changed));
    if (!base || covering.length === this.gates.length) return covering;
    const onBase = await this.cache.read((await this.fingerprint(base)).key);
    const wasRed = ({ name }: NamedGate): boolean => onBase[name] !== undefined && isRed(onBase[name].report);
    return this.gates.filter((gate) => covering.includes(gate) || wasRed(gate));
  }

  /** Trials of one tree take turns, so that the second finds the first one's results. */
  private reportsOf(trial: Trial, isReusable: (report: GateReport) => boolean): Promise<readonly GateReport[]> {
    const { key, gates, signal } = trial;
    const measured = trial.changedLines && digest(trial.changedLines);
    return inTurn(path.join(this.locks, key), signal, async () => {
      const earlier = await this.cache.read(key);
      const reusable = gates.flatMap(({ name, coverage }) => {
        const cached = earlier[name];
        if (!cached || !isReusable(cached.report) || (coverage && measured && cached.measured !== measured)) return [];
        return [{ ...cached.report, cached: true }];
      });
      this.crowd.expect(totalMs(reusable));
      if (reusable.length === gates.length) return reusable;

      return this.atBench(trial, async (bench) => {
        const { result, wasCrowded } = await this.crowd.together(signal, () => runInOrder(gates, bench));
        this.crowd.expect(totalMs(result));
        const first = result.map((one) => afterEarlier(one, earlier[one.name]?.report));
        const failedBefore = first.some((one) => isRed(one) && earlier[one.name]?.report.outcome === 'failed');
        const isFinal = !deservesRetry(first) || (failedBefore && !wasCrowded);
        const reports = isFinal ? first : await this.retry(gates, first, bench, wasCrowded);
        await this.cache.add(
          key,
          reports.map((report) => ({ report, measured })),
        );
        return reports;
      });
    });
  }

  private async retry(
    gates: readonly NamedGate[],
    first: readonly GateReport[],
    bench: Bench,
    wasCrowded: boolean,
  ): Promise<GateReport[]> {
    const reports = await this.crowd.alone(bench.signal, () => retryFailures(gates, first, bench));
    return reports.map((one) => (wasCrowded && one.outcome === 'flaky' ? { ...one, problem: ONLY_IN_A_CROWD } : one));
  }

  private async atBench(trial: Trial, work: (bench: Bench) => Promise<GateReport[]>): Promise<GateReport[]> {
    try {
      const worktree = await this.workspace.forGates(trial.commit, trial);
      const bench = { ...trial, worktree, settings: this.settings, locks: this.locks };
      return await work(bench).finally(() => worktree.release());
    } catch (error) {
      // A set-up that was stopped has not failed.
      trial.signal.throwIfAborted();
      throw error;
    }
  }

  private async linesToMeasure(
    gates: readonly NamedGate[],
    commit: string,
    base?: string,
  ): Promise<ChangedLines | undefined> {
    if (!base || !gates.some(({ coverage }) => coverage)) return undefined;
    return changedLines(this.workspace.repository, { base, commit });
  }
}

function totalMs(reports: readonly GateReport[]): number {
  return reports.filter(({ outcome }) => outcome !== 'timed-out').reduce((sum, { durationMs }) => sum + durationMs, 0);
}

function skipped({ name }: NamedGate): GateReport {
  return { name, outcome: 'skipped', durationMs: 0, output: '' };
}
