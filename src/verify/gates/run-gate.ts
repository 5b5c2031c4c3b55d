import path from 'node:path';
import { digest } from '../../common/digest';
import { cutToFailures } from '../../context/output';
import { explain, ReinsError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import { maskSecrets } from '../../syntax/secrets';
import type { CommandResult } from '../../workspace/worktree';
import type { Bench } from './bench';
import { coverageByFile, leastCovered, measureCoverage } from './coverage';
import { parseCoverage } from './coverage-report';
import type { GateReport, NamedGate } from './gate-run';
import { sharesServices } from './gate-traits';
import { fullName, parseJunit, type TestCase } from './junit';
import { sortByKnownFailures } from './known-failures';
import { ownCheckoutEnv } from './own-checkout';
import { listed } from './reasons';
import { clearReports, readReports } from './report-files';
import { inTurn } from './turns';

const OUTPUT_CHARS = 6000;
const MOST_FAILURES_KEPT = 200;
/** From here on, a shell's exit codes mean that a program was missing or was killed. No known failure explains that. */
const FIRST_CRASH_CODE = 126;

interface Judgement extends Omit<GateReport, 'name' | 'durationMs' | 'output'> {
  /** The tests that make the gate red. */
  readonly culprits?: readonly TestCase[];
}

/** Runs one gate once, and reads the reports that it writes. */
export function runGate(gate: NamedGate, bench: Bench): Promise<GateReport> {
  const lock = gate.serial ? digest(gate.name) : sharesServices(gate, bench.settings) && 'services';
  return lock ? inTurn(path.join(bench.locks, lock), bench.signal, () => runNow(gate, bench)) : runNow(gate, bench);
}

/** A command's output as it is kept and shown: its failures, with no secret. */
export function shownOutput(output: string): string {
  return cutToFailures(maskSecrets(output), OUTPUT_CHARS);
}

async function runNow(gate: NamedGate, bench: Bench): Promise<GateReport> {
  const { worktree, settings, signal } = bench;
  for (const report of [gate.junit, gate.coverage]) {
    if (report) await clearReports(worktree.path, fromRoot(gate, report));
  }
  const started = performance.now();
  const timeoutMs = settings.limits.gateMinutes * 60_000;
  const result = await worktree.run(gate.run, { cwd: gate.cwd, env: ownCheckoutEnv(gate, bench), timeoutMs, signal });
  signal.throwIfAborted();
  const durationMs = Math.round(performance.now() - started);
  const { culprits = [], ...judgement } = await judge(gate, result, bench);
  const output = judgement.outcome === 'passed' ? '' : shownOutput(withReasons(result.output, culprits));
  return { name: gate.name, durationMs, output, ...judgement };
}

/** A runner that writes a report may print nothing. */
function withReasons(output: string, culprits: readonly TestCase[]): string {
  const untold = culprits.filter(({ name, why }) => why && !output.includes(name));
  return [output, ...untold.map((test) => `FAILED ${fullName(test)}: ${test.why}`)].filter(Boolean).join('\n');
}

async function judge(
  gate: NamedGate,
  { exitCode, timedOut, blocked }: CommandResult,
  bench: Bench,
): Promise<Judgement> {
  if (timedOut) return { outcome: 'timed-out', problem: outOfTime(bench.settings.limits.gateMinutes) };
  let judgement: Judgement = { outcome: exitCode === 0 ? 'passed' : 'failed' };
  try {
    if (gate.junit)
      judgement = await judgeTests(await read(bench, fromRoot(gate, gate.junit), parseJunit), exitCode, bench);
    if (judgement.outcome === 'passed') return { ...judgement, ...(await coverageOf(gate, bench)) };
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    // A command that fails early writes no report, and its own output says why.
    if (judgement.outcome === 'passed') return { outcome: 'failed', problem: explain(error) };
  }
  return { ...judgement, problem: blocked ?? judgement.problem };
}

function outOfTime(minutes: number): Phrase {
  return phrase(
    `It was stopped after ${minutes} minutes (limits.gateMinutes): look for a test that hangs, or a watch mode.`,
    `它运行 ${minutes} 分钟后被终止（limits.gateMinutes）：请检查是否有测试卡住，或命令处于监视模式。`,
  );
}

async function judgeTests(cases: readonly TestCase[], exitCode: number | undefined, bench: Bench): Promise<Judgement> {
  const { unaccepted, ...known } = await sortByKnownFailures(cases, bench.settings.knownFailures);
  const failed = cases.filter(({ state }) => state === 'failed').map(fullName);
  const run = cases.filter(({ state }) => state !== 'skipped').length;
  const counts = { tests: { run, failed: failed.slice(0, MOST_FAILURES_KEPT) }, known };
  const isExcused = failed.length > 0 && exitCode !== undefined && exitCode < FIRST_CRASH_CODE;
  if (unaccepted.length === 0) return { outcome: exitCode === 0 || isExcused ? 'passed' : 'failed', ...counts };
  const { en, zh } = listed(unaccepted.map(fullName));
  const problem = phrase(`Failing: ${en}.`, `失败的测试：${zh}。`);
  return { outcome: 'failed', problem, culprits: unaccepted.slice(0, MOST_FAILURES_KEPT), ...counts };
}

async function coverageOf(gate: NamedGate, bench: Bench): Promise<Partial<Judgement>> {
  if (!gate.coverage) return {};
  const report = await read(bench, fromRoot(gate, gate.coverage), parseCoverage);
  const place = { root: bench.worktree.path, cwd: gate.cwd ?? '.', files: bench.files };
  const measured = await coverageByFile(report, place);
  const ofProject = { leastCovered: await leastCovered(measured) };
  if (!bench.changedLines) return ofProject;
  const { missed, unmeasured, ...coverage } = measureCoverage(measured, bench.changedLines, place.cwd);
  return { ...ofProject, coverage, missed, unmeasured };
}

async function read<T>({ worktree }: Bench, glob: string, parse: (text: string) => Promise<T[]>): Promise<T[]> {
  try {
    return await readReports(worktree.path, glob, parse);
  } catch (error) {
    const cause = explain(error);
    throw new ReinsError(
      phrase(`Its report ${glob} cannot be read (${cause.en}).`, `无法读取它的报告 ${glob}（${cause.zh}）。`),
      phrase('The command must write that file on every run.', '该命令每次运行都必须写出这个文件。'),
    );
  }
}

function fromRoot(gate: NamedGate, report: string): string {
  return path.posix.join(gate.cwd ?? '.', report);
}
