import type { Command } from 'commander';
import { openProject } from '../../engine/project';
import { runPrechecks } from '../../engine/setup/prechecks';
import type { Precheck } from '../../journal/records';
import { colours } from '../colours';
import { interruptible } from '../interruption';
import { host, print, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

const MARKS: Record<Precheck['state'], string> = { ok: '✓', warning: '!', failed: '✗' };
const PAINTS = { ok: colours.green, warning: colours.yellow, failed: colours.red };

export function define(command: Command): void {
  withTrustOption(command)
    .description(
      say('check all that a run needs, and say how to mend what is missing', '检查运行所需的一切，并给出解决办法'),
    )
    .action(async (options: TrustOptions) => {
      const project = await openProject(host);
      await offerTrust(project, options);
      if (process.stderr.isTTY)
        process.stderr.write(say('Checking; the gates may take a while.\n', '正在检查，门禁可能需要一些时间。\n'));
      const checks = await interruptible((signal) => runPrechecks(project, signal));
      const ok = checks.every(({ state }) => state !== 'failed');
      print(options, { ok, checks }, () => checks.flatMap(linesOf));
      if (!ok) process.exitCode = 1;
    });
}

function linesOf({ state, message, detail, cure }: Precheck): string[] {
  const paragraphs = [say(message), detail && colours.dim(detail.trimEnd()), cure && `→ ${say(cure)}`];
  const [first, ...rest] = paragraphs.flatMap((paragraph) => paragraph?.split('\n') ?? []);
  return [`${PAINTS[state](MARKS[state])} ${first}`, ...rest.map((line) => `  ${line}`)];
}
