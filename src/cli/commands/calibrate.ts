import { Option, type Command } from 'commander';
import {
  adoptDisagreements,
  calibrate,
  CATCH_RATE_AIM,
  type Agreement,
  type Calibration,
  type Replay,
} from '../../engine/measure/calibrate';
import { openProject } from '../../engine/project';
import { dollars, orDash, percent } from '../../i18n/format';
import { oneLine } from '../../i18n/text';
import { measured, stepCounter, stoppedLines, withLabOptions, type LabFlags } from '../lab-options';
import { section } from '../review-lines';
import { tableLines } from '../table';
import { host, print, say } from '../terminal';

interface Flags extends LabFlags {
  readonly only?: Replay['source'];
  readonly addExamples?: true | string[];
}

export function define(command: Command): void {
  const only = new Option('--only <cases>', say('replay only these', '只回放这些用例'));
  withLabOptions(command)
    .description(say('check the evaluator against known verdicts', '用已知结论校准评估者'))
    .addOption(only.choices(['built-in', 'yours']))
    .option(
      '--add-examples [case...]',
      say("replay nothing; add the last run's disagreements to the rubric", '不回放，把上次的分歧加入评分标准'),
    )
    .action(async (flags: Flags) => {
      if (flags.addExamples) return addExamples(flags, flags.addExamples === true ? [] : flags.addExamples);
      const step = stepCounter();
      const onReplay = (replay: Replay, planned: number): void => step(planned, `${replay.id}: ${resultOf(replay)}`);
      const report = await measured(flags, (options) => calibrate(host, { ...options, only: flags.only, onReplay }));
      print(flags, report, () => reportLines(report));
    });
}

async function addExamples(flags: Flags, ids: readonly string[]): Promise<void> {
  const added = await adoptDisagreements(await openProject(host), ids);
  print(flags, { added }, () => [
    added.length > 0
      ? say(`Added to skills/rubric.md: ${added.join(', ')}`, `已加入 skills/rubric.md：${added.join('、')}`)
      : say('There is no new disagreement to add.', '没有可添加的新分歧。'),
  ]);
}

function reportLines({ builtIn, yours, disagreements, costUsd, stopped }: Calibration): string[] {
  const aim = percent(CATCH_RATE_AIM);
  const header = ['', say(`caught (aim: over ${aim})`, `检出（目标：${aim} 以上）`), say('false alarms', '误报')];
  const rows = [cellsOf(say('Built-in', '内置'), builtIn), cellsOf(say('Your decisions', '你的决定'), yours)];
  const advice = say(
    'In a project, "reins calibrate --add-examples" makes these the rubric\'s examples.',
    '在项目里运行 "reins calibrate --add-examples" 可把它们加入评分标准的示例。',
  );
  const lines = disagreements.map((each) =>
    oneLine(`${each.id} (${resultOf(each)}) ${each.said ? say(each.said) : (each.why ?? '')}`),
  );
  return [
    ...tableLines(header, rows),
    '',
    ...section(say('Disagreements', '分歧'), lines.length > 0 ? [...lines, advice] : []),
    say(`Spent ${dollars(costUsd)}.`, `花费 ${dollars(costUsd)}。`),
    ...stoppedLines(stopped),
  ];
}

function cellsOf(name: string, { caught, faulty, catchRate, falseAlarms, sound, falseAlarmRate }: Agreement): string[] {
  return [
    name,
    `${orDash(catchRate, percent)} (${caught}/${faulty})`,
    `${orDash(falseAlarmRate, percent)} (${falseAlarms}/${sound})`,
  ];
}

function resultOf({ verdict, expected }: Replay): string {
  if (verdict === expected) return say('agrees', '一致');
  if (verdict === 'none') return say('no verdict', '没有结论');
  return verdict === 'pass' ? say('missed', '漏检') : say('false alarm', '误报');
}
