import type { Command } from 'commander';
import { check, type CheckResult } from '../../engine/check';
import { phrase, type Phrase } from '../../i18n/phrase';
import { oneLine } from '../../i18n/text';
import type { Verdict } from '../../journal/records';
import { tidyUpWhenInterrupted } from '../interruption';
import { host, print, say, type OutputOptions } from '../terminal';

const CONCLUSIONS: Record<Verdict, Phrase> = {
  pass: phrase('pass: nothing found.', 'pass：没有发现问题。'),
  hold: phrase('hold: a person should confirm this change.', 'hold：这个改动需要人工确认。'),
  reject: phrase('reject: this change needs more work.', 'reject：这个改动还需要返工。'),
};

export function define(command: Command): void {
  command
    .description(
      say('inspect the working tree for fake completion and risky changes', '检查工作区里的假完成和高风险改动'),
    )
    .argument('[base]', say('the commit to compare with (default: HEAD)', '用来比较的提交（默认为 HEAD）'))
    .option('--trust', say('apply the relaxed rules in reins.md this once', '仅本次启用 reins.md 里放宽的规则'))
    .action(async (base: string | undefined, options: OutputOptions & { trust?: boolean }) => {
      tidyUpWhenInterrupted();
      const result = await check(host, { base, trust: options.trust });
      print(options, result, () => linesOf(result));
      if (result.verdict !== 'pass') process.exitCode = 1;
    });
}

function linesOf({ verdict, findings, notes }: CheckResult): string[] {
  return [
    ...findings.flatMap((finding) => [
      oneLine(`${finding.file}:${finding.line}: ${finding.verdict} ${finding.rule}: ${say(finding.message)}`),
      ...(finding.detail?.split('\n').map((line) => `    ${oneLine(line)}`) ?? []),
    ]),
    ...notes.map((note) => say(note)),
    say(CONCLUSIONS[verdict]),
  ];
}
