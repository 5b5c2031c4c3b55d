// Finds an installed coding program, and asks it who would pay.
import path from 'node:path';
import { explain } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { DeviceSettings, Environment } from '../../settings/device';
import { runProcess } from '../../workspace/processes/run';
import { findProgram, missingProgram } from '../../workspace/programs';
import { requireProgram } from '../../workspace/sandbox/install';
import { homeOf } from '../../workspace/sandbox/toolchains';
import type { Billing, Readiness } from '../back-end';

const STATUS_MS = 15_000;
/** What `env` exits with when a script's interpreter is missing. */
const NO_INTERPRETER = 127;

export interface Program {
  readonly title: string;
  readonly name: string;
  readonly statusArguments: readonly string[];
  readonly loginCommand: string;
  /** What its sandbox needs on Linux. */
  readonly needs: readonly Parameters<typeof requireProgram>[0][];
  /** Whether it has ever been set up here. One that has not is not started just to be asked. */
  isSetUp(env: Environment): Promise<boolean>;
  /** The user's environment, less the keys that would take the place of a login, unless they chose the key. */
  environment(device: DeviceSettings): Environment;
  /** From what it says of its status; undefined where it is not logged in. */
  billing(status: string, env: Environment): Promise<Billing | undefined>;
}

export async function probeProgram(program: Program, device: DeviceSettings, isChosen: boolean): Promise<Readiness> {
  const { title, name, loginCommand } = program;
  const env = program.environment(device);
  const file = await findProgram(name, env);
  if (!file) {
    const { problem, cure } = missingProgram(name, env);
    return notReady(problem, cure);
  }

  const isWorthAsking = isChosen || (await program.isSetUp(env));
  const options = { cwd: path.dirname(file), env, timeoutMs: STATUS_MS };
  const status = isWorthAsking ? await runProcess([file, ...program.statusArguments], options) : undefined;
  if (status?.exitCode === NO_INTERPRETER) {
    const said = status.output.trim();
    const message = phrase(`${file} cannot start: ${said}`, `${file} 无法启动：${said}`);
    return notReady(message, missingProgram('node', env).cure);
  }

  const billing = status && (await program.billing(status.output, env));
  if (!billing) {
    const cure = phrase(
      `Run "${loginCommand}". Or, to pay with an API key, set the key and REINS_BILLING=key.`,
      `请运行 "${loginCommand}"。若要用 API 密钥付费，请设置密钥和 REINS_BILLING=key。`,
    );
    return notReady(phrase(`${title} is not logged in.`, `${title} 尚未登录。`), cure);
  }
  try {
    const needs = process.platform === 'linux' && device.sandbox !== 'off' ? program.needs : [];
    for (const needed of needs) await requireProgram(needed, env);
  } catch (error) {
    return notReady(explain(error));
  }
  const message =
    billing === 'subscription'
      ? phrase(`${title}, paid by your subscription.`, `${title}，由你的订阅付费。`)
      : phrase(`${title}, paid by the token with an API key.`, `${title}，用 API 密钥按 token 计费。`);
  return { state: 'ok', billing, message };
}

/** Sought from here, not from the worktree, where an agent could have put a program of the same name. */
export async function fileOf({ name }: Program, env: Environment): Promise<string> {
  return path.resolve((await findProgram(name, env)) ?? name);
}

export function inHome(env: Environment, name: string): string {
  return path.join(homeOf(env), name);
}

export function without(env: Environment, names: readonly string[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

function notReady(message: Phrase, cure?: Phrase): Readiness {
  return { state: 'failed', billing: 'subscription', message, cure };
}
