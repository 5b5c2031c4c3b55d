import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_CAP_USD, type LabOptions } from '../engine/measure/lab';
import { projectAround } from '../engine/project';
import type { Phrase } from '../i18n/phrase';
import { interruptible } from './interruption';
import { positiveInteger } from './numbers';
import { host, printable, say } from './terminal';
import { offerTrust, withTrustOption, type TrustOptions } from './trust';

export interface LabFlags extends TrustOptions {
  readonly cap: number;
  readonly jobs?: number;
}

export function withLabOptions(command: Command): Command {
  return withTrustOption(command)
    .option('--cap <dollars>', say('the most to spend', '花费上限（美元）'), amount, DEFAULT_CAP_USD)
    .option('--jobs <n>', say('agents at once', '同时运行的 Agent 数'), positiveInteger);
}

/** Does a measurement, in a project or outside any. One that ends early exits with 1. */
export async function measured<Report extends { readonly stopped?: Phrase }>(
  flags: LabFlags,
  measure: (options: LabOptions) => Promise<Report>,
): Promise<Report> {
  const project = await projectAround(host);
  if (project) await offerTrust(project, flags);
  const report = await interruptible((signal) => measure({ capUsd: flags.cap, jobs: flags.jobs, signal }));
  if (report.stopped) process.exitCode = 1;
  return report;
}

/** Gives a function that reports each finished step on stderr, as `[3/40] …`. */
export function stepCounter(): (planned: number, text: string) => void {
  let done = 0;
  return (planned, text) => void process.stderr.write(`[${++done}/${planned}] ${printable(text)}\n`);
}

export function stoppedLines(stopped: Phrase | undefined): string[] {
  return stopped
    ? [`${say('Ended early, so the figures are partial.', '提前结束，数据不完整。')} ${say(stopped)}`]
    : [];
}

function amount(text: string): number {
  const value = Number(text.replace(/^\$/, ''));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError(say('Give an amount above 0.', '请给出大于 0 的金额。'));
}
