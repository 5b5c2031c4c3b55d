import type { Command } from 'commander';
import { NotSetUpError, openProject, type Project } from '../../engine/project';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { interruptible } from '../interruption';
import { positiveInteger } from '../numbers';
import { withProgress } from '../progress';
import { host, print, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

interface Options extends TrustOptions {
  readonly jobs?: number;
}

const EXIT_AFTER_MS = 1000;

export function define(command: Command): void {
  withTrustOption(command)
    .description(say("run attempts from a cluster's queue in this clone", '在这个克隆里处理集群队列中的任务'))
    .option('--jobs <n>', say('attempts at once', '同时处理的任务数'), positiveInteger)
    .action(async (options: Options) => {
      const project = await openClone();
      await offerTrust(project, options);
      const { serve } = await import('../../cluster/worker/serve');
      const { attempts } = await interruptible((signal) =>
        withProgress(options, ({ onNews }) => serve(project, { jobs: options.jobs, signal, onNews })),
      ).finally(exitSoon);
      print(options, { attempts }, () => [say(`Attempts made: ${attempts}.`, `共处理了 ${attempts} 次尝试。`)]);
    });
}

async function openClone(): Promise<Project> {
  const project = await openProject(host).catch((error: unknown) => {
    if (!(error instanceof NotSetUpError)) throw error;
    throw new InputError(
      error.problem,
      phrase(
        'A worker trusts only the commands in its own copy. Commit it on the coordinator and pull, or copy it here.',
        'worker 只信任自己这份设置里的命令。请在协调端提交后拉取，或把它复制过来。',
      ),
    );
  });
  if (project.device.queue) return project;
  throw new InputError(
    phrase('REINS_QUEUE is not set.', '未设置 REINS_QUEUE。'),
    phrase(
      "Set it to the queue's address, such as redis://127.0.0.1:6379.",
      '请把它设为队列的地址，例如 redis://127.0.0.1:6379。',
    ),
  );
}

/** BullMQ cannot finish closing while its server is lost, and would keep the process alive. */
function exitSoon(): void {
  setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
}
